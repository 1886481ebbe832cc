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

  /// - Parameters:
  ///   - trackerTip: The commit that it is to be merged with. Nil if it starts the branch.
  ///   - additions: Files to put in the commit, in place of any that the work tree has.
  init(of folder: CodeFolder, for trackerTip: ObjectID?, adding additions: [String: [UInt8]] = [:], message: String)
    throws
  {
    let repository = folder.workTree
    let paths = try folder.ownPaths()
    try Self.requireMovable(paths, in: repository)
    self.folder = folder
    files = folder.store.files.with(nil)
    fingerprints = try Self.fingerprints(of: paths, in: folder)
    let suspects = paths.filter(Layout.isLeftover)
    leftovers = Set(suspects).subtracting(try repository.tracked(among: suspects))

    let objects = repository.openObjects()
    var entries = try additions.mapValues { bytes -> TreeEntry? in
      TreeEntry(mode: TreeEntry.fileMode, id: try objects.write(Object(.blob, bytes)))
    }
    var tree = try repository.writeTree(ofFiles: Set(paths).subtracting(leftovers).sorted())
    var parents: [ObjectID] = []
    if !paths.isEmpty {
      let copier = HistoryCopier(in: repository, objects: objects)
      parents = try copier.parents(continuing: repository.head(), with: folder.store.config())
    }
    // Files beside a pointer are not a whole tracker. They are laid over an earlier one, so that the rest is not deleted.
    if folder.pointsAt != nil {
      let base = try Self.base(ofStrays: paths, in: folder, sharedBy: parents + [trackerTip].compactMap(\.self))
      for (path, entry) in try repository.entries(under: Layout.root, at: tree) { entries[path] = entry }
      tree = try objects.tree(of: base)
      parents = [base].compactMap(\.self)
    }
    id = try repository.writeCommit(tree: objects.tree(tree, applying: entries), parents: parents, message: message)
  }

  /// The commit that files from before the move were changed from. Nil if that cannot be told, and the dates must decide.
  private static func base(ofStrays paths: [String], in folder: CodeFolder, sharedBy commits: [ObjectID]) throws
    -> ObjectID?
  {
    guard commits.count > 1, let base = try folder.workTree.commonAncestor(of: commits) else { return nil }
    for case (let path, let bytes?) in zip(paths, try folder.workTree.files(paths, at: base.description)) {
      // A file that is older than the base, as from a stash, would seem to take back what came after it.
      let date = try folder.store.read(path)?.document.modificationDate
      if date ?? .distantPast < Document(bytes).modificationDate ?? .distantPast { return nil }
    }
    return base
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
