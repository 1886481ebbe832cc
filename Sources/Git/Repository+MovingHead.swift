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
    let reason = String(decoding: reason.utf8.prefix(Self.longestReflogLine), as: UTF8.self)
    let deadline = Deadline(after: .seconds(5))
    var backoff = Backoff(from: .milliseconds(5), to: .milliseconds(200))
    var attempts = 0
    // The attempts are counted too, because on a busy machine one can take longer than the deadline.
    repeat {
      attempts += 1
      let failure = try withScratchFolder { scratch -> Subprocess.Result? in
        let draft = try IndexDraft(of: self, in: scratch)
        try requireUndisturbed(at: position)
        try prepare(draft.repository)
        let step = [move.rawValue, position.ref ?? "", position.commit?.description ?? "", new.description, reason]
        let paths = [indexPath, draft.original, draft.path] + operationMarkers
        let result = try runMoveScript(step + paths.map(\.string), writesFiles: move == .pull)
        // The script may have been interrupted after the branch had moved.
        if try result.succeeded || (new != position.commit && resolve(position.ref ?? "HEAD") == new) { return nil }
        if try FileSystem().exists(FilePath(draft.path.string + ".writing-files")) {
          try takeBackCheckout(from: position.commit, to: new, after: result)
        }
        return result
      }
      guard let result = failure else { return position.moved(to: new) }
      try requireUndisturbed(at: position)
      guard result.status == Self.tryAgainStatus else {
        throw GitError(operation: "Moving \(position.branch ?? "HEAD")", message: result.complaint)
      }
    } while backoff.wait(until: deadline) || attempts < 5
    throw GitError(
      operation: "Updating the index",
      message: "Another process holds it or keeps changing it. If no git is running, delete \(indexPath).lock.")
  }

  private static let tryAgainStatus: Int32 = 75

  /// As an alias, the script gets git's own shell and calls the very git that started it.
  ///
  /// While it writes files, Ctrl-C ends only the script, so that this process can put them back.
  private func runMoveScript(_ arguments: [String], writesFiles: Bool) throws -> Subprocess.Result {
    func run() throws -> Subprocess.Result {
      try attempt(
        ["-c", #"alias.transit-move-head=!eval "$TRANSIT_MOVE_HEAD" #"#, "transit-move-head"] + arguments,
        setting: ["TRANSIT_MOVE_HEAD": String(decoding: PackageResources.move_head_sh, as: UTF8.self)])
    }
    return try mayUseTerminal && writesFiles ? CurrentProcess.ignoringInterrupts(run) : run()
  }
}
