import Platform

/// A file in the index.
package struct IndexEntry: Equatable, Sendable {
  /// Which version an entry is. A path in conflict has up to three, and no merged one.
  package enum Stage: Int, Sendable {
    case merged, base, ours, theirs
  }

  package let file: TrackedFile
  package let stage: Stage
  let skipsWorkTree: Bool
  let isAssumedUnchanged: Bool

  /// Whether git has been told not to look at the file.
  var isMarked: Bool { skipsWorkTree || isAssumedUnchanged }

  /// Reads a line of `ls-files -v --stage`. Nil if it is not for a regular file.
  init?(line: String) {
    let (words, path) = Repository.columns(of: line)
    guard words.count == 4, let file = TrackedFile(path: path, mode: words[1], blob: words[2]),
      let stage = Int(words[3]).flatMap(Stage.init)
    else { return nil }
    self.file = file
    self.stage = stage
    skipsWorkTree = words[0].uppercased() == "S"
    isAssumedUnchanged = words[0].allSatisfy(\.isLowercase)
  }
}

extension Repository {
  /// The regular files at or under these paths that the index holds.
  package func indexEntries(under paths: [String]) throws -> [IndexEntry] {
    try run(["ls-files", "-z", "-v", "--stage", "--"] + Self.literal(paths)).fields.compactMap(IndexEntry.init(line:))
  }

  /// Which of `paths` git tracks: those in the index, and those in HEAD whose removal is only staged.
  package func tracked(among paths: [String]) throws -> Set<String> {
    guard !paths.isEmpty else { return [] }
    let scope = paths.count > 100 ? Array(Set(paths.map { FilePath($0).parent.string })) : paths
    let head = try head().map { ["--with-tree=\($0)"] } ?? []
    return Set(try run(["ls-files", "-z"] + head + ["--"] + Self.literal(scope)).fields).intersection(paths)
  }

  /// Changes whenever something is staged. Nil if there is no index yet.
  package func indexFingerprint() throws -> FileStatus.Fingerprint? {
    try FileSystem().status(of: indexPath)?.fingerprint
  }

  package func tracksAnything(under path: String) throws -> Bool {
    try !run(["ls-files", "-z", "--"] + Self.literal([path])).output.isEmpty
  }

  /// The paths under `folder` that are untracked, or differ from HEAD in the index or the work tree.
  package func uncommittedPaths(under folder: String) throws -> [String] {
    try run(
      ["--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", folder]
    ).fields.map { String(decoding: $0.utf8.dropFirst(3), as: UTF8.self) }
  }

  /// False if nothing is staged under a folder at the root. This is one process, where opening the repository takes two.
  package static func mayHaveStaged(_ folder: String, in directory: FilePath, environment: Environment) throws -> Bool {
    let arguments = [
      "git", "-C", directory.string, "diff", "--cached", "--name-only", "--no-renames", "--no-relative", "--",
      ":/" + folder,
    ]
    let result = try Subprocess(arguments, environment: withoutPathspecStyles(environment)).run()
    return !result.succeeded || !result.output.isEmpty
  }

  /// The paths under `folder` that the index adds or changes.
  package func stagedPaths(under folder: String) throws -> [String] {
    try run(["diff", "--cached", "--name-only", "-z", "--no-renames", "--diff-filter=AMT", "--", folder]).fields
  }

  /// The paths under `folder` that the index deletes.
  package func stagedDeletions(under folder: String) throws -> [String] {
    try run(["diff", "--cached", "--name-only", "-z", "--no-renames", "--diff-filter=D", "--", folder]).fields
  }

  /// The paths in conflict, anywhere in the work tree.
  package func unmergedPaths() throws -> Set<String> {
    Set(try run(["ls-files", "-z", "--unmerged"]).fields.map { Self.columns(of: $0).path })
  }

  /// Which of `paths` git converts by more than line ends on their way into the repository, as git-crypt does.
  package func filtered(among paths: [String]) throws -> Set<String> {
    guard !paths.isEmpty else { return [] }
    let fields = try run(["check-attr", "-z", "--stdin", "filter"], input: Self.list(paths)).fields
    return Set(
      stride(from: 0, to: fields.count - 2, by: 3).filter { !["unspecified", "unset"].contains(fields[$0 + 2]) }
        .map { fields[$0] })
  }

  /// Points index entries at other blobs, keeping their modes and flags. The work tree is not touched.
  package func replace(_ entries: [(entry: IndexEntry, blob: ObjectID)]) throws {
    guard !entries.isEmpty else { return }
    let lines = entries.map { "\($0.entry.file.mode) \($0.blob)\t\($0.entry.file.path)" }
    try run(["update-index", "-z", "--index-info"], input: Self.list(lines))
    for (flag, isSet) in [("--skip-worktree", \IndexEntry.skipsWorkTree), ("--assume-unchanged", \.isAssumedUnchanged)]
    {
      let paths = entries.map(\.entry).filter { $0[keyPath: isSet] }.map(\.file.path)
      if !paths.isEmpty { try run(["update-index", flag, "-z", "--stdin"], input: Self.list(paths)) }
    }
    // New entries have no file status, so plumbing would call them modified until the next `git status`.
    _ = try attempt(["add", "--refresh"] + Self.pathsFromInput, input: Self.pathspecs(entries.map(\.entry.file.path)))
  }

  /// Stages what the work tree has at `paths`, deletions included.
  package func stage(_ paths: [String]) throws {
    guard !paths.isEmpty else { return }
    try run(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], input: Self.list(paths))
  }

  private static let pathsFromInput = ["--pathspec-from-file=-", "--pathspec-file-nul"]
  private static func pathspecs(_ paths: [String]) -> [UInt8] { list(literal(paths)) }
  static func list(_ items: [String]) -> [UInt8] { items.flatMap { $0.utf8 + [0] } }
}
