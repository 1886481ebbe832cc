import Git
import Platform
import TransitStore

/// Merges commits off to the side, settling every conflict under `.transit/`.
///
/// The versions that lose wait in a folder of their own until the result has been applied.
struct DraftMerge {
  /// Something other than the tracker is in conflict.
  struct OtherConflict: Error {
    /// Empty if git names no file.
    let paths: [String]
  }

  private let repository: Repository
  private let store: Store
  private let context: Context
  private let folder: FilePath
  private let objects: any ObjectStore

  /// - Parameter folder: A scratch folder that lasts as long as this does.
  init(in folder: FilePath, repository: Repository, store: Store, context: Context) {
    self.repository = repository
    self.store = store
    self.context = context
    self.folder = folder
    objects = repository.openObjects()
  }

  /// The merged tree. Throws `OtherConflict` if anything but the tracker is in conflict.
  func tree(for request: MergeRequest) throws -> ObjectID {
    let merge = try repository.merge(
      request, settings: driverSettings, variables: MergeContext.variables(drafting: request, in: folder), in: objects)
    guard !merge.isClean else { return merge.tree }
    let others = merge.conflicts.filter { path, versions in
      !Layout.holds(path) || !versions.values.allSatisfy(\.isRegularFile)
    }
    guard others.isEmpty, !merge.conflicts.isEmpty else { throw OtherConflict(paths: others.keys.sorted()) }

    let files = try TreeFiles(merge.tree, in: repository)
    let mergeContext = MergeContext(drafting: request, in: folder, for: store)
    let merger = try FileMerger(in: mergeContext, repository: repository, store: store, context: context)
    var resolver = ConflictResolver(merger: merger, files: files)
    let blobs = try repository.blobs(merge.conflicts.values.flatMap { $0.values.map(\.id) })
    for (path, stages) in merge.conflicts.sorted(by: { $0.key < $1.key }) where !resolver.hasSettled(path) {
      let bytes = stages.compactMapValues { blobs[$0.id] }
      try resolver.resolve(
        path, ConflictResolver.Versions(base: bytes[.base], ours: bytes[.ours], theirs: bytes[.theirs]))
    }
    var changes: [String: TreeEntry?] = [:]
    for write in resolver.writes {
      let blob = try write.contents.map { try objects.write(Object(.blob, $0)) }
      changes[write.path] = .some(blob.map { TreeEntry(mode: files.mode(at: write.path), id: $0) })
    }
    return try objects.tree(merge.tree, applying: changes)
  }

  /// Keeps the versions that lost, now that the result has been applied, and returns them.
  func keepLosers() throws -> [OverwrittenVersion] {
    let losers = try MergeContext.draftStore(in: folder, for: store).overwrittenVersions()
    for version in losers { try store.keep(version) }
    return losers
  }

  /// A clone that was never set up gets the driver for this once.
  private var driverSettings: [(key: String, value: String)] {
    guard !MergeDriver.isConfigured(in: repository) else { return [] }
    return MergeDriver.settings + [(Settings.executableKey, CurrentProcess.executable.string)]
  }
}

/// The tracker's files in a git tree.
private final class TreeFiles: MergedFiles {
  private let repository: Repository
  private let files: [String: TrackedFile]
  private var pathsByID: [UniqueID: [String]]?

  init(_ tree: ObjectID, in repository: Repository) throws {
    self.repository = repository
    files = Dictionary(try repository.files(under: Layout.root, at: tree).map { ($0.path, $0) }) { first, _ in first }
  }

  func mode(at path: String) -> String { files[path]?.mode ?? TreeEntry.fileMode }

  func bytes(at path: String) throws -> [UInt8]? {
    guard let blob = files[path]?.blob else { return nil }
    return try repository.blobs([blob])[blob]
  }

  func exists(_ path: String) -> Bool { files[path] != nil }

  func otherPath(ofTask id: UniqueID, than path: String) throws -> String? {
    let paths = try pathsByID ?? readIDs()
    pathsByID = paths
    return paths[id]?.filter { $0 != path }.min()
  }

  private func readIDs() throws -> [UniqueID: [String]] {
    let tasks = files.values.filter { Layout.kind(of: $0.path) == .task }
    let blobs = try repository.blobs(tasks.map(\.blob))
    var paths: [UniqueID: [String]] = [:]
    for file in tasks {
      guard let id = TaskFile(bytes: blobs[file.blob] ?? [], path: file.path).values.id else { continue }
      paths[id, default: []].append(file.path)
    }
    return paths
  }
}
