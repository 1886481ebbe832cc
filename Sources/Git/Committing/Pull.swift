/// What `git pull` does after its fetch, in two steps: the result is prepared off to the side, then applied at once.
///
/// There is never a half-made merge or rebase in the work tree, so there is never one to abort.
package struct Pull {
  /// Why the files of the work tree cannot follow. Nothing has changed.
  package enum Obstacle: Error {
    /// Files that git does not track, ignored ones included, are where the pull would write.
    case untracked([String])
    /// Uncommitted changes are in the way. git's words name them.
    case uncommitted(String)
  }

  /// What is pulled, and how.
  package struct Source {
    package let tip: ObjectID
    /// What messages call it, such as `origin/main`.
    package let name: String
    package let strategy: Upstream.Strategy
    /// For a rebase, the commit after which the branch's own commits begin.
    let forkPoint: ObjectID?

    package init(_ tip: ObjectID, named name: String, by strategy: Upstream.Strategy, forkPoint: ObjectID? = nil) {
      self.tip = tip
      self.name = name
      self.strategy = strategy
      self.forkPoint = forkPoint
    }
  }

  private let repository: Repository
  private let start: HeadPosition
  private let upstreamName: String
  /// The commit that the branch will be at.
  package let result: ObjectID
  /// Nil unless the branch is rebased.
  private var rewrites: [Rewrite]?

  /// Prepares the result. Only objects are written, and only hooks that may refuse are run.
  ///
  /// - Parameter merge: Gives the tree that merges two commits, or throws if there is none.
  package init(
    _ source: Source, at start: HeadPosition, in repository: Repository,
    merge: @escaping (MergeRequest) throws -> ObjectID
  ) throws {
    self.repository = repository
    self.start = start
    upstreamName = source.name
    let tip = source.tip
    let forkPoint = source.forkPoint
    guard let head = start.commit, try !repository.isAncestor(head, of: tip) else {
      // A fast-forward.
      try repository.verifySignatureIfAsked(of: tip)
      result = tip
      return
    }
    if source.strategy == .merge {
      try repository.verifySignatureIfAsked(of: tip)
      let tree = try merge(MergeRequest(.merge, ours: head, theirs: tip))
      let message = try repository.mergeMessageAfterHooks("Merge \(source.name)", merging: tip, at: start)
      result = try repository.writeCommit(
        tree: tree, parents: [head, tip], message: message, signs: repository.signsCommits)
    } else {
      try repository.requireApproval(of: .preRebase, [(forkPoint ?? tip).description])
      let rebase = Rebase(
        repository: repository, objects: repository.openObjects(), onto: tip, forkPoint: forkPoint,
        keepsMerges: source.strategy == .rebaseKeepingMerges, merge: merge)
      let replayed = try rebase.replay(head)
      result = replayed.tip
      rewrites = replayed.rewrites
    }
  }

  /// Moves the branch, the index and the files. Throws `Overtaken` or an `Obstacle` if it may not.
  package func apply() throws -> HeadPosition {
    let old = try start.commit ?? repository.openObjects().emptyTree()
    let changes = try repository.changes(from: old, to: result)
    let reason = "transit sync: pull \(upstreamName)"
    return try repository.moveHead(from: start, to: result, as: .pull, reason: reason) { draft in
      guard let obstacle = try obstacle(to: changes, from: old, in: draft) else { return }
      // What looks like an obstacle may be the work of another process that has moved HEAD.
      try repository.requireUndisturbed(at: start)
      throw obstacle
    }
  }

  /// Runs the hooks that follow a merge or a rebase.
  package func announce() throws {
    guard let rewrites, let old = start.commit else {
      let wasNoSquash = "0"
      return try repository.notify(.postMerge, [wasNoSquash])
    }
    let wasBranchCheckout = "1"
    try repository.notify(.postCheckout, [old.description, result.description, wasBranchCheckout])
    try repository.copyNotes(along: rewrites, by: .rebase)
    try repository.announce(rewrites, by: .rebase)
  }

  /// Tries the checkout without writing any file of the work tree.
  private func obstacle(to changes: [FileChange], from old: ObjectID, in draft: Repository) throws -> Obstacle? {
    // This fails for files that have changed, which the dry run then judges.
    _ = try draft.attempt(["update-index", "-q", "--refresh"])
    let dryRun = try draft.attempt(
      ["read-tree", "--dry-run", "-m", "-u", "--no-recurse-submodules", old.description, result.description])
    // git itself would write over the ignored ones.
    let untracked = try draft.untrackedFiles(inTheWayOf: changes)
    if !untracked.isEmpty { return .untracked(untracked) }
    return dryRun.succeeded ? nil : .uncommitted(dryRun.complaint)
  }
}

extension Repository {
  /// Under `merge.verifySignatures`, throws unless a key that the user trusts has signed the commit.
  fileprivate func verifySignatureIfAsked(of commit: ObjectID) throws {
    guard configuration.isOn("merge.verifySignatures") else { return }
    let trust = configuration["gpg.minTrustLevel"] ?? "marginal"
    let verification = try attempt(["-c", "gpg.minTrustLevel=\(trust)", "verify-commit", commit.description])
    if verification.succeeded { return }
    throw GitError(
      operation: "Merging", message: "\(commit.short) has no trusted signature, which merge.verifySignatures asks for.")
  }

  /// Lets the hooks refuse a merge commit, or change its message.
  fileprivate func mergeMessageAfterHooks(_ message: String, merging tip: ObjectID, at position: HeadPosition) throws
    -> [UInt8]
  {
    try asIfMerging(tip, at: position) { merging in
      try merging.requireApproval(of: .preMergeCommit)
      return try merging.messageAfterHooks(message, source: .merge)
    }
  }
}
