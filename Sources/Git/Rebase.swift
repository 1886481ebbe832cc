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
    let bases = keepsMerges ? try [forkPoint, repository.mergeBase(of: head, and: onto)].compactMap(\.self) : []
    var copies = Dictionary(bases.map { ($0, onto) }) { first, _ in first }
    var tip = onto
    var rewrites: [Rewrite] = []
    for (id, isUpstreamAlready) in commits {
      let commit = try CommitObject(id, in: objects)
      let parents = keepsMerges && !commit.parents.isEmpty ? commit.parents.map { copies[$0] ?? $0 } : [tip]
      let copy = isUpstreamAlready ? nil : try copy(commit, id: id, onto: parents)
      if let copy, copy != id { rewrites.append(Rewrite(old: id, new: copy)) }
      tip = copy ?? parents[0]
      copies[id] = tip
    }
    return (tip, rewrites)
  }

  /// Parents first. A commit is upstream already if one there makes the same change.
  private func ownCommits(of head: ObjectID) throws -> [(id: ObjectID, isUpstreamAlready: Bool)] {
    var arguments = ["rev-list", "--reverse", "--topo-order", "--right-only", "--cherry-mark", "\(onto)...\(head)"]
    if !keepsMerges { arguments.append("--no-merges") }
    if let forkPoint { arguments.append("^\(forkPoint)") }
    return try repository.run(arguments + ["--"]).text.split(separator: "\n").compactMap { line in
      guard let id = ObjectID(line.dropFirst()) else { return nil }
      // Any two commits that change nothing count as the same change, and yet their messages matter.
      return (id, try line.first == "=" && !isEmpty(CommitObject(id, in: objects)))
    }
  }

  /// Nil if nothing is left of the commit's changes.
  private func copy(_ commit: CommitObject, id: ObjectID, onto parents: [ObjectID]) throws -> ObjectID? {
    if parents == commit.parents { return id }
    guard parents.count <= 2 else {
      throw GitError(operation: "Rebasing", message: "\(id.short) merges more than two branches.")
    }
    if parents.count == 2 {
      if try repository.isAncestor(parents[1], of: parents[0]) { return nil }
      let tree = try merge(MergeRequest(.merge, ours: parents[0], theirs: parents[1]))
      return try commit.write(tree: tree, parents: parents, in: repository)
    }
    let tree = try merge(MergeRequest(.pick, ours: parents[0], theirs: id))
    if try tree == CommitObject(parents[0], in: objects).tree, try !isEmpty(commit) { return nil }
    return try commit.write(tree: tree, parents: parents, in: repository)
  }

  private func isEmpty(_ commit: CommitObject) throws -> Bool {
    try commit.tree == commit.parents.first.map { try CommitObject($0, in: objects).tree } ?? objects.emptyTree()
  }
}
