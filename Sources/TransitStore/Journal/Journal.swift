import Platform
import TransitModel

/// The local record of recent writes, in one append-only file that all work trees share.
///
/// A record that is torn or damaged is passed over, and costs no other.
package struct Journal: Sendable {
  /// Oldest first.
  package private(set) var entries: [JournalEntry] = []
  private var sizes: [Int] = []
  /// The end of the last whole record.
  private var end = 0
  private let path: FilePath
  private let files: FileSystem

  /// The bytes of recent records that are always kept. Older ones go once there are as many again.
  package static let bound = 1 << 20
  /// How long the latest undo record and the losers of merges are kept whatever the bound.
  package static let retentionSeconds = 90 * 86_400

  package init(in store: Store) throws {
    path = store.sharedFolder / "journal"
    files = store.files
    var reader = RecordReader(try files.read(path)?[...] ?? [])
    while !reader.rest.isEmpty {
      var attempt = reader
      guard var record = try? attempt.frame(), let entry = try? JournalEntry(from: &record) else {
        reader.skipToNextFrame()
        continue
      }
      entries.append(entry)
      sizes.append(reader.rest.count - attempt.rest.count)
      reader = attempt
      end = reader.rest.startIndex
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
  package mutating func append(_ entry: JournalEntry) throws -> () throws -> Void {
    try trim(now: entry.time)
    let (record, start) = (entry.encoded, end)
    try files.write(record, to: path, at: start, durably: false)
    entries.append(entry)
    sizes.append(record.count)
    end += record.count
    return { [files, path] in try files.write([], to: path, at: start, durably: false) }
  }

  private mutating func trim(now: Timestamp) throws {
    guard end > 2 * Self.bound else { return }
    let protected = Set(entries.map(\.workTree)).compactMap(lastUndoable)
      .filter { $0.time.adding(seconds: Self.retentionSeconds) > now }.map(\.serial)
    var newer = 0
    let kept = entries.indices.reversed().filter { index in
      defer { newer += sizes[index] }
      return newer < Self.bound || protected.contains(entries[index].serial)
    }.reversed()
    let keptSize = kept.reduce(0) { $0 + sizes[$1] }
    guard end - keptSize >= Self.bound / 2 else { return }
    try files.replace(path, with: kept.flatMap { entries[$0].encoded }, durably: true)
    (entries, sizes, end) = (kept.map { entries[$0] }, kept.map { sizes[$0] }, keptSize)
  }
}
