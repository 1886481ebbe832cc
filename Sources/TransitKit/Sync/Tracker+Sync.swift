import Git
import Platform
import TransitStore

/// How far a sync goes.
package struct SyncOptions: Sendable {
  /// Commits, and leaves the remote alone.
  package var isLocal = false
  /// Pushes even if that publishes commits to files outside `.transit/`.
  package var pushesAll = false
  /// Whether git may ask for a password.
  package var mayPrompt = false
  /// Nobody asked for this sync, so it stands back if anything but `.transit/` would move.
  package var isUnasked = false

  package init() {}
}

extension Tracker {
  /// Commits what is pending under `.transit/`, pulls, applies closing commits, numbers tasks, and pushes.
  ///
  /// It never stashes, never forces, and commits no other file. Throws if it cannot begin; once it has, a reason to
  /// stop is in the report.
  package func sync(_ options: SyncOptions) throws -> SyncReport {
    var options = options
    if try !options.isLocal && !isOn(.sync) { warn("transit.sync is off, so nothing is pulled or pushed.") }
    options.isLocal = try options.isLocal || repository.configuration.remotes.isEmpty || !isOn(.sync)
    let start = try positionForSync()

    // One of the user's hooks may call Transit, and must not wait for the sync that is waiting for it.
    let isCalledBySync = repository.environment[Self.runningSyncVariable] == repository.gitDirectory.string
    var tracker = self
    tracker.repository.environment[Self.runningSyncVariable] = repository.gitDirectory.string
    try store.files.createFolder(store.localFolder)
    let turn = Deadline(after: isCalledBySync ? .zero : .seconds(600))
    let report = try FileLock.holding(store.localFolder / "sync-lock", until: turn) {
      var run = try SyncRun(tracker: tracker, options: options, startingAt: start)
      return run.perform()
    }
    if let report { return report }
    guard isCalledBySync else {
      throw TransitError(
        .gitFailed, "Another sync has been running in \(root) for ten minutes.",
        fix: "Let it finish or end it, then sync again.")
    }
    var skipped = SyncReport()
    skipped.whySkipped = "Left to the sync that is running this hook."
    return skipped
  }

  /// When to give up a fetch or push of a branch. One can be large, so it gets many times what a claim does.
  func transferConnection(to remote: String, mayPrompt: Bool) throws -> Connection {
    Connection(to: remote, of: withoutOwnHooks, allowance: try counter.timeout() * 12, mayPrompt: mayPrompt)
  }

  /// How many commits that `head` has and `published` lack change anything outside `.transit/`.
  func commitsToOtherFiles(from head: ObjectID, excluding published: [ObjectID]) throws -> Int {
    try OutgoingCommits(
      from: head, excluding: published, folder: Layout.root, mergeSettings: MergeDriver.settingsToSkipIt, in: repository
    ).countChangingOtherFiles
  }

  /// Where HEAD is. Throws if a sync cannot work from there.
  func positionForSync() throws -> HeadPosition {
    let position = try repository.position()
    if let operation = try repository.operationInProgress() {
      let advice = operation == .squash ? "Commit it or discard it first." : "Finish or abort it first."
      throw TransitError(
        .gitFailed, "A \(operation.rawValue) is in progress in \(root).",
        fix: "\(advice) `transit resolve` settles its conflicts under \(Layout.root)/.")
    }
    guard position.branch != nil else {
      throw TransitError(.gitFailed, "HEAD is detached in \(root).", fix: "Switch to a branch, then sync.")
    }
    guard try repository.unmergedPaths().isEmpty else {
      throw TransitError(
        .gitFailed, "Some files in \(root) are in conflict.",
        fix: "Settle them first; `transit resolve` does the tasks.")
    }
    return position
  }

  private static let runningSyncVariable = "TRANSIT_SYNCING"
}
