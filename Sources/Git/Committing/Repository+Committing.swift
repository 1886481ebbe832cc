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
    let selection = try CommitSelection(paths, under: folder, at: position, in: self)
    let prepared = try withScratchFolder { scratch in
      try prepareCommit(of: selection, message: message, at: position, in: IndexDraft(of: self, in: scratch).repository)
    }
    // Even with nothing to commit, the real index is brought in line with the files.
    guard let new = prepared.commit ?? position.commit else { return PartialCommit(position: position, paths: []) }

    let moved = try moveHead(from: position, to: new, as: .commit, reason: "commit: \(message)") { draft in
      try stageAgain(selection, expecting: prepared, in: draft)
    }
    if moved != position {
      try maintain()
      try notify(.postCommit)
    }
    return PartialCommit(position: moved, paths: prepared.approved.keys.sorted())
  }

  /// Stages the selection alone in `draft`, runs the hooks that come before a commit, and writes the commit.
  private func prepareCommit(
    of selection: CommitSelection, message: String, at position: HeadPosition, in draft: Repository
  ) throws -> PreparedCommit {
    var prepared = PreparedCommit()
    try draft.run(["read-tree", "--reset", "-i", "--no-recurse-submodules", selection.baseTree.description])
    try draft.stage(selection.paths)
    prepared.beforeHook = try selection.changes(stagedIn: draft)
    guard !prepared.beforeHook.isEmpty else { return prepared }

    try requireUndisturbed(at: position)
    try draft.requireApproval(of: .preCommit)
    // A hook may reformat these files. Any others that it stages are not part of this commit.
    prepared.approved = try selection.changes(stagedIn: draft)
    guard !prepared.approved.isEmpty else { return prepared }

    let tree = try selection.objects.tree(selection.baseTree, applying: prepared.approved)
    let finalMessage = try draft.messageAfterHooks(message, source: .message)
    var parents: [ObjectID] = []
    if let parent = position.commit { parents.append(parent) }
    prepared.commit = try writeCommit(tree: tree, parents: parents, message: finalMessage, signs: signsCommits)
    return prepared
  }

  /// Stages the selection in the draft that is to become the real index. Throws if its files have changed meanwhile.
  private func stageAgain(_ selection: CommitSelection, expecting prepared: PreparedCommit, in draft: Repository) throws
  {
    if let path = try draft.unmergedPaths().intersection(selection.paths).min() {
      throw GitError(operation: "Committing", message: "\(path) is in conflict.")
    }
    try draft.stage(selection.paths)
    let staged = try selection.changes(stagedIn: draft)
    // Had a stash taken the files away meanwhile, they would now look like an edit that reverts the commit.
    guard staged == prepared.approved || staged == prepared.beforeHook else { throw Overtaken() }
  }

  /// Lets git pack loose objects if they are many, as `git commit` does. That is housekeeping, and may fail.
  private func maintain() throws {
    if configuration.boolean(of: "maintenance.auto") == false { return }
    _ = try attempt(["maintenance", "run", "--auto", "--quiet"])
  }
}

/// For each path that changes, its new entry, or nil if it is deleted.
private typealias PathChanges = [String: TreeEntry?]

/// The paths that a commit may change, and the tree that it starts from.
private struct CommitSelection {
  let paths: [String]
  let objects: any ObjectStore
  let baseTree: ObjectID
  private let folder: String

  init(_ paths: [String], under folder: String, at position: HeadPosition, in repository: Repository) throws {
    self.paths = paths
    self.folder = folder
    objects = repository.openObjects()
    baseTree = try objects.tree(of: position.commit)
  }

  /// How a draft of the index differs from the base tree at these paths.
  func changes(stagedIn draft: Repository) throws -> PathChanges {
    let chosen = Set(paths)
    let staged = try draft.stagedChanges(from: baseTree, under: folder).filter { chosen.contains($0.path) }
    return Dictionary(staged.map { ($0.path, $0.new) }, uniquingKeysWith: { first, _ in first })
  }
}

/// A commit that is written, and on no branch yet.
private struct PreparedCommit {
  /// What the work tree had before the pre-commit hook ran.
  var beforeHook: PathChanges = [:]
  /// What was staged after it. This is what the commit changes.
  var approved: PathChanges = [:]
  /// Nil if there was nothing to commit.
  var commit: ObjectID?
}
