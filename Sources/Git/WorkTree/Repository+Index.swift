import Platform

extension Repository {
  /// The regular files at or under these paths that the index holds.
  package func indexEntries(under paths: [String]) throws -> [IndexEntry] {
    let listing = try run(["ls-files", "-z", "-v", "--stage", "--"] + GitInput.literal(paths))
    return listing.fields.compactMap { IndexEntry(line: PathLine($0)) }
  }

  /// Which of `paths` git tracks: those in the index, and those in HEAD whose removal is only staged.
  package func tracked(among paths: [String]) throws -> Set<String> {
    guard !paths.isEmpty else { return [] }
    var arguments = ["ls-files", "-z"]
    if let head = try head() { arguments.append("--with-tree=\(head)") }
    let listed = try run(arguments + ["--"] + GitInput.literal(Self.scope(covering: paths))).fields
    return Set(listed).intersection(paths)
  }

  /// git compares every file with every path that it is given, and a command line holds only so many.
  private static let mostPathsToName = 100

  /// The paths themselves or, if they are many, their folders.
  private static func scope(covering paths: [String]) -> [String] {
    guard paths.count > mostPathsToName else { return paths }
    return Array(Set(paths.map { FilePath($0).parent.string }))
  }

  /// Changes whenever something is staged. Nil if there is no index yet.
  package func indexFingerprint() throws -> FileStatus.Fingerprint? {
    try FileSystem().status(of: indexPath)?.fingerprint
  }

  package func tracksAnything(under path: String) throws -> Bool {
    try !run(["ls-files", "-z", "--"] + GitInput.literal([path])).output.isEmpty
  }

  /// The paths under `folder` that are untracked, or differ from HEAD in the index or the work tree.
  package func uncommittedPaths(under folder: String) throws -> [String] { try uncommittedPaths(among: [folder]) }

  /// The same for several files and folders.
  package func uncommittedPaths(among paths: [String]) throws -> [String] {
    let arguments = ["--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"]
    // Before each path stand two letters for its status, and a space.
    return try run(arguments + ["--"] + GitInput.literal(paths)).fields.map { $0.utf8.dropFirst(3).utf8Text }
  }

  /// False if nothing is staged under a folder at the root.
  ///
  /// This is one process, where opening the repository takes two.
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

  /// The paths under `folder` whose files are not known to be as in a commit, or with nil as in the index.
  package func pathsThatMayDiffer(inWorkTreeFrom commit: ObjectID?, under folder: String) throws -> Set<String> {
    let comparison = commit.map { ["diff-index", $0.description] } ?? ["diff-files"]
    return Set(try run(comparison + ["--name-only", "-z", "--", folder]).fields)
  }

  /// The paths in conflict, anywhere in the work tree.
  package func unmergedPaths() throws -> Set<String> {
    Set(try run(["ls-files", "-z", "--unmerged"]).fields.map { PathLine($0).path })
  }

  /// Which of `paths` git converts by more than line ends on their way into the repository, as git-crypt does.
  package func filtered(among paths: [String]) throws -> Set<String> {
    guard !paths.isEmpty else { return [] }
    let fields = try run(["check-attr", "-z", "--stdin", "filter"], input: GitInput.fields(paths)).fields
    var filtered: Set<String> = []
    // Each answer is three fields: the path, the attribute and its value.
    for start in stride(from: 0, to: fields.count - 2, by: 3) {
      let value = fields[start + 2]
      if value != "unspecified", value != "unset" { filtered.insert(fields[start]) }
    }
    return filtered
  }

  /// Points index entries at other blobs, keeping their modes and flags. The work tree is not touched.
  package func replace(_ entries: [(entry: IndexEntry, blob: ObjectID)]) throws {
    guard !entries.isEmpty else { return }
    let info = entries.map { entry, blob in GitInput.indexInfo(mode: entry.file.mode, id: blob, path: entry.file.path) }
    try run(["update-index", "-z", "--index-info"], input: GitInput.fields(info))

    let replaced = entries.map(\.entry)
    try setFlag("--skip-worktree", on: replaced.filter(\.skipsWorkTree))
    try setFlag("--assume-unchanged", on: replaced.filter(\.isAssumedUnchanged))

    // New entries have no file status, so plumbing would call them modified until the next `git status`.
    let pathspecs = GitInput.literal(replaced.map(\.file.path))
    _ = try attempt(
      ["add", "--refresh", "--pathspec-from-file=-", "--pathspec-file-nul"], input: GitInput.fields(pathspecs))
  }

  /// Stages what the work tree has at `paths`, deletions included.
  package func stage(_ paths: [String]) throws {
    guard !paths.isEmpty else { return }
    try run(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], input: GitInput.fields(paths))
  }

  private func setFlag(_ flag: String, on entries: [IndexEntry]) throws {
    guard !entries.isEmpty else { return }
    try run(["update-index", flag, "-z", "--stdin"], input: GitInput.fields(entries.map(\.file.path)))
  }
}
