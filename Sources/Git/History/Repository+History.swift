import Platform

extension Repository {
  /// The commits that `selection` (revisions and options of `git log`) picks, newest first.
  ///
  /// Revisions that do not exist, such as an unborn HEAD, select nothing.
  package func log(_ selection: [String], touching paths: [String] = [], listingPaths: Bool = false) throws
    -> [LogEntry]
  {
    let options = listingPaths ? ["--name-only", "--root"] : []
    let output = try rawLog(options + selection, touching: paths)
    return LogEntry.records(in: output).compactMap(LogEntry.init(record:))
  }

  /// The same, as records that each start with `LogEntry.separator`.
  func rawLog(_ selection: [String], touching paths: [String] = [], input: [UInt8]? = nil) throws -> [UInt8] {
    var arguments = ["log", "-z", "--format=" + LogEntry.format, "--ignore-missing"] + Self.plainLog
    arguments += selection
    arguments += ["--"] + GitInput.literal(paths)
    return try run(arguments, input: input).output
  }

  /// The options that keep the user's settings from changing what `git log` prints.
  static let plainLog = [
    "--no-show-signature", "--no-color", "--no-notes", "--no-renames", "--no-follow", "--encoding=UTF-8",
  ]

  /// The commits in `range` whose message has one of `words`, in any case.
  package func log(mentioning words: [String], in range: String) throws -> [LogEntry] {
    try log([range, "--date-order", "--regexp-ignore-case", "--fixed-strings"] + words.map { "--grep=" + $0 })
  }

  /// The regular files under `folder` in a revision.
  package func files(under folder: String, at revision: ObjectID) throws -> [TrackedFile] {
    let regular = try entries(under: folder, at: revision).filter(\.entry.isRegularFile)
    return regular.map { TrackedFile(path: $0.path, mode: $0.entry.mode, blob: $0.entry.id) }
  }

  /// The files, links and submodules under `folder` in a revision.
  package func entries(under folder: String, at revision: ObjectID) throws -> [(path: String, entry: TreeEntry)] {
    let listing = try run(["ls-tree", "-r", "-z", revision.description, "--", folder])
    return listing.fields.compactMap { field in
      // The words are "<mode> <kind> <hash>".
      let line = PathLine(field)
      guard line.words.count == 3, let entry = TreeEntry(mode: line.words[0], hash: line.words[2]) else { return nil }
      return (line.path, entry)
    }
  }

  /// The files under `folder` that `commit` adds or changes. For a merge, those that differ from every parent.
  package func files(under folder: String, changedBy commit: ObjectID) throws -> [String] {
    let arguments = ["diff-tree", "-r", "-c", "-z", "--root", "--no-commit-id", "--no-renames", "--name-only"]
    return try run(arguments + [commit.description, "--", folder]).fields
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

  /// Every latest commit that these share.
  package func mergeBases(of commits: [ObjectID]) throws -> [ObjectID] {
    try attempt(["merge-base", "--all"] + commits.map(\.description)).objectIDs
  }

  /// A latest commit that all of these have. Nil if there is none.
  package func commonAncestor(of commits: [ObjectID]) throws -> ObjectID? {
    guard commits.count > 1 else { return commits.first }
    return try attempt(["merge-base", "--octopus"] + commits.map(\.description)).objectIDs.first
  }

  /// Those of these commits that are in the history of no other, in the same order. Missing ones are left out.
  package func independentTips(among commits: [ObjectID]) throws -> [ObjectID] {
    let present = try self.commits(presentAmong: commits)
    guard present.count > 1 else { return Array(present) }
    let independent = try run(["merge-base", "--independent"] + present.map(\.description)).objectIDs
    return commits.filter(independent.contains)
  }

  /// Where a branch was at some time, going by when its commits and merges were made. Nil if it had no commit yet.
  package func tip(of branch: ObjectID, atSeconds seconds: Int64) throws -> ObjectID? {
    try run(["rev-list", "-1", "--first-parent", "--before=@\(seconds) +0000", branch.description, "--"]).objectIDs
      .first
  }

  /// When a branch got one of its commits, in seconds since 1970: that is when the merge was made, if there was one.
  package func arrival(of commit: ObjectID, on branch: ObjectID) throws -> Int64? {
    let range = "\(commit)..\(branch)"
    let descendants = Set(try run(["rev-list", "--ancestry-path", range, "--"]).objectIDs)
    let mainLine = try run(["rev-list", "--first-parent", range, "--"]).objectIDs
    var first = commit
    if let merge = mainLine.last(where: descendants.contains), try resolve("\(merge)^") != commit { first = merge }
    return try commitDates(of: [first])[first]
  }

  package func isAncestor(_ commit: ObjectID, of other: ObjectID) throws -> Bool {
    try attempt(["merge-base", "--is-ancestor", commit.description, other.description]).succeeded
  }
}
