import Platform
import TransitModel

/// Reads all of a work tree's tasks, or all its comments, by way of a cache in the git directory.
///
/// The folders are listed and every file's status is checked each time, so the cache only saves opening and parsing.
struct FolderCache: Sendable {
  let kind: Layout.Kind
  let store: Store

  /// What the folders hold, compared with the cache.
  private struct Listing {
    /// For each cached file, whether its folder still has it.
    var isListed: [Bool] = []
    var newPaths: [String] = []
    var skipped: [Problem] = []
  }

  private var cachePath: FilePath { store.localFolder / (kind == .task ? "cache" : "comment-cache") }

  func scan() throws -> FolderScan {
    guard try store.isFolder(kind.folder) else { return FolderScan() }
    let start = SystemClock.now()
    let cache = CacheSegment(mapping: cachePath)
    let cached = cache?.items ?? []
    let (listing, isUnchanged) = try survey(cached)

    var scan = FolderScan(skipped: listing.skipped, reread: reread)
    if let cache { scan.segments = [cache] }
    var changedPaths: [String] = []
    for index in cached.indices where listing.isListed[index] {
      if isUnchanged[index] { scan.items.append(cached[index]) } else { changedPaths.append(cached[index].pathString) }
    }
    let keptCount = scan.items.count
    try read(changedPaths + listing.newPaths, settledBy: start, into: &scan)

    let worthKeeping = scan.items[keptCount...].count { $0.facts.fingerprint != FileStatus.Fingerprint() }
    let gone = cached.count - keptCount - changedPaths.count
    if worthKeeping + gone > Self.toleratedMisses(among: scan.items.count) { save(scan.items) }
    return scan
  }

  /// An earlier scan with one file read again.
  func scan(since earlier: TaskScan, rereading path: String) throws -> FolderScan {
    var scan = earlier.files
    scan.reread = reread
    if let index = earlier.index(ofPath: path) { scan.items.remove(at: index) }
    scan.others.removeAll { $0.path == path }
    try read([path], settledBy: 0, into: &scan)
    return scan
  }

  /// Reading this many files each time is still quicker than writing the cache again.
  private static func toleratedMisses(among count: Int) -> Int { 32 + count / 200 }

  // MARK: Comparing the cache with the folders

  private enum Finding: Sendable {
    case listing(Listing)
    case unchanged([Bool])
  }

  /// Lists the folders on one core while the others check the cached files.
  private func survey(_ cached: [CacheSegment.Item]) throws -> (Listing, isUnchanged: [Bool]) {
    let batches = Cores.batches(of: cached.count)
    // For so few files, starting a thread takes longer than it saves.
    guard batches.count > 1 else { return (try list(besides: cached), areUnchanged(cached[...])) }
    let findings = try Cores.map(jobs: batches.count + 1) { job -> Finding in
      job == 0 ? .listing(try list(besides: cached)) : .unchanged(areUnchanged(cached[batches[job - 1]]))
    }
    var listing = Listing()
    var isUnchanged: [Bool] = []
    for finding in findings {
      switch finding {
      case .listing(let found): listing = found
      case .unchanged(let batch): isUnchanged += batch
      }
    }
    return (listing, isUnchanged)
  }

  private func areUnchanged(_ items: ArraySlice<CacheSegment.Item>) -> [Bool] {
    let folder = openFolder()
    let folderLength = kind.folder.utf8.count + 1
    return items.map { item in
      // A path in the cache ends in a NUL, so its end is a C string as it lies.
      guard let folder, let path = item.path.baseAddress else { return false }
      let nameInFolder = (path + folderLength).assumingMemoryBound(to: CChar.self)
      return folder.fingerprint(of: nameInFolder) == item.facts.fingerprint
    }
  }

  private func list(besides cached: [CacheSegment.Item]) throws -> Listing {
    func digest(_ path: UnsafeRawBufferPointer) -> PositionTable.Digest { (UInt64(bitPattern: path.checksum), 0) }
    var positions = PositionTable(capacity: cached.count)
    for (index, item) in cached.enumerated() { positions.insert(index, digest: digest(item.path)) { _ in false } }

    var isListed = [Bool](repeating: false, count: cached.count)
    let listing = try store.list(kind, in: kind.folder) { path in
      guard let index = positions.position(of: digest(path), where: { cached[$0].path.isSame(as: path) }) else {
        return false
      }
      isListed[index] = true
      return true
    }
    return Listing(isListed: isListed, newPaths: listing.paths, skipped: listing.skipped)
  }

  // MARK: Reading and saving

  private func read(_ paths: [String], settledBy time: Int64, into scan: inout FolderScan) throws {
    let batches = Cores.batches(of: paths.count, size: 128)
    let results = try Cores.map(jobs: batches.count) { job -> (CacheSegment, [RawFile]) in
      let folder = openFolder()
      var builder = SegmentBuilder(for: kind)
      var others: [RawFile] = []
      for path in paths[batches[job]] {
        if let folder, builder.read(path, from: folder, settledBy: time) { continue }
        if let file = try store.readListed(path) { others.append(file) }
      }
      return (builder.segment(), others)
    }
    for (segment, others) in results {
      scan.add(segment)
      scan.others += others
    }
  }

  /// Nil if it cannot be opened. The files are then read one by one, which tells why.
  private func openFolder() -> OpenFolder? { try? OpenFolder(store.root.appending(kind.folder)) }

  private func save(_ items: [CacheSegment.Item]) {
    // Most commands want only the open tasks. With those side by side, the rest of the file is never loaded.
    let isClosed = { (item: CacheSegment.Item) in item.facts.outline?.status.isTerminal == true }
    let ordered = items.filter { !isClosed($0) } + items.filter(isClosed)
    store.files.saveCache(at: cachePath) { write in
      try CacheSegment.write(count: ordered.count, file: { ordered[$0].file }, to: write)
    }
  }

  private func reread(_ path: String) -> RawFile {
    // If the cache cannot be removed, as in a read-only repository, that costs only this reading again.
    try? store.files.remove(cachePath)
    do {
      return try store.read(path) ?? RawFile(unreadable: path, "It has just been removed.", fix: "Try again.")
    } catch {
      return RawFile(unreadable: path, "It cannot be read: \(error)", fix: "Try again.")
    }
  }
}
