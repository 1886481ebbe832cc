import Git
import TransitStore

/// What git holds of one file: its version in a commit, and its version in the index.
struct StoredVersions {
  var committed: [UInt8]?
  var indexed: (entry: IndexEntry, bytes: [UInt8])?

  /// One for each path, in order.
  static func all(at paths: [String], in commit: ObjectID, of repository: Repository) throws -> [StoredVersions] {
    let filtered = try repository.filtered(among: paths)
    let entries = try repository.indexEntriesByPath(of: paths)
    // The index's blobs are asked for by hash, because the index may have changed by now.
    let names = paths.flatMap { path in ["\(commit):\(path)", entries[path]?.first?.file.blob.description ?? ""] }
    let blobs = try repository.objects(named: names)

    return paths.enumerated().map { index, path in
      // What git holds of a filtered file is not its text, and must not be edited as if it were.
      guard !filtered.contains(path) else { return StoredVersions() }
      var stored = StoredVersions(committed: blobs[2 * index]?.bytes)
      guard let entry = entries[path]?.first, entry.stage == .merged, let bytes = blobs[2 * index + 1]?.bytes else {
        return stored
      }
      // `git add --intent-to-add` leaves an empty blob, which is not a version.
      if !bytes.isEmpty || stored.committed != nil { stored.indexed = (entry, bytes) }
      return stored
    }
  }

  var documents: [Document] { [committed, indexed?.bytes].compactMap { $0.map(Document.init) } }

  /// Whether the commit has the file, as a task that is not done.
  func isOpenInCommit(at path: String) -> Bool {
    guard let committed else { return false }
    return TaskFile(bytes: committed, path: path).status != .done
  }
}

extension Repository {
  /// The index's entries for these paths, and perhaps for others. A path in conflict has several.
  func indexEntriesByPath(of paths: [String]) throws -> [String: [IndexEntry]] {
    guard !paths.isEmpty else { return [:] }
    return Dictionary(grouping: try indexEntries(under: Self.scope(of: paths, in: Layout.root)), by: \.file.path)
  }
}
