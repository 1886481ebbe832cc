import Git
import Platform
import TransitStore
import UnicodeText

/// Starts a sync when it is its turn.
package struct Synchronizer {
  let repositories: Repositories
  let numbering: Numbering
  let commitCheck: CommitCheck
  let claimKeeper: ClaimKeeper
  let backgroundPush: BackgroundPush
  let store: Store
  let context: Context
  /// Whether this process was started, by way of one of the user's hooks, by a sync of the same work tree.
  let isCalledBySync: Bool

  private static let runningSyncVariable = "TRANSIT_SYNCING"

  /// The repository, with a variable that tells every process which git starts that a sync is running.
  static func marking(_ repository: Repository) -> Repository {
    var marked = repository
    marked.environment[runningSyncVariable] = repository.gitDirectory.string
    return marked
  }

  static func isMarked(_ repository: Repository) -> Bool {
    repository.environment[runningSyncVariable] == repository.gitDirectory.string
  }

  /// Commits what is pending under `.transit/`, pulls, applies closing commits, numbers tasks, and pushes.
  ///
  /// It never stashes, never forces, and commits no other file. Throws if it cannot begin. Once it has, a reason to
  /// stop is in the report.
  package func sync(_ requested: SyncOptions) throws -> SyncReport {
    let options = try effectiveOptions(for: requested)
    let start = try repositories.tracker.positionForSync()
    let report = try excludingSyncs {
      var run = try run(options, startingAt: start)
      let report = run.perform()
      if report.failure == nil, !options.isLocal, run.isOnOwnBranch { try backgroundPush.forgetFailure() }
      return report
    }
    if let report { return report }
    // The lock could not be had in time.
    guard isCalledBySync else {
      throw TransitError(
        .gitFailed, "Another sync has been running in \(store.root) for ten minutes.",
        fix: "Let it finish or end it, then sync again.")
    }
    var skipped = SyncReport()
    skipped.whySkipped = "Left to the sync that is running this hook."
    return skipped
  }

  /// Runs `body` while no sync does. Nil if one did not end in time.
  func excludingSyncs<Value>(_ body: () throws -> Value) throws -> Value? {
    try store.files.createFolder(store.localFolder)
    // A hook must not wait for the sync that is waiting for it.
    let deadline = Deadline(after: isCalledBySync ? .zero : .seconds(600))
    return try FileLock.holding(store.localFolder / "sync-lock", until: deadline, body)
  }

  // MARK: Single steps, for a tracker on its own branch

  /// Stamps and commits the files that were edited by hand.
  func commitHandEdits() throws { try perform { try $0.commitBeforePull() } }

  /// Merges the upstream as the last fetch saw it.
  func takeInFetched() throws -> SyncReport {
    try perform { run in
      guard let upstream = run.settings.upstream(at: run.position), let tip = try upstream.lastFetchedTip() else {
        return
      }
      try run.bringIn(Pull.Source(tip, named: upstream.name, by: .merge))
    }
  }

  /// Merges the files from a work tree of the code.
  func merge(_ commit: FolderCommit) throws {
    try perform { try $0.bringIn(Pull.Source(commit.id, named: "the tasks from beside the code", by: .merge)) }
  }

  /// Such a step uses no network, so it does not wait for a sync that may be stuck on one.
  @discardableResult
  private func perform(_ step: (inout SyncRun) throws -> Void) throws -> SyncReport {
    var options = SyncOptions()
    options.isLocal = true
    var run = try run(options, startingAt: repositories.tracker.positionForSync())
    let report = try run.perform(only: step)
    for conflict in report.overwritten { context.warn(conflict.notice) }
    if let shortfall = report.failure { context.warn(shortfall.description) }
    return report
  }

  // MARK: Starting

  private func run(_ options: SyncOptions, startingAt start: HeadPosition) throws -> SyncRun {
    try SyncRun(
      options, startingAt: start, repositories: repositories, numbering: numbering, commitCheck: commitCheck,
      claimKeeper: claimKeeper, context: context)
  }

  private func check(destination name: String) throws {
    try name.requireBranchName()
    guard let own = repositories.trackerBranch else { return }
    throw TransitError(
      .invalidInput, "The tasks are on the branch \(own.quoted), and need no pull request.", fix: "Leave out --to.")
  }

  private func effectiveOptions(for requested: SyncOptions) throws -> SyncOptions {
    if let destination = requested.destination { try check(destination: destination) }
    guard !requested.isLocal else { return requested }
    let isOn = try Settings(repositories: repositories).isOn(.sync)
    if !isOn { context.warn("transit.sync is off, so nothing is pulled or pushed.") }
    var options = requested
    options.isLocal = !isOn || repositories.tracker.configuration.remotes.isEmpty
    return options
  }
}
