import UnicodeText

/// One folder of a commit, as git stores it.
struct Tree {
  /// A name in a tree is bytes, in no particular encoding.
  typealias Name = ArraySlice<UInt8>

  /// The mode, a space, the name, a NUL and the raw hash.
  private struct Record {
    let bytes: ArraySlice<UInt8>
    let nameRange: Range<Int>

    var name: Name { bytes[nameRange] }
    var mode: String { bytes[..<(nameRange.lowerBound - 1)].utf8Text }

    var entry: TreeEntry? {
      guard let id = ObjectID(raw: bytes[(nameRange.upperBound + 1)...]) else { return nil }
      return TreeEntry(mode: mode, id: id)
    }

    /// git sorts a folder as if its name ended in a slash.
    var sortKey: [UInt8] {
      var key = Array(name)
      if mode == TreeEntry.folderMode { key.append(UInt8(ascii: "/")) }
      return key
    }
  }

  private var records: [Record] = []

  init() {}

  /// - Parameter id: Any hash from the same repository, which tells how long the hashes in the tree are.
  init(_ id: ObjectID, bytes: [UInt8]) {
    let hashLength = id.description.utf8.count / 2
    var start = 0
    while let space = bytes[start...].firstIndex(of: .space), let nul = bytes[space...].firstIndex(of: .nul) {
      let end = nul + 1 + hashLength
      guard end <= bytes.count else { break }
      records.append(Record(bytes: bytes[start..<end], nameRange: space + 1..<nul))
      start = end
    }
  }

  var isEmpty: Bool { records.isEmpty }

  var bytes: [UInt8] {
    var bytes: [UInt8] = []
    for record in records { bytes += record.bytes }
    return bytes
  }

  /// The entries that have one of these names.
  func entries(named names: Set<Name>) -> [Name: TreeEntry] {
    var found: [Name: TreeEntry] = [:]
    for record in records where names.contains(record.name) { found[record.name] = record.entry }
    return found
  }

  /// Sets the entries with these names, and removes those that are given as nil.
  mutating func apply(_ changes: [Name: TreeEntry?]) {
    let kept = records.filter { !changes.keys.contains($0.name) }
    var added: [(record: Record, key: [UInt8])] = []
    for case (let name, let entry?) in changes {
      let record = Self.record(name: name, entry: entry)
      added.append((record, record.sortKey))
    }
    added.sort { $0.key.lexicographicallyPrecedes($1.key) }

    // The kept records are in order already, so the added ones are merged in. A large tree is not sorted again.
    records = []
    var rest = kept[...]
    for (record, key) in added {
      let place = Self.firstIndex(in: rest, after: key)
      records += rest[..<place]
      records.append(record)
      rest = rest[place...]
    }
    records += rest
  }

  /// Where a record with this key belongs, by binary search.
  private static func firstIndex(in records: ArraySlice<Record>, after key: [UInt8]) -> Int {
    var range = records.indices
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      let isBefore = records[middle].sortKey.lexicographicallyPrecedes(key)
      range = isBefore ? middle + 1..<range.upperBound : range.lowerBound..<middle
    }
    return range.lowerBound
  }

  private static func record(name: Name, entry: TreeEntry) -> Record {
    let prefix = Array((entry.mode + " ").utf8)
    let bytes = prefix + name + [.nul] + entry.id.raw
    return Record(bytes: bytes[...], nameRange: prefix.count..<prefix.count + name.count)
  }
}
