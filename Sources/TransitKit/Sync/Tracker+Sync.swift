import Git
import TransitStore

/// How far a sync goes.
package struct SyncOptions: Sendable {
  /// Commits, and leaves the remote alone.
  package var isLocal = false
  /// Pushes even if that publishes commits to files outside `.transit/`.
  package var pushesAll = false
  /// Whether git may ask for a password.
  package var mayPrompt = false

  package init() {}
}

extension Tracker {
  /// Commits what is pending under `.transit/`, pulls, applies closing commits, numbers tasks, and pushes.
  ///
  /// It never stashes, never forces, and commits no other file. Throws if it cannot begin; once it has, a reason to
  /// stop is in the report.
  package func sync(_ options: SyncOptions) throws -> SyncReport {
    if let operation = try repository.operationInProgress() {
      throw TransitError(
        .gitFailed, "A \(operation.rawValue) is in progress in \(root).",
        fix: "Finish or abort it first. `transit resolve` settles its conflicts under \(Layout.root)/.")
    }
    guard let branch = try repository.currentBranch() else {
      throw TransitError(.gitFailed, "HEAD is detached in \(root).", fix: "Switch to a branch, then sync.")
    }
    if try !repository.unmergedPaths().isEmpty {
      throw TransitError(
        .gitFailed, "Some files in \(root) are in conflict.",
        fix: "Settle them first; `transit resolve` does the tasks.")
    }
    let isLocal = try options.isLocal || repository.configuration.remotes.isEmpty || !isOn(.sync)
    if try !options.isLocal && !isOn(.sync) { warn("transit.sync is off, so nothing is pulled or pushed.") }

    let known = try store.overwrittenVersions()
    var run = SyncRun(tracker: self, options: options, usesCounter: try !isLocal || counter.authority() == .local)
    do {
      try isLocal ? run.commitEverything() : run.exchange(on: branch)
    } catch {
      run.report.failure = TransitError(wrapping: error)
    }
    run.report.failure = run.report.failure ?? run.shortfall
    run.report.overwritten = try conflicts().filter { conflict in
      !conflict.isSettled && !known.contains { $0.id == conflict.id && $0.time == conflict.time }
    }
    return run.report
  }
}
