import Platform
import UnicodeText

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
    let isNothingStaged = try attempt(["diff-index", "--cached", "--quiet", "HEAD", "--"]).succeeded
    return isNothingStaged ? nil : .squash
  }

  /// The commit that a rebase under way started from, and the one that it replays onto. Nil if there is no rebase.
  package func rebaseInProgress() throws -> (from: ObjectID, onto: ObjectID)? {
    func commit(in name: String) throws -> ObjectID? {
      try FileSystem().readText((gitDirectory / "rebase-merge").appending(name)).flatMap { ObjectID($0.trimmed) }
    }
    guard let onto = try commit(in: "onto"), let start = try commit(in: "orig-head") else { return nil }
    return (start, onto)
  }

  /// Whether a tag or a remote-tracking branch has `commit`, so that replacing it would leave them behind.
  package func isPublished(_ commit: ObjectID) throws -> Bool {
    try !run(["for-each-ref", "--count=1", "--points-at=\(commit)", "refs/remotes", "refs/tags"]).output.isEmpty
  }

  /// The commits whose changes a merge or rebase under way is bringing in, as far as git lets a merge driver know.
  package func incomingCommits() throws -> [ObjectID] {
    // A merge names each commit in a variable, as `GITHEAD_<hash>`.
    let prefix = "GITHEAD_"
    var words = environment.names.filter { $0.hasPrefix(prefix) }.map { $0.dropFirst(prefix.count) }
    let files = FileSystem()
    if let mergeHeads = try files.readText(gitDirectory / "MERGE_HEAD") { words += mergeHeads.split(separator: "\n") }
    // A rebase lists its steps so far, each as the likes of "pick <hash> <subject>".
    let rebaseSteps = try files.readText(gitDirectory / "rebase-merge/done")
    if let currentStep = rebaseSteps?.split(separator: "\n").last { words += currentStep.split(separator: " ") }
    return words.compactMap { ObjectID($0) }
  }

  /// False under reftable.
  var keepsRefsInFiles: Bool {
    let storage = configuration["extensions.refStorage"]
    return storage == nil || storage == "files"
  }

  /// Whether objects may be missing here and have to be fetched on demand.
  package var isPartial: Bool { configuration.remotes.contains { configuration["remote.\($0).promisor"] != nil } }

  package var isSparse: Bool { configuration.isOn("core.sparseCheckout") }

  /// Adds a pattern to this clone's own list of ignored files, unless it is there.
  package func exclude(_ pattern: String) throws {
    let files = FileSystem().with(sharing)
    let path = commonDirectory / "info/exclude"
    var contents = try files.read(path.resolved) ?? []
    let isListed = contents.split(separator: .lineFeed).contains { $0.elementsEqual(pattern.utf8) }
    if isListed { return }
    if let last = contents.last, last != .lineFeed { contents.append(.lineFeed) }
    contents.append(text: pattern + "\n")
    try files.createFolder(path.parent)
    try files.replace(path.resolved, with: contents)
  }
}
