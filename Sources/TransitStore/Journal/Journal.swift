import Platform
import TransitModel

/// The local record of recent writes, in one append-only file that all work trees share.
///
/// A record that is torn or damaged is passed over, and costs no other.
package struct Journal: Sendable {
  /// The entries, oldest first.
  package private(set) var entries: [JournalEntry] = []
  /// The bytes that each entry takes in the file.
  private var sizes: [Int] = []

  /// The bytes of recent records that are always kept. Older ones go once there are as many again.
  package static let bound = 1 << 20
  /// How long the latest undo record and the losers of merges are kept whatever the bound.
  package static let retentionSeconds = 90 * 86_400
  /// How much of the file's end counts as its latest writes.
  private static let latestBytes = 128 << 10
  /// Trimming reads and rewrites the whole file, so it is tried, and done, only for this many bytes at a time.
  private static let trimmingStep = bound / 2

  /// - Parameter onlyLatest: Reads just the last few dozen writes, which is quick however large an earlier one was.
  package init(in store: Store, onlyLatest: Bool = false) throws {
    let path = Self.path(in: store)
    let bytes = try onlyLatest ? store.files.readEnd(of: path, count: Self.latestBytes) : store.files.read(path)
    var reader = RecordReader(bytes?[...] ?? [])
    while !reader.rest.isEmpty {
      var attempt = reader
      guard var record = try? attempt.frame(layout: JournalEntry.layoutVersion),
        let entry = try? JournalEntry(from: &record)
      else {
        reader.skipToNextFrame(layout: JournalEntry.layoutVersion)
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
    for entry in entries.reversed() {
      if case .undo(let serial) = entry.origin { undone.insert(serial) }
      if entry.origin == .user, entry.workTree == workTree, !undone.contains(entry.serial) { return entry }
    }
    return nil
  }

  /// Adds an entry, and returns a way to take it out again. Call it under the store's lock.
  package static func append(_ entry: JournalEntry, in store: Store) throws -> () throws -> Void {
    let path = path(in: store)
    let files = store.files
    let record = entry.encoded
    var size = try files.status(of: path)?.size ?? 0
    if isTrimmingDue(size: size, adding: record.count),
      let kept = try Journal(in: store).trimmed(from: size, now: entry.time)
    {
      try files.replace(path, with: kept, durably: true)
      size = kept.count
    }
    try files.write(record, to: path, at: size, durably: false)
    return { try files.write([], to: path, at: size, durably: false) }
  }

  private static func path(in store: Store) -> FilePath { store.sharedFolder / "journal" }

  private static func isTrimmingDue(size: Int, adding added: Int) -> Bool {
    let passesAStep = size / trimmingStep != (size + added) / trimmingStep
    return size > 2 * bound && passesAStep
  }

  /// The records to keep of a file that has `size` bytes, or nil if too little would go.
  private func trimmed(from size: Int, now: Timestamp) -> [UInt8]? {
    let protected = protectedSerials(at: now)
    var keptLatestFirst: [JournalEntry] = []
    var keptSize = 0
    var newerSize = 0
    for (entry, entrySize) in zip(entries, sizes).reversed() {
      if newerSize < Self.bound || protected.contains(entry.serial) {
        keptLatestFirst.append(entry)
        keptSize += entrySize
      }
      newerSize += entrySize
    }
    guard size - keptSize >= Self.trimmingStep else { return nil }
    return keptLatestFirst.reversed().flatMap(\.encoded)
  }

  /// The serial of the change that `undo` would take back in each work tree, unless that change is too old.
  private func protectedSerials(at now: Timestamp) -> [Int64] {
    let workTrees = Set(entries.map(\.workTree))
    let undoable = workTrees.compactMap(lastUndoable)
    return undoable.filter { $0.time.adding(seconds: Self.retentionSeconds) > now }.map(\.serial)
  }
}
