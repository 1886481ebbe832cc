import Git
import TransitStore
import UnicodeText

extension SyncRun {
  /// Prepares the merge or rebase off to the side, and applies it only if nothing but tasks conflicts.
  mutating func pull(_ source: Pull.Source) throws {
    let tip = source.tip
    let before = position.commit
    let pull = try repository.withScratchFolder { folder in
      let draft = DraftMerge(in: folder, repository: repository, store: store, context: context)
      let pull: Pull
      do {
        if source.strategy == .merge, !isOnOwnBranch { try requireCommonHistory(with: tip) }
        pull = try Pull(source, at: position, in: repository, merge: draft.tree)
        // A task that was written while git writes the files could be overwritten unseen.
        position = try store.locked { try isOnOwnBranch ? store.excludingReaders(pull.apply) : pull.apply() }
      } catch is Pull.Obstacle where isOnOwnBranch && filesWithProblems.isEmpty && !hasHiddenFiles {
        // Another process has written a task, which the next round commits.
        throw Overtaken()
      } catch {
        throw explain(error, pulling: source.name)
      }
      losers += try draft.keepLosers()
      return pull
    }
    let received = try tasksDiffering(before, pull.result)
    report.received += received.count
    // The tasks that give way to a pointer are on the branch that it names.
    if let before, (try? store.config())?.branch == nil {
      try warnOfDeletions(among: received, by: "The pull", restoringFrom: before)
      let edits = OverwrittenEdits(repository: repository.offline, store: store, now: context.now)
      losers += try edits.keep(pullingFrom: before, to: tip, changing: Set(received))
    }
    try pull.announce()
    // The pull may have brought a newer format.
    try store.requireKnownFormat()
  }

  /// Such files stay in the way however often the sync starts over.
  private var hasHiddenFiles: Bool { (try? repository.hiddenTrackerFiles(uncommitted: []).isEmpty) != true }

  /// Two clones of an empty remote each make a first commit. If this one has only tasks, nothing is at stake.
  private func requireCommonHistory(with tip: ObjectID) throws {
    guard let head = position.commit, try repository.mergeBase(of: head, and: tip) == nil else { return }
    guard try repository.commitsToOtherFiles(from: head, excluding: []) > 0 else { return }
    throw GitError(operation: "Merging", message: "The two histories are unrelated.")
  }

  private func explain(_ error: any Error, pulling name: String) -> any Error {
    func failure(_ cause: String, fix: String) -> TransitError {
      TransitError(.gitFailed, "\(whatIsCommitted), but \(name) was not pulled. \(cause)", fix: fix)
    }
    func firstFew(_ paths: [String]) -> String { paths.prefix(5).listed() + (paths.count > 5 ? ", among others" : "") }
    switch error {
    case let conflict as DraftMerge.OtherConflict:
      return failure(
        conflict.paths.isEmpty ? "It conflicts with this branch." : "It conflicts in \(firstFew(conflict.paths)).",
        fix: "Your work is as it was. Run `git pull`, settle that, then sync again.")
    case Pull.Obstacle.untracked(let paths):
      return failure(
        "It would overwrite \(firstFew(paths)), which git ignores or does not track.",
        fix: "Move that out of the way, then sync again.")
    case Pull.Obstacle.uncommitted(let complaint):
      return failure(
        "It would overwrite uncommitted work. git says: \(complaint)",
        fix: "Commit or stash that work, then sync again.")
    case let error as GitError:
      return failure(error.description, fix: "Mend that or run `git pull` yourself, then sync again.")
    default:
      return error
    }
  }
}
