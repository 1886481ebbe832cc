import Git
import Platform
import TransitStore

/// Starts a sync when it is its turn.
package struct Synchronizer {
  let repositories: Repositories
  let numbering: Numbering
  let commitCheck: CommitCheck
  let claimKeeper: ClaimKeeper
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
    try store.files.createFolder(store.localFolder)
    // A hook must not wait for the sync that is waiting for it.
    let lockDeadline = Deadline(after: isCalledBySync ? .zero : .seconds(600))
    let report = try FileLock.holding(store.localFolder / "sync-lock", until: lockDeadline) {
      var run = try SyncRun(
        options, startingAt: start, repositories: repositories, numbering: numbering, commitCheck: commitCheck,
        claimKeeper: claimKeeper, context: context)
      return run.perform()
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

  private func effectiveOptions(for requested: SyncOptions) throws -> SyncOptions {
    guard !requested.isLocal else { return requested }
    let isOn = try Settings(repositories: repositories).isOn(.sync)
    if !isOn { context.warn("transit.sync is off, so nothing is pulled or pushed.") }
    var options = requested
    options.isLocal = !isOn || repositories.tracker.configuration.remotes.isEmpty
    return options
  }
}
