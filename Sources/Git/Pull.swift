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

  private let repository: Repository
  private let start: HeadPosition
  private let upstreamName: String
  /// The commit that the branch will be at.
  package let result: ObjectID
  /// Nil unless the branch is rebased.
  private var rewrites: [Rewrite]?

  /// Prepares the result. Only objects are written, and only hooks that may refuse are run.
  ///
  /// - Parameters:
  ///   - forkPoint: For a rebase, from before the fetch.
  ///   - merge: Gives the tree that merges two commits, or throws if there is none.
  package init(
    _ tip: ObjectID, from upstream: Upstream, forkPoint: ObjectID?, at start: HeadPosition, in repository: Repository,
    merge: @escaping (MergeRequest) throws -> ObjectID
  ) throws {
    self.repository = repository
    self.start = start
    upstreamName = upstream.name
    let diverged = try start.commit.flatMap { try repository.isAncestor($0, of: tip) ? nil : $0 }
    if let head = diverged, upstream.strategy != .merge {
      try repository.ask(.preRebase, [(forkPoint ?? tip).description])
      let rebase = Rebase(
        repository: repository, objects: repository.openObjects(), onto: tip, forkPoint: forkPoint,
        keepsMerges: upstream.strategy == .rebaseKeepingMerges, merge: merge)
      let replayed = try rebase.replay(head)
      result = replayed.tip
      rewrites = replayed.rewrites
      return
    }
    if repository.configuration.isOn("merge.verifySignatures") {
      try repository.requireGoodSignature(on: tip)
    }
    guard let head = diverged else {
      result = tip
      return
    }
    let tree = try merge(MergeRequest(.merge, ours: head, theirs: tip))
    let message = try repository.asIfMerging(tip, at: start) { merging in
      try merging.ask(.preMergeCommit)
      return try merging.messageAfterHooks("Merge \(upstream.name)", source: "merge")
    }
    result = try repository.writeCommit(
      tree: tree, parents: [head, tip], message: message, signs: repository.signsCommits)
  }

  /// Moves the branch, the index and the files. Throws `Overtaken` or an `Obstacle` if it may not.
  package func apply() throws -> HeadPosition {
    let old = try start.commit ?? repository.openObjects().emptyTree()
    let changes = try repository.changes(from: old, to: result)
    return try repository.moveHead(from: start, to: result, as: .pull, reason: "transit sync: pull \(upstreamName)") {
      draft in
      // This fails for files that have changed, which the rehearsal then judges.
      _ = try draft.attempt(["update-index", "-q", "--refresh"])
      let rehearsal = try draft.attempt(
        ["read-tree", "--dry-run", "-m", "-u", "--no-recurse-submodules", old.description, result.description])
      // git itself would write over the ignored ones.
      let untracked = try draft.untrackedFiles(inTheWayOf: changes)
      guard untracked.isEmpty, rehearsal.succeeded else {
        try repository.requireUndisturbed(at: start)
        throw untracked.isEmpty ? Obstacle.uncommitted(rehearsal.complaint) : .untracked(untracked)
      }
    }
  }

  /// Runs the hooks that follow a merge or a rebase.
  package func announce() throws {
    guard let rewrites, let old = start.commit else { return try repository.tell(.postMerge, ["0"]) }
    try repository.tell(.postCheckout, [old.description, result.description, "1"])
    try repository.copyNotes(along: rewrites, by: .rebase)
    try repository.announce(rewrites, by: .rebase)
  }
}

extension Repository {
  /// Throws unless a key that the user trusts has signed the commit, as `git merge --verify-signatures` does.
  fileprivate func requireGoodSignature(on commit: ObjectID) throws {
    let trust = configuration["gpg.minTrustLevel"] ?? "marginal"
    guard try !attempt(["-c", "gpg.minTrustLevel=\(trust)", "verify-commit", commit.description]).succeeded else {
      return
    }
    throw GitError(
      operation: "Merging", message: "\(commit.short) has no trusted signature, which merge.verifySignatures asks for.")
  }
}
