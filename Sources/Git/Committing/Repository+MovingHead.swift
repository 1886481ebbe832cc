import Platform

extension Repository {
  /// Why HEAD moves, which decides what moves with it. The raw values are those of `move-head.sh`.
  package enum HeadMove: String {
    /// A commit is added. The files are as it has them already.
    case commit
    /// The last commit is replaced, in the reflog too.
    case amend
    /// The files follow. What is staged or changed in other files stays so.
    case pull
  }

  /// Moves the branch and the index to a commit that was prepared off to the side, in one step or not at all.
  ///
  /// Throws `Overtaken` if HEAD has left `position` or an operation has begun. Nothing has changed then.
  ///
  /// - Parameter prepare: Is given the repository with a draft of the index, to check and to change. It runs again if
  ///   another process writes the real index meanwhile.
  /// - Returns: The new position.
  @discardableResult
  package func moveHead(
    from position: HeadPosition, to new: ObjectID, as move: HeadMove, reason: String,
    preparingIndex prepare: (Repository) throws -> Void
  ) throws -> HeadPosition {
    let shortReason = reason.utf8.prefix(Self.longestReflogLine).utf8Text
    let step = HeadStep(move: move, position: position, new: new, reason: shortReason)
    let deadline = Deadline(after: .seconds(5))
    var backoff = Backoff(from: .milliseconds(5), to: .milliseconds(200))
    var attempts = 0
    // The attempts are counted too, because on a busy machine one can take longer than the deadline.
    repeat {
      attempts += 1
      switch try tryOnce(step, preparingIndex: prepare) {
      case .moved: return position.moved(to: new)
      case .failed(let result):
        try requireUndisturbed(at: position)
        guard result.status == Self.tryAgainStatus else {
          throw GitError(operation: "Moving \(position.branch ?? "HEAD")", message: result.complaint)
        }
      }
    } while backoff.wait(until: deadline) || attempts < 5
    throw GitError(
      operation: "Updating the index",
      message: "Another process holds it or keeps changing it. If no git is running, delete \(indexPath).lock.")
  }

  /// How `move-head.sh` says that the index was locked, or that something has changed since it was drafted.
  private static let tryAgainStatus: Int32 = 75

  /// What `move-head.sh` is asked to do.
  private struct HeadStep {
    let move: HeadMove
    let position: HeadPosition
    let new: ObjectID
    let reason: String

    /// The script's first arguments.
    var arguments: [String] {
      [move.rawValue, position.ref ?? "", position.commit?.description ?? "", new.description, reason]
    }
  }

  private enum StepOutcome {
    case moved
    /// The branch, the index and the files are as they were.
    case failed(Subprocess.Result)
  }

  private func tryOnce(_ step: HeadStep, preparingIndex prepare: (Repository) throws -> Void) throws -> StepOutcome {
    try withScratchFolder { scratch in
      let draft = try IndexDraft(of: self, in: scratch)
      try requireUndisturbed(at: step.position)
      try prepare(draft.repository)
      let result = try runMoveScript(for: step, with: draft)
      if result.succeeded { return .moved }
      // The script may have been interrupted after the branch had moved.
      if step.new != step.position.commit, try tip(ofBranch: step.position.ref) == step.new { return .moved }
      if try draft.hasBegunCheckout() { try undoCheckout(from: step.position.commit, to: step.new, after: result) }
      return .failed(result)
    }
  }

  /// As an alias, the script gets git's own shell and calls the very git that started it.
  ///
  /// While it writes files, Ctrl-C ends only the script, so that this process can put them back.
  private func runMoveScript(for step: HeadStep, with draft: IndexDraft) throws -> Subprocess.Result {
    let alias = ["-c", #"alias.transit-move-head=!eval "$TRANSIT_MOVE_HEAD" #"#, "transit-move-head"]
    let paths = [indexPath, draft.original, draft.path] + operationMarkers
    let arguments = alias + step.arguments + paths.map(\.string)
    let variables = ["TRANSIT_MOVE_HEAD": PackageResources.move_head_sh.utf8Text]
    guard step.move == .pull, mayUseTerminal else { return try attempt(arguments, setting: variables) }
    return try CurrentProcess.ignoringInterrupts { try attempt(arguments, setting: variables) }
  }
}
