import Platform

extension Repository {
  /// Something that git has started in this work tree and not finished.
  package enum Operation: String, Sendable {
    case merge, rebase, revert
    case cherryPick = "cherry-pick"
    case squash = "squash merge"
  }

  /// The files and folders in the git directory that show an operation, the most telling first.
  private static let markers: [(name: String, operation: Operation)] = [
    ("rebase-merge", .rebase), ("rebase-apply", .rebase), ("MERGE_HEAD", .merge), ("REVERT_HEAD", .revert),
    ("CHERRY_PICK_HEAD", .cherryPick), ("sequencer", .cherryPick),
  ]

  var operationMarkers: [FilePath] { Self.markers.map { gitDirectory.appending($0.name) } }

  package func operationInProgress() throws -> Operation? {
    let files = FileSystem()
    for marker in Self.markers where try files.exists(gitDirectory.appending(marker.name)) { return marker.operation }
    // Under reftable these two are refs and not files.
    if !keepsRefsInFiles {
      if try resolve("REVERT_HEAD") != nil { return .revert }
      if try resolve("CHERRY_PICK_HEAD") != nil { return .cherryPick }
    }
    // A squash that was discarded with `git restore` leaves its message behind, and nothing to commit or abort.
    guard try files.exists(gitDirectory / "SQUASH_MSG") else { return nil }
    return try attempt(["diff-index", "--cached", "--quiet", "HEAD", "--"]).succeeded ? nil : .squash
  }

  /// One move of a ref.
  package struct ReflogEntry: Sendable {
    /// Where it led.
    package let id: ObjectID
    /// What made it, such as `commit (amend): Fix the redirect`.
    package let message: String

    /// The message without the commit's subject.
    package var action: Substring { message.prefix { $0 != ":" } }
  }

  /// Where HEAD has been, latest first. Empty if git keeps no such log here.
  package func reflog(last count: Int) throws -> [ReflogEntry] {
    let arguments = ["log", "--walk-reflogs", "-\(count)", "--format=%H %gs"] + Self.plainLog + ["HEAD", "--"]
    return try attempt(arguments).output.split(separator: 0x0A).compactMap { bytes in
      let line = String(decoding: bytes.prefix(Self.longestReflogLine), as: UTF8.self)
      let hash = line.prefix { $0 != " " }
      return ObjectID(hash).map { ReflogEntry(id: $0, message: String(line.dropFirst(hash.count + 1))) }
    }
  }

  /// A commit's subject can have any length, and what is made of it has to fit on a command line.
  static let longestReflogLine = 1000

  /// Whether a tag or a remote-tracking branch has `commit`, so that replacing it would leave them behind.
  package func isPublished(_ commit: ObjectID) throws -> Bool {
    try !run(["for-each-ref", "--count=1", "--points-at=\(commit)", "refs/remotes", "refs/tags"]).output.isEmpty
  }

  /// The commits whose changes a merge or rebase under way is bringing in, as far as git lets a merge driver know.
  package func incomingCommits() throws -> [ObjectID] {
    let merged = environment.names.filter { $0.hasPrefix("GITHEAD_") }.map { $0.dropFirst("GITHEAD_".count) }
    let files = FileSystem()
    let recorded = try files.readText(gitDirectory / "MERGE_HEAD")?.split(separator: "\n") ?? []
    let lastStep = try files.readText(gitDirectory / "rebase-merge/done")?.split(separator: "\n").last
    return (merged + recorded + (lastStep?.split(separator: " ") ?? [])).compactMap { ObjectID($0) }
  }

  var keepsRefsInFiles: Bool { configuration["extensions.refStorage"] ?? "files" == "files" }

  /// Whether objects may be missing here and have to be fetched on demand.
  package var isPartial: Bool { configuration.remotes.contains { configuration["remote.\($0).promisor"] != nil } }

  package var isSparse: Bool { configuration.isOn("core.sparseCheckout") }

  /// Adds a pattern to this clone's own list of ignored files, unless it is there.
  package func exclude(_ pattern: String) throws {
    let files = FileSystem().with(sharing)
    let path = commonDirectory / "info/exclude"
    let old = try files.read(path.resolved) ?? []
    guard !old.split(separator: 0x0A).contains(where: { $0.elementsEqual(pattern.utf8) }) else { return }
    try files.createFolder(path.parent)
    try files.replace(path.resolved, with: old + (old.last ?? 0x0A == 0x0A ? "" : "\n").utf8 + (pattern + "\n").utf8)
  }
}
