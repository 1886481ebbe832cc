import Git
import TransitStore
import UnicodeText

/// The steps of a sync whose upstream takes changes only through pull requests.
extension SyncRun {
  var proposals: Proposals { Proposals(repository: repository, store: store) }

  /// Pushes the task changes to another branch than the upstream. Returns false if the push lost a race.
  mutating func propose(on name: String, for upstream: Upstream, whichIsAt tip: ObjectID?) throws -> Bool {
    let destination = BranchOnRemote(remote: upstream.pushRemote, ref: "refs/heads/\(name)")
    guard destination != upstream.source else { return try push(to: upstream, whichIsAt: tip) }
    guard let head = position.commit, head != tip else { return true }
    let earlier = try reaching(destination, of: upstream) { try $0.fetch(destination) }
    let commit = try continuation(of: earlier, on: destination, with: head, upstreamTip: tip)
    report.destination = destination.name
    report.isProposal = true
    try proposals.add(head)
    guard commit != earlier else { return true }
    return try push(commit, to: destination, replacing: earlier, for: upstream, whichIsAt: tip)
  }

  /// The commit that brings `head` to a branch which may have been used before. Nothing there is ever discarded.
  private func continuation(
    of earlier: ObjectID?, on destination: BranchOnRemote, with head: ObjectID, upstreamTip tip: ObjectID?
  ) throws -> ObjectID {
    guard let earlier, try !branchHas(earlier) else { return head }
    guard try repository.commitsToOtherFiles(from: earlier, excluding: [head]) == 0 else {
      throw TransitError(
        .gitFailed, "\(whatIsCommitted), but \(destination.name) has commits to other files.",
        fix: "Name a branch that is new, or that holds only task changes.")
    }
    if try repository.isAncestor(head, of: earlier) { return earlier }
    var tree = try repository.openObjects().tree(of: head)
    if try tip.map({ try proposals.hasChanges(of: earlier, $0) }) != true {
      // Whatever loses this merge is still on that branch or on this one.
      tree = try repository.withScratchFolder { folder in
        let draft = DraftMerge(in: folder, repository: repository, store: store, context: context)
        return try draft.tree(for: MergeRequest(.merge, ours: head, theirs: earlier))
      }
    }
    return try repository.writeCommit(tree: tree, parents: [earlier, head], message: "Update the tracker")
  }

  /// Moves the branch to its upstream, if that has all its files and it is ahead only by commits that were proposed.
  ///
  /// - Returns: Whether it did.
  @discardableResult
  mutating func levelIfMerged(with tip: ObjectID?, of upstream: Upstream) throws -> Bool {
    guard let head = position.commit, let tip, try !proposals.in(head).isEmpty else { return false }
    if head != tip {
      guard try repository.changes(from: tip, to: head).isEmpty else { return false }
      guard try repository.commitsToOtherFiles(from: head, excluding: [tip]) == 0 else { return false }
      let reason = "transit sync: level with \(upstream.name)"
      position = try repository.moveHead(from: position, to: tip, as: .pull, reason: reason) { _ in }
    }
    try proposals.forget(in: head)
    return true
  }
}
