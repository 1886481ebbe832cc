/// What differs at one path between two trees, or a tree and the index.
package struct FileChange: Sendable {
  package let path: String
  /// Nil where there was or is no such file.
  package let old: TreeEntry?
  package let new: TreeEntry?

  /// Reads git's raw format, in which ":<old mode> <new mode> <old id> <new id> <letter>" comes before each path.
  ///
  /// A merge has a colon, a mode and an id for each parent. The first parent's count as the old ones.
  static func all(in fields: [String]) -> [FileChange] {
    stride(from: 1, to: fields.count, by: 2).compactMap { index in
      let line = fields[index - 1].utf8
      let parentCount = line.prefix { $0 == UInt8(ascii: ":") }.count
      let words = line.dropFirst(parentCount).split(separator: .space).map(Substring.init)
      let sides = parentCount + 1
      guard parentCount > 0, words.count == 2 * sides + 1 else { return nil }
      let old = TreeEntry(mode: words[0], hash: words[sides])
      let new = TreeEntry(mode: words[sides - 1], hash: words[2 * sides - 1])
      return FileChange(path: fields[index], old: old, new: new)
    }
  }
}

extension Repository {
  /// The commits that `selection` picks and that change `paths`, newest first. A merge lists no change.
  package func changes(_ selection: [String], to paths: [String]) throws -> [(commit: LogEntry, files: [FileChange])] {
    try log(["--raw", "--no-abbrev", "--root"] + selection, touching: paths).map { commit in
      (commit, FileChange.all(in: commit.paths))
    }
  }

  /// Everything that differs between two commits or trees.
  package func changes(from old: ObjectID, to new: ObjectID) throws -> [FileChange] {
    let arguments = ["diff-tree", "-r"] + Self.rawChanges + [old.description, new.description]
    return FileChange.all(in: try run(arguments).fields)
  }

  /// What the index changes under `folder`, measured from a commit or a tree.
  func stagedChanges(from base: ObjectID, under folder: String) throws -> [FileChange] {
    let arguments = ["diff-index", "--cached"] + Self.rawChanges + [base.description, "--", folder]
    return FileChange.all(in: try run(arguments).fields)
  }

  static let rawChanges = ["--raw", "-z", "--no-abbrev", "--no-renames", "--ignore-submodules=none"]
}
