/// Replays a branch's own commits on top of another, off to the side: it writes objects and moves nothing.
struct Rebase {
  /// Gives the tree that merges two commits, or throws if there is none.
  typealias Merger = (MergeRequest) throws -> ObjectID

  let repository: Repository
  let objects: any ObjectStore
  let onto: ObjectID
  /// The upstream commit that the branch was built on. What it has and `onto` has dropped is left out.
  let forkPoint: ObjectID?
  let keepsMerges: Bool
  let merge: Merger

  /// The new tip, and what became of each commit that was copied.
  func replay(_ head: ObjectID) throws -> (tip: ObjectID, rewrites: [Rewrite]) {
    let commits = try ownCommits(of: head)
    // For each commit, the one that takes its place as a parent.
    var replacements: [ObjectID: ObjectID] = [:]
    if keepsMerges {
      if let forkPoint { replacements[forkPoint] = onto }
      if let base = try repository.mergeBase(of: head, and: onto) { replacements[base] = onto }
    }
    var tip = onto
    var rewrites: [Rewrite] = []
    for (id, isUpstreamAlready) in commits {
      let commit = try CommitObject(id, in: objects)
      var parents = [tip]
      if keepsMerges, !commit.parents.isEmpty { parents = commit.parents.map { replacements[$0] ?? $0 } }

      if !isUpstreamAlready, let copy = try copy(commit, id: id, onto: parents) {
        if copy != id { rewrites.append(Rewrite(old: id, new: copy)) }
        tip = copy
      } else {
        // The commit is left out.
        tip = parents[0]
      }
      replacements[id] = tip
    }
    return (tip, rewrites)
  }

  /// The commits to replay, parents first. A commit is upstream already if one there makes the same change.
  private func ownCommits(of head: ObjectID) throws -> [(id: ObjectID, isUpstreamAlready: Bool)] {
    var arguments = ["rev-list", "--reverse", "--topo-order", "--right-only", "--cherry-mark", "\(onto)...\(head)"]
    if !keepsMerges { arguments.append("--no-merges") }
    if let forkPoint { arguments.append("^\(forkPoint)") }
    return try repository.run(arguments + ["--"]).lines.compactMap { line in
      // Before each hash stands "=" if upstream has the same change, and "+" if not.
      guard let id = ObjectID(line.dropFirst()) else { return nil }
      guard line.first == "=" else { return (id, isUpstreamAlready: false) }
      // Any two commits that change nothing count as the same change, and yet their messages matter.
      return (id, isUpstreamAlready: try !changesNothing(CommitObject(id, in: objects)))
    }
  }

  /// The commit with other parents. Nil if nothing is left of its changes.
  private func copy(_ commit: CommitObject, id: ObjectID, onto parents: [ObjectID]) throws -> ObjectID? {
    if parents == commit.parents { return id }
    switch parents.count {
    case 1: return try pick(commit, id: id, onto: parents[0])
    case 2: return try mergeAgain(commit, ours: parents[0], theirs: parents[1])
    default: throw GitError(operation: "Rebasing", message: "\(id.short) merges more than two branches.")
    }
  }

  private func pick(_ commit: CommitObject, id: ObjectID, onto parent: ObjectID) throws -> ObjectID? {
    let tree = try merge(MergeRequest(.pick, ours: parent, theirs: id))
    let isEmptyNow = try tree == objects.tree(of: parent)
    // A commit that was empty from the start was made so on purpose, and stays.
    if isEmptyNow, try !changesNothing(commit) { return nil }
    return try commit.write(tree: tree, parents: [parent], in: repository)
  }

  private func mergeAgain(_ commit: CommitObject, ours: ObjectID, theirs: ObjectID) throws -> ObjectID? {
    if try repository.isAncestor(theirs, of: ours) { return nil }
    let tree = try merge(MergeRequest(.merge, ours: ours, theirs: theirs))
    return try commit.write(tree: tree, parents: [ours, theirs], in: repository)
  }

  private func changesNothing(_ commit: CommitObject) throws -> Bool {
    try commit.tree == objects.tree(of: commit.parents.first)
  }
}
