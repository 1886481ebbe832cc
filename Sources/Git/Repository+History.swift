import Platform
import UnicodeText

/// What the log says of a commit.
package struct LogEntry: Equatable, Sendable {
  package let id: ObjectID
  package let parents: [ObjectID]
  package let author: String
  /// Seconds since 1970.
  package let authorDate: Int64
  package let message: String
  /// The files that the commit changed, if they were asked for.
  package let paths: [String]

  static let separator: [UInt8] = [0, 1]

  static func records(in log: [UInt8]) -> [ArraySlice<UInt8>] {
    var starts: [Int] = []
    log.withUnsafeBytes { log in
      while let found = log.offset(of: separator, from: starts.last ?? 0) { starts.append(found + separator.count) }
    }
    return zip(starts, starts.dropFirst().map { $0 - separator.count } + [log.count]).map { log[$0..<$1] }
  }

  init?(record: ArraySlice<UInt8>) {
    let parts = record.split(separator: 0)
    let lines = (parts.first ?? []).split(separator: 0x0A, maxSplits: 4, omittingEmptySubsequences: false).map {
      String(decoding: $0, as: UTF8.self)
    }
    guard lines.count == 5, let id = ObjectID(lines[0]) else { return nil }
    (self.id, parents, author, authorDate, message) = (
      id, lines[1].split(separator: " ").compactMap { ObjectID($0) }, lines[3], Int64(lines[2]) ?? 0, lines[4]
    )
    paths = parts.dropFirst().map { String(decoding: $0.drop { $0 == 0x0A }, as: UTF8.self) }
  }
}

/// A regular file in a tree or in the index.
package struct TrackedFile: Hashable, Sendable {
  package let path: String
  package let mode: String
  package let blob: ObjectID

  /// Nil for a symbolic link, a submodule or an absent side of a diff.
  init?(path: some StringProtocol, mode: some StringProtocol, blob: some StringProtocol) {
    guard mode.hasPrefix("100"), let blob = ObjectID(blob) else { return nil }
    self.init(path: String(path), mode: String(mode), blob: blob)
  }

  package init(path: String, mode: String, blob: ObjectID) {
    self.path = path
    self.mode = mode
    self.blob = blob
  }
}

extension Repository {
  /// The commits that `selection` (revisions and options of `git log`) picks, newest first.
  ///
  /// Revisions that do not exist, such as an unborn HEAD, select nothing.
  package func log(_ selection: [String], touching paths: [String] = [], listingPaths: Bool = false) throws
    -> [LogEntry]
  {
    let output = try rawLog((listingPaths ? ["--name-only", "--root"] : []) + selection, touching: paths)
    return LogEntry.records(in: output).compactMap(LogEntry.init(record:))
  }

  /// The same, as records that each start with `LogEntry.separator`.
  func rawLog(_ selection: [String], touching paths: [String] = []) throws -> [UInt8] {
    return try run(
      ["log", "-z", "--format=%x00%x01%H%n%P%n%at%n%an%n%B", "--ignore-missing"] + Self.plainLog + selection + ["--"]
        + Self.literal(paths)
    ).output
  }

  /// The user's settings must not change what `git log` prints.
  static let plainLog = [
    "--no-show-signature", "--no-color", "--no-notes", "--no-renames", "--no-follow", "--encoding=UTF-8",
  ]

  /// The commits in `range` whose message has one of `words`, in any case.
  package func log(mentioning words: [String], in range: String) throws -> [LogEntry] {
    try log([range, "--date-order", "--regexp-ignore-case", "--fixed-strings"] + words.map { "--grep=" + $0 })
  }

  /// The files under `folder` in a revision.
  package func files(under folder: String, at revision: ObjectID) throws -> [TrackedFile] {
    try run(["ls-tree", "-r", "-z", revision.description, "--", folder]).fields.compactMap { line in
      let (words, path) = Self.columns(of: line)
      return words.count == 3 ? TrackedFile(path: path, mode: words[0], blob: words[2]) : nil
    }
  }

  /// The files under `folder` that `commit` adds or changes. For a merge, those that differ from every parent.
  package func files(under folder: String, changedBy commit: ObjectID) throws -> [String] {
    try run(
      ["diff-tree", "-r", "-c", "-z", "--root", "--no-commit-id", "--no-renames", "--name-only"]
        + [commit.description, "--", folder]
    ).fields
  }

  /// The paths that differ between two commits. A nil one has no files.
  package func paths(differingBetween old: ObjectID?, and new: ObjectID, under folder: String) throws -> [String] {
    guard let old else { return try files(under: folder, at: new).map(\.path) }
    let arguments = ["diff-tree", "-r", "-z", "--no-renames", "--name-only", old.description, new.description]
    return try run(arguments + ["--", folder]).fields
  }

  /// The latest commit that two share. Nil if their histories are unrelated.
  package func mergeBase(of commit: ObjectID, and other: ObjectID) throws -> ObjectID? {
    ObjectID(try attempt(["merge-base", commit.description, other.description]).line)
  }

  package func isAncestor(_ commit: ObjectID, of other: ObjectID) throws -> Bool {
    try attempt(["merge-base", "--is-ancestor", commit.description, other.description]).succeeded
  }

  /// Splits a line of `ls-tree` or `ls-files --stage` into the words before its tab and the path after it.
  static func columns(of line: String) -> (words: [Substring], path: String) {
    let head = line.utf8.prefix { $0 != 0x09 }
    return (
      String(decoding: head, as: UTF8.self).split(separator: " "),
      String(decoding: line.utf8.dropFirst(head.count + 1), as: UTF8.self)
    )
  }
}
