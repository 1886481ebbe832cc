import Platform
import TransitModel
import UnicodeText

/// Reading all tasks by way of the cache.
///
/// The folders are listed and every file's status is checked each time, so the cache only saves opening and parsing.
extension Store {
  /// Until this many files have had to be read, that is quicker than writing the cache again.
  private static let patience = 32

  private var cachePath: FilePath { localFolder / "cache" }

  package func scanTasks() throws -> TaskScan {
    guard try isFolder(Layout.Kind.task.folder) else {
      return TaskScan(shelves: [], items: [], others: [], skipped: [])
    }
    let (start, cache) = (SystemClock.now(), Shelf(mapping: cachePath))
    let cached = cache?.items ?? []
    let (listing, isCurrent) = try survey(cached)

    let kept = cached.indices.filter { listing.isListed[$0] && isCurrent[$0] }.map { cached[$0] }
    let changed = cached.indices.filter { listing.isListed[$0] && !isCurrent[$0] }.map {
      String(decoding: cached[$0].path, as: UTF8.self)
    }
    let (shelves, others) = try read(changed + listing.newPaths, settledBy: start)
    let fresh = shelves.flatMap(\.items)
    let items = kept + fresh

    let gain =
      fresh.count { $0.row.pointee.fingerprint != FileStatus.Fingerprint() } + cached.count - kept.count - changed.count
    if gain > Self.patience + items.count / 200 {
      let shelf = Shelf(count: items.count) { (items[$0].row.pointee, items[$0].path, items[$0].text) }
      withExtendedLifetime(shelf) { files.saveCache(shelf.memory.bytes, at: cachePath) }
    }
    return TaskScan(
      shelves: [cache].compactMap(\.self) + shelves, items: items, others: others, skipped: listing.skipped)
  }

  /// An earlier scan with one file read again.
  package func scanTasks(since earlier: TaskScan, rereading path: String) throws -> TaskScan {
    let (shelves, others) = try read([path], settledBy: 0)
    var items = earlier.items
    if let index = earlier.index(ofPath: path) { items.remove(at: index) }
    return TaskScan(
      shelves: earlier.shelves + shelves, items: items + shelves.flatMap(\.items),
      others: earlier.others.filter { $0.path != path } + others,
      skipped: earlier.skipped)
  }

  private struct Listing {
    /// For each cached file, whether its folder still has it.
    var isListed: [Bool] = []
    var newPaths: [String] = []
    var skipped: [Problem] = []
  }

  /// Lists the folders on one core while the others check the cached files.
  private func survey(_ cached: [Shelf.Item]) throws -> (Listing, isCurrent: [Bool]) {
    let batches = Cores.batches(of: cached.count)
    let results = try Cores.map(jobs: batches.count + 1) { job -> (Listing?, [Bool]) in
      guard job > 0 else { return (try list(besides: cached), []) }
      let (folder, prefix) = (
        try? OpenFolder(root.appending(Layout.Kind.task.folder)), Layout.Kind.task.folder.utf8.count + 1
      )
      let isCurrent = cached[batches[job - 1]].map { item in
        let name = item.path.baseAddress.map { ($0 + prefix).assumingMemoryBound(to: CChar.self) }
        return name.flatMap { folder?.fingerprint(of: $0) } == item.row.pointee.fingerprint
          && item.text.checksum == item.row.pointee.checksum
      }
      return (nil, isCurrent)
    }
    return (results[0].0 ?? Listing(), results.flatMap(\.1))
  }

  private func list(besides cached: [Shelf.Item]) throws -> Listing {
    var table = PositionTable(capacity: cached.count)
    func digest(_ path: UnsafeRawBufferPointer) -> PositionTable.Digest { (UInt64(bitPattern: path.checksum), 0) }
    for (index, item) in cached.enumerated() { table.insert(index, digest: digest(item.path)) { _ in false } }
    var isListed = [Bool](repeating: false, count: cached.count)
    let (paths, skipped, _) = try list(.task, in: Layout.Kind.task.folder) { path in
      guard let index = table.position(of: digest(path), where: { cached[$0].path.isSame(as: path) }) else {
        return false
      }
      isListed[index] = true
      return true
    }
    return Listing(isListed: isListed, newPaths: paths, skipped: skipped)
  }

  /// - Parameter time: A file that changed about then or later could change again unseen, so its row will match no file.
  private func read(_ paths: [String], settledBy time: Int64) throws -> (shelves: [Shelf], others: [Source]) {
    let batches = Cores.batches(of: paths.count, size: 128)
    let results = try Cores.map(jobs: batches.count) { job -> (Shelf, [Source]) in
      let (folder, prefix) = (
        try? OpenFolder(root.appending(Layout.Kind.task.folder)), Layout.Kind.task.folder.utf8.count + 1
      )
      var (bytes, others) = ([UInt8](), [Source]())
      var found: [(status: FileStatus, text: Range<Int>, path: Range<Int>)] = []
      for path in paths[batches[job]] {
        let start = bytes.count
        guard
          let status = folder?.read(String(path.utf8.dropFirst(prefix)) ?? path, limit: Limits.fileBytes, onto: &bytes)
        else {
          others += [try readListed(path)].compactMap(\.self)
          continue
        }
        let end = bytes.count
        bytes.append(text: path)
        found.append((status, start..<end, end..<bytes.count))
      }
      return bytes.withUnsafeBytes { bytes in
        let files = found.map { status, text, path in
          let (text, path) = (
            UnsafeRawBufferPointer(rebasing: bytes[text]), UnsafeRawBufferPointer(rebasing: bytes[path])
          )
          let fingerprint = status.fingerprint.isSettled(by: time) ? status.fingerprint : FileStatus.Fingerprint()
          return (Shelf.Row(text, fingerprint: fingerprint, modified: status.modified), path, text)
        }
        return (Shelf(count: files.count) { files[$0] }, others)
      }
    }
    return (results.map(\.0), results.flatMap(\.1))
  }
}
