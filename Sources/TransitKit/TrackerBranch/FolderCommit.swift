import Git
import Platform
import TransitStore
import UnicodeText

/// What a work tree has under `.transit/`, as a commit for the tracker's branch. No ref has it yet.
struct FolderCommit {
  let id: ObjectID
  /// The files as they were just before they were read.
  private let fingerprints: [String: FileStatus.Fingerprint]
  /// Editors' leftovers that git does not track. They are not in the commit.
  private let leftovers: Set<String>
  private let folder: CodeFolder
  private let files: FileSystem

  /// - Parameter additions: Files to put in the commit, in place of any that the work tree has.
  init(of folder: CodeFolder, adding additions: [String: [UInt8]] = [:], message: String) throws {
    let repository = folder.workTree
    let paths = try folder.ownPaths()
    try Self.requireMovable(paths, in: repository)
    self.folder = folder
    files = folder.store.files.with(nil)
    fingerprints = try Self.fingerprints(of: paths, in: folder)
    let suspects = paths.filter(Layout.isLeftover)
    leftovers = Set(suspects).subtracting(try repository.tracked(among: suspects))

    let objects = repository.openObjects()
    let entries = try additions.mapValues { bytes -> TreeEntry? in
      TreeEntry(mode: TreeEntry.fileMode, id: try objects.write(Object(.blob, bytes)))
    }
    let own = try repository.writeTree(ofFiles: Set(paths).subtracting(leftovers).sorted())
    // Files beside a pointer are not a whole tracker, so they continue no history in which the rest would seem deleted.
    var parents: [ObjectID] = []
    if folder.pointsAt == nil, try folder.store.exists() {
      let copier = HistoryCopier(in: repository, objects: objects)
      parents = try copier.parents(continuing: repository.head(), with: folder.store.config())
    }
    id = try repository.writeCommit(tree: objects.tree(own, applying: entries), parents: parents, message: message)
  }

  /// Whether the file is as the commit has it.
  func isUnchanged(_ path: String) throws -> Bool {
    try files.status(of: folder.workTree.root.appending(path))?.fingerprint == fingerprints[path]
  }

  /// Whether the commit still has all that the folder does.
  func isCurrent() throws -> Bool { try Self.fingerprints(of: folder.ownPaths(), in: folder) == fingerprints }

  /// Removes the files from the work tree, once the tracker has the commit. One that has changed since stays.
  func clearAway(leftoversTo tracker: Store) throws {
    let root = folder.workTree.root
    for path in try folder.ownPaths() where try isUnchanged(path) {
      if leftovers.contains(path) { try files.copy(root.appending(path), to: tracker.root.appending(path)) }
      try files.remove(root.appending(path))
    }
    try files.removeEmptyFolders(below: root.appending(Layout.root))
  }

  private static func fingerprints(of paths: [String], in folder: CodeFolder) throws -> [String: FileStatus.Fingerprint]
  {
    var fingerprints: [String: FileStatus.Fingerprint] = [:]
    for path in paths {
      guard let status = try folder.store.files.status(of: folder.workTree.root.appending(path)) else {
        // A name that is not UTF-8 has lost bytes on its way into a string, and so leads nowhere.
        throw TransitError(
          .invalidFile, "\(path) cannot be read.", fix: "If its name is not UTF-8, rename it. Then try again.")
      }
      fingerprints[path] = status.fingerprint
    }
    return fingerprints
  }

  private static func requireMovable(_ paths: [String], in repository: Repository) throws {
    if let path = paths.first(where: { FilePath($0).components.contains(".git") }) {
      throw TransitError(
        .invalidFile, "\(path) belongs to another repository inside \(Layout.root)/.", fix: "Move that out first.")
    }
    if let path = try repository.filtered(among: paths).min() {
      throw TransitError(
        .invalidFile, "\(path) goes through a git filter, which would not apply on a branch without the code.",
        fix: "Keep the tracker beside the code, or take \(Layout.root)/ out of that filter.")
    }
    if let path = try repository.unmergedPaths().filter(Layout.holds).min() {
      throw TransitError(.gitFailed, "\(path) is in conflict.", fix: "Run `transit resolve` first.")
    }
    if let operation = try repository.operationInProgress() {
      throw TransitError(
        .gitFailed, "A \(operation.rawValue) is in progress, so the files in \(Layout.root)/ cannot move.",
        fix: "Finish or abort it first.")
    }
  }
}
