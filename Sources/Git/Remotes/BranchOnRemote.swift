import Platform

/// The name of a branch on a remote.
package struct BranchOnRemote: Equatable, Sendable {
  package let remote: String
  /// The branch's full name there.
  let ref: String

  package init(remote: String, ref: String) {
    self.remote = remote
    self.ref = ref
  }

  /// The full name of its remote-tracking branch.
  package var trackingRef: String { "refs/remotes/" + name }

  /// Where a list of the remote's branches has this one.
  package func tip(among branches: [RemoteBranch]) -> ObjectID? { branches.first { $0.ref == ref }?.tip }

  /// The short name, such as `origin/main`.
  package var name: String { "\(remote)/\(ref.trimmingPrefix("refs/heads/"))" }
}

/// Fetches and pushes of a branch. Unlike those of a `RemoteRef`, they run hooks and move the remote-tracking branch.
extension Connection {
  package enum PushOutcome {
    case pushed
    /// The remote's branch is not where it was expected to be.
    case moved
    case refused(String)
    /// The remote gave no answer, or only some of its URLs took the push.
    case failed(String)
  }

  /// What a push may replace.
  package enum PushCondition {
    /// Any ancestor of the commit that is pushed.
    case fastForward
    /// Only this ancestor. With nil, the remote must not have the branch yet.
    case exactly(ObjectID?)
  }

  /// Fetches a branch and returns its tip, or nil if the remote does not have it.
  ///
  /// The caller holds a lock that keeps other processes of this work tree from doing the same.
  ///
  /// - Parameter refspecs: What else to fetch in the same trip.
  package func fetch(_ branch: BranchOnRemote, with refspecs: [String] = []) throws -> ObjectID? {
    let (tip, result) = try fetch(intoRefStartingWith: "refs/worktree/transit-fetched-") { ref in
      Self.branchFetch + ["--", remote, "+\(branch.ref):\(ref)"] + refspecs
    }
    // The fetch also fails if another one updates the remote-tracking branch first, and that is no matter.
    if let tip { return tip }
    guard Self.isMissingBranch(result) else { throw RemoteFailure(result) }
    return nil
  }

  /// Brings every remote-tracking branch of the remote up to date. None is deleted.
  package func updateTrackingBranches() throws {
    let result = try run(Self.branchFetch + ["--no-auto-gc", "--", remote])
    guard result.succeeded else { throw RemoteFailure(result) }
  }

  /// Brings one remote-tracking branch up to date.
  ///
  /// - Parameter refspecs: What else to fetch in the same trip.
  package func updateTrackingBranch(of branch: BranchOnRemote, with refspecs: [String] = []) throws {
    let result = try run(Self.branchFetch + ["--no-auto-gc", "--", remote, branch.ref] + refspecs)
    guard result.succeeded || Self.isMissingBranch(result) else { throw RemoteFailure(result) }
  }

  /// Pushes `commit` as a fast-forward. The user's pre-push hook runs.
  package func push(_ commit: ObjectID, to branch: BranchOnRemote, replacing condition: PushCondition) throws
    -> PushOutcome
  {
    var arguments = ["-c", "remote.\(remote).mirror=false", "push", "--porcelain", "--no-follow-tags"]
    // Of several URLs only one was fetched from, and the others may rightly be behind it.
    if case .exactly(let expected) = condition, pushURLs.count <= 1 {
      // A lease would let the push discard commits, so that is ruled out here. It then only adds a condition.
      if let expected, try !repository.isAncestor(expected, of: commit) { return .moved }
      arguments.append("--force-with-lease=\(branch.ref):\(expected?.description ?? "")")
    }
    let result = try run(arguments + ["--", remote, "\(commit):\(branch.ref)"])
    if result.succeeded { return .pushed }
    let answer = PushAnswer(result, for: branch.ref)
    if answer.isAcceptedSomewhere { return .failed("Only some of its URLs took it. \(answer.reason)") }
    guard answer.rejection != nil else {
      if result.timedOut { throw RemoteFailure.timedOut }
      return .failed(answer.reason)
    }
    if answer.isOutOfDate || answer.mayBeContention { return .moved }
    return .refused(answer.reason)
  }

  /// FETCH_HEAD is left alone, because a `git pull` that the user runs meanwhile depends on it.
  private static let branchFetch = [
    "fetch", "--quiet", "--no-recurse-submodules", "--no-write-fetch-head", "--no-tags", "--no-prune",
  ]

  private static func isMissingBranch(_ result: Subprocess.Result) -> Bool {
    result.errorText.contains("couldn't find remote ref")
  }
}
