import Platform

/// Making commits and trees that hold one folder of a repository and nothing else.
extension Repository {
  /// The history of a folder up to a commit, parents first. Each commit's parents are its nearest ones in that history.
  package func history(of folder: String, upTo head: ObjectID) throws -> [(id: ObjectID, parents: [ObjectID])] {
    let options = ["--parents", "--topo-order", "--reverse", "--simplify-merges"]
    return try run(["rev-list"] + options + [head.description, "--", folder]).lines.compactMap { line in
      let ids = line.split(separator: " ").compactMap { ObjectID($0) }
      return ids.first.map { (id: $0, parents: Array(ids.dropFirst())) }
    }
  }

  /// Writes a tree of these files as the work tree has them, ignored or not. The index is not touched.
  package func writeTree(ofFiles paths: [String]) throws -> ObjectID {
    try withScratchFolder { scratch in
      var draft = self
      draft.environment["GIT_INDEX_FILE"] = (scratch / "index").string
      draft.runsHooks = false
      try draft.stage(paths)
      guard let tree = ObjectID(try draft.run(["write-tree"]).line) else {
        throw GitError(operation: "git write-tree", message: "It printed no hash.")
      }
      return tree
    }
  }

  /// The names at the root of a commit.
  package func topLevelNames(in commit: ObjectID) throws -> [String] {
    try run(["ls-tree", "-z", "--name-only", commit.description]).fields
  }

  /// Writes a commit by the user, signed if their settings say so. No ref moves and no hook runs.
  package func writeCommit(tree: ObjectID, parents: [ObjectID], message: String) throws -> ObjectID {
    try writeCommit(tree: tree, parents: parents, message: GitInput.lines([message]), signs: signsCommits)
  }
}

extension ObjectStore {
  /// Writes a tree whose only entry is a folder.
  package func tree(holding folder: ObjectID, named name: String) throws -> ObjectID {
    try tree(emptyTree(), applying: [name: TreeEntry(mode: TreeEntry.folderMode, id: folder)])
  }
}
