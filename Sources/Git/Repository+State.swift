import Platform

extension Repository {
  /// Something that git has started in this work tree and not finished.
  package enum Operation: String, Sendable {
    case merge, rebase, revert
    case cherryPick = "cherry-pick"
    case squash = "squash merge"
  }

  package func operationInProgress() throws -> Operation? {
    let files = FileSystem()
    let has = { (name: String) throws in try files.exists(gitDirectory.appending(name)) }
    if try has("rebase-merge") || has("rebase-apply") { return .rebase }
    if try has("MERGE_HEAD") { return .merge }
    if try has("SQUASH_MSG") { return .squash }
    // Under reftable these two are refs and not files.
    let usesFiles = configuration["extensions.refStorage"] ?? "files" == "files"
    let hasRef = { (name: String) throws in try usesFiles ? has(name) : resolve(name) != nil }
    if try hasRef("REVERT_HEAD") { return .revert }
    return try hasRef("CHERRY_PICK_HEAD") || has("sequencer") ? .cherryPick : nil
  }

  /// The commit that HEAD is at. Nil if its branch has none yet.
  package func head() throws -> ObjectID? {
    let head = Self.line(in: gitDirectory / "HEAD") ?? ""
    let branch = head.hasPrefix("ref: refs/heads/") ? looseTarget(of: String(head.dropFirst("ref: ".count))) : nil
    return try branch ?? ObjectID(head) ?? resolve("HEAD")
  }

  /// Where a ref that all work trees share points. Nil if there is no such ref.
  package func target(of ref: String) throws -> ObjectID? { try looseTarget(of: ref) ?? resolve(ref) }

  /// A loose ref is the truth wherever there is one, and reading it saves a process. Anything else is left to git.
  private func looseTarget(of ref: String) -> ObjectID? {
    Self.line(in: commonDirectory.appending(ref)).flatMap { ObjectID($0) }
  }

  private static func line(in file: FilePath) -> String? {
    (try? FileSystem().readText(file)).map { String($0.dropLast()) }
  }

  /// The branch that HEAD is on, even if it has no commit yet. Nil if HEAD is detached.
  package func currentBranch() throws -> String? {
    let result = try attempt(["symbolic-ref", "--quiet", "HEAD"])
    return result.succeeded ? String(result.line.trimmingPrefix("refs/heads/")) : nil
  }

  /// Where HEAD has been, latest first, with what put it there, such as `commit (amend): …`.
  package func reflog(last count: Int) throws -> [(id: ObjectID, action: String)] {
    try attempt(["log", "--walk-reflogs", "-\(count)", "--no-show-signature", "--format=%H %gs", "HEAD", "--"]).text
      .split(separator: "\n").compactMap { line in
        let hash = line.prefix { $0 != " " }
        return ObjectID(hash).map { ($0, String(line.dropFirst(hash.count + 1))) }
      }
  }

  /// Whether a tag or a remote-tracking branch points at `commit`, so that replacing it would leave them behind.
  package func isPublished(_ commit: ObjectID) throws -> Bool {
    try !run(["for-each-ref", "--count=1", "--points-at=\(commit)", "refs/remotes", "refs/tags"]).output.isEmpty
  }

  /// Moves HEAD, or the branch that it is on, unless something else has moved it from `old`.
  package func moveHead(from old: ObjectID, to new: ObjectID, reason: String) throws {
    try run(["update-ref", "-m", reason, "HEAD", new.description, old.description])
  }

  /// Carries notes over from an amended commit, as the user's `notes.rewriteRef` asks.
  package func copyNotes(from amended: ObjectID, to new: ObjectID) throws {
    guard configuration["notes.rewriteRef"] ?? environment["GIT_NOTES_REWRITE_REF"] != nil else { return }
    try run(["notes", "copy", "--for-rewrite=amend"], input: Array("\(amended) \(new)\n".utf8))
  }

  /// The commits whose changes a merge or rebase under way is bringing in, as far as git lets a merge driver know.
  package func incomingCommits() throws -> [ObjectID] {
    let merged = environment.names.filter { $0.hasPrefix("GITHEAD_") }.map { $0.dropFirst("GITHEAD_".count) }
    let files = FileSystem()
    let recorded = try files.readText(gitDirectory / "MERGE_HEAD")?.split(separator: "\n") ?? []
    let lastStep = try files.readText(gitDirectory / "rebase-merge/done")?.split(separator: "\n").last
    return (merged + recorded + (lastStep?.split(separator: " ") ?? [])).compactMap { ObjectID($0) }
  }

  /// The folder that git runs hooks from.
  package func hooksFolder() throws -> FilePath {
    guard configuration["core.hooksPath"] != nil else { return commonDirectory / "hooks" }
    return root.appending(try run(["rev-parse", "--git-path", "hooks"]).line)
  }

  /// Whether objects may be missing here and have to be fetched on demand.
  package var isPartial: Bool { configuration.remotes.contains { configuration["remote.\($0).promisor"] != nil } }

  package var isSparse: Bool { configuration["core.sparseCheckout"].flatMap(Configuration.boolean) == true }

  /// Adds a pattern to this clone's own list of ignored files, unless it is there.
  package func exclude(_ pattern: String) throws {
    let (files, path) = (FileSystem(), commonDirectory / "info/exclude")
    let old = try files.read(path.resolved) ?? []
    guard !old.split(separator: 0x0A).contains(where: { $0.elementsEqual(pattern.utf8) }) else { return }
    try files.createFolder(path.parent)
    try files.replace(path.resolved, with: old + (old.last ?? 0x0A == 0x0A ? "" : "\n").utf8 + (pattern + "\n").utf8)
  }
}
