import Platform
import TransitModel

/// The local record of recent writes, in one append-only file that all work trees share.
///
/// A record that is torn or damaged is passed over, and costs no other.
package struct Journal: Sendable {
  /// Oldest first.
  package private(set) var entries: [JournalEntry] = []
  private var sizes: [Int] = []

  /// The bytes of recent records that are always kept. Older ones go once there are as many again.
  package static let bound = 1 << 20
  /// How long the latest undo record and the losers of merges are kept whatever the bound.
  package static let retentionSeconds = 90 * 86_400

  /// - Parameter onlyLatest: Reads just the last few dozen writes, which is quick however large an earlier one was.
  package init(in store: Store, onlyLatest: Bool = false) throws {
    let path = Self.path(in: store)
    var reader = RecordReader(
      try (onlyLatest ? store.files.readEnd(of: path, count: 1 << 17) : store.files.read(path))?[...] ?? [])
    while !reader.rest.isEmpty {
      var attempt = reader
      guard var record = try? attempt.frame(), let entry = try? JournalEntry(from: &record) else {
        reader.skipToNextFrame()
        continue
      }
      entries.append(entry)
      sizes.append(reader.rest.count - attempt.rest.count)
      reader = attempt

    }
  }

  /// The latest change by the user in a work tree that has not been taken back.
  package func lastUndoable(in workTree: String) -> JournalEntry? {
    var undone: Set<Int64> = []
    return entries.reversed().first { entry in
      if case .undo(let serial) = entry.origin { undone.insert(serial) }
      return entry.origin == .user && entry.workTree == workTree && !undone.contains(entry.serial)
    }
  }

  /// Adds an entry, and returns a way to take it out again. Call it under the store's lock.
  package static func append(_ entry: JournalEntry, in store: Store) throws -> () throws -> Void {
    let (path, files, record) = (path(in: store), store.files, entry.encoded)
    var start = try files.status(of: path)?.size ?? 0
    // Trimming reads everything, so it is tried only each time that half the bound has been added.
    if start > 2 * bound, start / (bound / 2) != (start + record.count) / (bound / 2),
      let kept = try Journal(in: store).trimmed(from: start, now: entry.time)
    {
      try files.replace(path, with: kept, durably: true)
      start = kept.count
    }
    try files.write(record, to: path, at: start, durably: false)
    return { try files.write([], to: path, at: start, durably: false) }
  }

  private static func path(in store: Store) -> FilePath { store.sharedFolder / "journal" }

  /// The records to keep, or nil if too little would go.
  private func trimmed(from size: Int, now: Timestamp) -> [UInt8]? {
    let protected = Set(entries.map(\.workTree)).compactMap(lastUndoable)
      .filter { $0.time.adding(seconds: Self.retentionSeconds) > now }.map(\.serial)
    var newer = 0
    let kept = entries.indices.reversed().filter { index in
      defer { newer += sizes[index] }
      return newer < Self.bound || protected.contains(entries[index].serial)
    }.reversed()
    return size - kept.reduce(0) { $0 + sizes[$1] } < Self.bound / 2 ? nil : kept.flatMap { entries[$0].encoded }
  }
}
