/// What one commit did to one file.
package struct FileChange: Sendable {
  package let path: String
  /// Nil where there was or is no such file.
  package let old: ObjectID?
  package let new: ObjectID?
}

extension Repository {
  /// The commits that `selection` picks and that change `paths`, newest first. A merge lists no change.
  package func changes(_ selection: [String], to paths: [String]) throws -> [(commit: LogEntry, files: [FileChange])] {
    try log(["--raw", "--no-abbrev", "--root"] + selection, touching: paths).map { commit in
      // ":<old mode> <new mode> <old blob> <new blob> <letter>", then the path.
      let files = stride(from: 1, to: commit.paths.count, by: 2).compactMap { index -> FileChange? in
        let words = commit.paths[index - 1].split(separator: " ")
        return words.count == 5
          ? FileChange(path: commit.paths[index], old: ObjectID(words[2]), new: ObjectID(words[3])) : nil
      }
      return (commit, files)
    }
  }
}
