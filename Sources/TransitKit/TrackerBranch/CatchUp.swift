import Git
import Platform
import TransitStore
import UnicodeText

/// Takes in what git has fetched or merged since Transit last looked. It never uses the network.
///
/// Every command begins with this, so it starts no process unless a ref has moved.
struct CatchUp {
  let repositories: Repositories
  /// It is made only when there is something to take in.
  let synchronizer: () -> Synchronizer
  let closings: MergedClosings
  let store: Store
  let context: Context

  /// Holds the last tip of the remote's branch that the checkout is known to have.
  private var takenIn: FilePath { store.localFolder / "taken-in" }

  /// A failure only warns, since the tasks can still be used as they are.
  ///
  /// - Returns: The tasks that commits on the default branch have closed.
  @discardableResult
  func run() -> [TaskChange] {
    takeInFetchedTasks()
    do {
      return try closings.applyNew()
    } catch {
      context.warn(
        "Commits on the default branch may close tasks, but were not applied. \(TransitError(wrapping: error))")
      return []
    }
  }

  func takeInFetchedTasks() {
    do {
      guard try tipToTakeIn() != nil else { return }
      try store.files.createFolder(store.localFolder)
      // Commands that start at once would otherwise all make the same merge.
      _ = try FileLock.holding(store.localFolder / "catch-up-lock", until: Deadline(after: .seconds(60))) {
        guard let tip = try tipToTakeIn() else { return }
        if try synchronizer().takeInFetched().received > 0 { try closings.lookAgain() }
        try store.files.replace(takenIn, with: Array(tip.description.utf8))
      }
    } catch {
      let failure = TransitError(wrapping: error)
      let fix = repositories.tracker.isPartial ? "This partial clone needs `transit sync` for that." : failure.fix
      context.warn("Fetched changes to the tasks were not taken in. \(failure.cause) \(fix)")
    }
  }

  private func tipToTakeIn() throws -> ObjectID? {
    guard let branch = repositories.trackerBranch, let onRemote = Settings(repositories: repositories).trackerOnRemote
    else { return nil }
    let own = "refs/heads/\(branch)"
    let tips = try repositories.tracker.refs(named: [own, onRemote.trackingRef])
    guard let fetched = tips[onRemote.trackingRef], fetched != tips[own] else { return nil }
    return try store.files.readText(takenIn) == fetched.description ? nil : fetched
  }
}
