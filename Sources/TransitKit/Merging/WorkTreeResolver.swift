import Git
import TransitStore

/// Settles every conflict under `.transit/` as the merge driver would.
///
/// That covers those in the index, which are then staged, and those that were left as markers in a file.
package struct WorkTreeResolver {
  let pipeline: WritePipeline
  let repository: Repository
  let store: Store
  let context: Context

  package func resolve() throws -> [Resolution] {
    try store.requireFolder(in: repository)
    let unmerged = try repository.unmergedPaths().filter(Layout.holds)
    // A conflict over a link or a submodule is not one of Transit's.
    let regularFiles = Set(try repository.indexEntries(under: [Layout.root]).map(\.file.path))
    let mergeContext = try MergeContext(of: repository, store: store)
    let merger = try FileMerger(in: mergeContext, repository: repository, store: store, context: context)

    let resolutions = try pipeline.performWithoutCommit { transaction in
      let snapshot = transaction.snapshot
      var resolver = ConflictResolver(merger: merger, files: WorkTreeFiles(store: store, snapshot: snapshot))
      for path in unmerged.intersection(regularFiles).sorted() where !resolver.hasSettled(path) {
        let versions = try versionsInIndex(of: path)
        if try isSettledByHand(path, versions) {
          resolver.keepAsItIs(path)
        } else {
          try resolver.resolve(path, versions)
        }
      }
      for sides in try sidesBetweenMarkers(in: snapshot) where !unmerged.contains(sides.path) {
        try resolver.merge(sides)
      }
      for write in resolver.writes { transaction.add(write, of: nil) }
      return resolver.resolutions
    }
    try stage(resolutions.filter { unmerged.contains($0.path) })
    return resolutions
  }

  private func sidesBetweenMarkers(in snapshot: Snapshot) throws -> [MergeSides] {
    // A task with markers has a problem, and so is among the examined.
    let files =
      try snapshot.examined.map(\.raw) + snapshot.projects.entries.map(\.raw) + store.files(of: .comment).files
    return files.compactMap { file in
      guard let markers = file.bytes.flatMap(ConflictMarkers.init) else { return nil }
      return MergeSides(
        path: file.path, base: markers.base ?? [], ours: markers.ours, theirs: markers.theirs, source: .markers)
    }
  }

  private func stage(_ resolutions: [Resolution]) throws {
    do {
      try repository.stage(resolutions.map(\.path) + resolutions.compactMap(\.otherPath))
    } catch let error as GitError {
      throw TransitError(
        .gitFailed, "The conflicts are settled in the files, but those are not staged. \(error)",
        fix: "Stage them with `git add \(Layout.root)`.")
    }
  }

  private func versionsInIndex(of path: String) throws -> ConflictResolver.Versions {
    let stages: [IndexEntry.Stage] = [.base, .ours, .theirs]
    let blobs = try repository.objects(named: stages.map { ":\($0.rawValue):\(path)" })
    return ConflictResolver.Versions(base: blobs[0]?.bytes, ours: blobs[1]?.bytes, theirs: blobs[2]?.bytes)
  }

  /// Whether the file is something other than what git left there, which is one side or both between markers.
  private func isSettledByHand(_ path: String, _ versions: ConflictResolver.Versions) throws -> Bool {
    guard let file = try store.read(path) else { return false }
    let bytes = file.bytes ?? []
    let isOneSide = [versions.ours, versions.theirs].contains { $0?.isSameText(as: bytes) == true }
    return !isOneSide && ConflictMarkers(bytes) == nil
  }
}

/// The files as a snapshot has read them, so that a write is refused if one has been edited since.
private struct WorkTreeFiles: MergedFiles {
  let store: Store
  let snapshot: Snapshot

  func bytes(at path: String) throws -> [UInt8]? {
    let file = try snapshot.entry(at: path)?.raw ?? store.read(path)
    return file?.bytes
  }

  func exists(_ path: String) throws -> Bool { try store.read(path) != nil }

  func otherPath(ofTask id: UniqueID, than path: String) -> String? {
    snapshot.entries.first { $0.storedID == id && $0.task.path != path }?.task.path
  }
}
