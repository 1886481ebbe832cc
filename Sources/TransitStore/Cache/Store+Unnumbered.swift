import Platform

extension Store {
  /// The task files that are not named by a number, as Transit names each one that has a number from the start.
  ///
  /// Every commit asks, so the names are kept for as long as the folder's own status stays the same.
  package func tasksWithoutNumberedNames() throws -> [Source] {
    let (folder, cache, start) = (Layout.Kind.task.folder, localFolder / "unnumbered", SystemClock.now())
    guard try isFolder(folder), let status = try files.status(of: root.appending(folder)) else { return [] }
    let stamp = withUnsafeBytes(of: status.fingerprint, Array.init)
    var reader = RecordReader(((try? files.read(cache)) ?? [])[...])
    var paths: [String] = []
    if var record = try? reader.frame(), (try? record.data()) == stamp[...] {
      while let path = try? record.text() { paths.append(path) }
    } else {
      let numbered = Array((folder + "/T-").utf8)
      let listing = try list(.task, in: folder) { $0.starts(with: numbered) }
      paths = listing.paths
      // A change inside a sub-folder leaves this folder's status as it is.
      if listing.isFlat, status.fingerprint.isSettled(by: start) {
        var writer = RecordWriter()
        writer.add(stamp)
        for path in paths { writer.add(path) }
        writer.framed.withUnsafeBytes { files.saveCache($0, at: cache) }
      }
    }
    return try paths.parallelMap { try readListed($0) }.compactMap(\.self)
  }
}
