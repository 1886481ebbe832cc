import Git
import TransitStore

extension Tracker {
  /// Settles every conflict under `.transit/` as the merge driver would: those in the index, which are then staged,
  /// and those left as markers in a file.
  package func resolve() throws -> [Resolution] {
    try requireFolder()
    let unmerged = try repository.unmergedPaths().filter(Layout.holds)
    // A conflict over a link or a submodule is not one of Transit's.
    let regularFiles = Set(try repository.indexEntries(under: [Layout.root]).map(\.file.path))
    let merger = try FileMerger(tracker: self, mergeContext: MergeContext(of: repository, store: store))

    let resolutions = try transact(.automatic) { transaction in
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
      // A file with markers has a problem, and so is among the examined.
      let sources =
        try snapshot.examined.map(\.source) + snapshot.projects.files.map(\.source) + store.scan(.comment).sources
      for source in sources where !unmerged.contains(source.path) {
        guard let markers = source.bytes.flatMap(ConflictMarkers.init) else { continue }
        try resolver.merge(
          MergeSides(
            path: source.path, base: markers.base ?? [], ours: markers.ours, theirs: markers.theirs, source: .markers))
      }
      for write in resolver.writes { transaction.add(write, of: nil) }
      return resolver.resolutions
    }.value

    let settled = resolutions.filter { unmerged.contains($0.path) }
    do {
      try repository.stage(settled.map(\.path) + settled.compactMap(\.otherPath))
    } catch let error as GitError {
      throw TransitError(
        .gitFailed, "The conflicts are settled in the files, but those are not staged. \(error)",
        fix: "Stage them with `git add \(Layout.root)`.")
    }
    return resolutions
  }

  private func versionsInIndex(of path: String) throws -> ConflictResolver.Versions {
    let stages: [IndexEntry.Stage] = [.base, .ours, .theirs]
    let blobs = try repository.objects(named: stages.map { ":\($0.rawValue):\(path)" })
    return ConflictResolver.Versions(base: blobs[0]?.bytes, ours: blobs[1]?.bytes, theirs: blobs[2]?.bytes)
  }

  /// Whether the file is something other than what git left there, which is one side or both between markers.
  private func isSettledByHand(_ path: String, _ versions: ConflictResolver.Versions) throws -> Bool {
    guard let source = try store.read(path) else { return false }
    let bytes = source.bytes ?? []
    let isOneSide = [versions.ours, versions.theirs].contains { $0?.isSameText(as: bytes) == true }
    return !isOneSide && ConflictMarkers(bytes) == nil
  }
}

/// The files as a snapshot has read them, so that a write is refused if one has been edited since.
private struct WorkTreeFiles: MergedFiles {
  let store: Store
  let snapshot: Snapshot

  func bytes(at path: String) throws -> [UInt8]? { try (snapshot.entry(at: path)?.source ?? store.read(path))?.bytes }

  func exists(_ path: String) throws -> Bool { try store.read(path) != nil }

  func otherPath(ofTask id: UniqueID, than path: String) -> String? {
    snapshot.entries.first { $0.storedID == id && $0.task.path != path }?.task.path
  }
}
