import Platform

extension Store {
  /// The task files that are not named by a number, as Transit names each one that has a number from the start.
  ///
  /// Every commit asks, so the names are remembered for as long as the folder's own status stays the same.
  package func tasksWithoutNumberedNames() throws -> [RawFile] {
    let folder = Layout.Kind.task.folder
    let start = SystemClock.now()
    guard try isFolder(folder), let status = try files.status(of: root.appending(folder)) else { return [] }
    let memo = UnnumberedMemo(store: self, folder: status.fingerprint)
    if let paths = memo.read() { return try readListed(paths) }

    let numberedPrefix = Array((folder + "/T-").utf8)
    let listing = try list(.task, in: folder) { $0.starts(with: numberedPrefix) }
    // A change inside a sub-folder leaves this folder's status as it is.
    if listing.isFlat, status.fingerprint.isSettled(by: start) { memo.save(listing.paths) }
    return try readListed(listing.paths)
  }
}

/// The last answer, kept with the status that the folder had then.
private struct UnnumberedMemo {
  let store: Store
  let folder: FileStatus.Fingerprint

  private static let layoutVersion = 1
  private var path: FilePath { store.localFolder / "unnumbered" }
  private var folderStamp: [UInt8] { withUnsafeBytes(of: folder, Array.init) }

  /// Nil if there is no answer for the folder as it is now.
  func read() -> [String]? {
    guard let bytes = try? store.files.read(path) else { return nil }
    var reader = RecordReader(bytes[...])
    guard var record = try? reader.frame(layout: Self.layoutVersion) else { return nil }
    guard (try? record.data()) == folderStamp[...] else { return nil }
    var paths: [String] = []
    while let path = try? record.text() { paths.append(path) }
    return paths
  }

  func save(_ paths: [String]) {
    var writer = RecordWriter()
    writer.add(folderStamp)
    for path in paths { writer.add(path) }
    writer.framed(layout: Self.layoutVersion).withUnsafeBytes { store.files.saveCache($0, at: path) }
  }
}
