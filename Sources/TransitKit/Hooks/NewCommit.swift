import Git
import Platform

/// The commit that post-commit was run for.
///
/// git does not tell the hook which commit that is, and another process may have moved HEAD before the hook looks. So
/// the reflog has to show that the last thing to move HEAD was a commit.
struct NewCommit {
  let position: HeadPosition
  let entry: LogEntry
  let message: CommitMessage
  /// The commit that this one replaces, if it is an amend.
  let amended: ObjectID?
  /// What git wrote in the reflog for it.
  let reflogMessage: String

  /// Nil if git is replaying or reverting commits: changing HEAD then would abort the rest, and the message is not new.
  ///
  /// Throws `Overtaken` if HEAD is no longer at the new commit.
  init?(at position: HeadPosition, in repository: Repository) throws {
    if let operation = try repository.operationInProgress(), operation != .merge, operation != .squash { return nil }
    guard let id = position.commit, let entry = try repository.log(["-1", id.description]).first else { return nil }
    self.position = position
    self.entry = entry
    message = CommitMessage(entry.message)
    // `git stash` resets HEAD to where it is.
    let moves = try repository.reflog(last: 4).drop { $0.message == "reset: moving to HEAD" }
    let action = moves.first?.action ?? "commit"
    amended = action.contains("(amend)") ? moves.dropFirst().first?.id : nil
    reflogMessage = moves.first?.message ?? "commit: \(message.subject)"

    let isReplayed = ["revert", "cherry-pick", "rebase"].contains(where: action.contains)
    guard !isReplayed, message.revertedHashes.isEmpty else { return nil }
    guard Self.isFromThisRun(entry, lastMove: moves.first, environment: repository.environment) else {
      throw Overtaken()
    }
  }

  /// Whether the `git commit` that is running this hook made this commit, as far as that can be told.
  private static func isFromThisRun(_ entry: LogEntry, lastMove: Repository.ReflogEntry?, environment: Environment)
    -> Bool
  {
    // git gives its hooks the author's date, as in "@1767225600 +0100".
    if let date = environment["GIT_AUTHOR_DATE"], date.hasPrefix("@"),
      let seconds = Int64(date.dropFirst().prefix(while: \.isNumber)), seconds != entry.authorDate
    {
      return false
    }
    guard let lastMove else { return true }
    // A tool that runs `git commit` can have it log the commit under another name.
    let names = ["commit", environment["GIT_REFLOG_ACTION"]].compactMap(\.self)
    return lastMove.id == entry.id && names.contains(where: lastMove.message.hasPrefix)
  }

  /// The revisions that hold what the task files were before.
  var predecessors: [String] {
    var commits = entry.parents
    if let amended { commits.append(amended) }
    return commits.map(\.description)
  }
}
