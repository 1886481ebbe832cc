import Platform

/// The refs in one folder on a remote, read together and each changed by compare-and-swap. No hook runs.
///
/// The caller holds a lock that keeps other processes of this clone from using the same folder.
package struct RemoteNamespace {
  package struct PushOutcome {
    /// The refs that the remote now has as asked. For any other, fetch to find out.
    package let accepted: Set<String>
    /// Why the first of the others was not accepted.
    package let reason: String
    package let mayBeContention: Bool
    /// The branches that the remote had at that moment.
    package let branches: [RemoteBranch]
  }

  private let folder: String
  private let connection: Connection

  /// - Parameter folder: A full name outside `refs/heads` and `refs/tags`.
  package init(_ folder: String, over connection: Connection) {
    self.folder = folder
    self.connection = connection
  }

  /// Fetches the refs' commits and returns where each ref points, by its full name. No local ref of the folder changes.
  ///
  /// - Parameter branch: A branch whose remote-tracking branch is brought up to date in the same trip.
  package func fetch(with branch: BranchOnRemote?) throws -> [String: ObjectID] {
    // `--prune` would also delete the user's tags under `fetch.pruneTags`, so each fetch goes into new refs.
    let (refs, result) = try connection.fetch(intoRefsStartingWith: "\(folder)-fetched-") { start in
      var refspecs = ["+\(folder)/*:\(start)-*"]
      if let branch { refspecs.append("+\(branch.ref):\(branch.trackingRef)") }
      return connection.quietFetch + ["--", connection.remote] + refspecs
    }
    if result.succeeded {
      return Dictionary(uniqueKeysWithValues: refs.map { ending, id in (folder + "/" + ending.dropFirst(), id) })
    }
    // The branch may be gone, or another fetch may have updated it first.
    let isAboutBranch = branch.map { result.errorText.contains($0.ref) || result.errorText.contains($0.trackingRef) }
    guard isAboutBranch == true else { throw RemoteFailure(result) }
    return try fetch(with: nil)
  }

  /// Asks for each update by itself, in one trip.
  package func push(_ updates: [RefUpdate]) throws -> PushOutcome {
    let conditions = updates.map { "--force-with-lease=\($0.ref):\($0.old?.description ?? "")" }
    let refspecs = updates.map { "\($0.new?.description ?? ""):\($0.ref)" }
    let (result, branches) = try connection.pushQuietly(refspecs, options: conditions)
    let answers = updates.map { (ref: $0.ref, answer: PushAnswer(result, for: $0.ref)) }
    let failures = answers.filter { !$0.answer.isAccepted }.map(\.answer)
    let hasNoAnswer = failures.count == answers.count && failures.allSatisfy { $0.rejection == nil }
    if hasNoAnswer, result.timedOut { throw RemoteFailure.timedOut }
    return PushOutcome(
      accepted: Set(answers.filter(\.answer.isAccepted).map(\.ref)), reason: failures.first?.reason ?? "",
      mayBeContention: failures.contains { $0.mayBeContention || $0.isOutOfDate }, branches: branches)
  }
}
