import Platform

/// A commit of some files that is now on the branch.
package struct PartialCommit: Sendable {
  package let position: HeadPosition
  /// The paths that it changes. Empty if all were as committed already, so that no commit was made.
  package let paths: [String]
}

extension Repository {
  /// Commits what the work tree has at `paths`, which lie under `folder`, and nothing else.
  ///
  /// The commit is made off to the side, where the user's hooks see it as under `git commit --only`. What is staged
  /// elsewhere stays staged. Throws `Overtaken` if HEAD leaves `position` or one of the files changes meanwhile. After
  /// any failure the branch and the index are as they were.
  package func commit(only paths: [String], under folder: String, message: String, at position: HeadPosition) throws
    -> PartialCommit
  {
    guard !paths.isEmpty else { return PartialCommit(position: position, paths: []) }
    let objects = openObjects()
    let base = try position.commit.map { try CommitObject($0, in: objects).tree } ?? objects.emptyTree()
    let chosen = Set(paths)
    func changes(in draft: Repository) throws -> [String: TreeEntry?] {
      let staged = try draft.stagedChanges(from: base, under: folder).filter { chosen.contains($0.path) }
      return Dictionary(staged.map { ($0.path, $0.new) }) { first, _ in first }
    }

    var inWorkTree: [String: TreeEntry?] = [:]
    var approved: [String: TreeEntry?] = [:]
    var new = position.commit
    try withScratchFolder { scratch in
      let draft = try IndexDraft(of: self, in: scratch).repository
      try draft.run(["read-tree", "--reset", "-i", "--no-recurse-submodules", base.description])
      try draft.stage(paths)
      inWorkTree = try changes(in: draft)
      guard !inWorkTree.isEmpty else { return }
      try requireUndisturbed(at: position)
      try draft.ask(.preCommit)
      // A hook may reformat these files. Any others that it stages are not part of this commit.
      approved = try changes(in: draft)
      guard !approved.isEmpty else { return }
      new = try writeCommit(
        tree: objects.tree(base, applying: approved), parents: position.commit.map { [$0] } ?? [],
        message: draft.messageAfterHooks(message, source: "message"), signs: signsCommits)
    }
    guard let new else { return PartialCommit(position: position, paths: []) }

    let moved = try moveHead(from: position, to: new, as: .commit, reason: "commit: \(message)") { draft in
      if let path = try draft.unmergedPaths().intersection(chosen).min() {
        throw GitError(operation: "Committing", message: "\(path) is in conflict.")
      }
      try draft.stage(paths)
      // Had a stash taken the files away meanwhile, they would now look like an edit that reverts the commit.
      guard try [approved, inWorkTree].contains(changes(in: draft)) else { throw Overtaken() }
    }
    if moved != position {
      try maintain()
      try tell(.postCommit)
    }
    return PartialCommit(position: moved, paths: approved.keys.sorted())
  }

  /// Lets git pack loose objects if they are many, as `git commit` does. That is housekeeping, and may fail.
  private func maintain() throws {
    guard configuration["maintenance.auto"].flatMap(Configuration.boolean) != false else { return }
    _ = try attempt(["maintenance", "run", "--auto", "--quiet"])
  }
}
