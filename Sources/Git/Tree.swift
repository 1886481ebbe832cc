/// What a tree holds at a path.
package struct TreeEntry: Equatable, Sendable {
  package static let fileMode = "100644"
  static let folderMode = "40000"
  static let submoduleMode = "160000"

  package let mode: String
  package let id: ObjectID

  package init(mode: String, id: ObjectID) {
    self.mode = mode
    self.id = id
  }

  /// False for a folder, a symbolic link and a submodule.
  package var isRegularFile: Bool { mode.hasPrefix("100") }
}

/// One folder of a commit, as git stores it.
struct Tree {
  /// The mode, a space, the name, a NUL and the raw hash.
  private struct Record {
    let bytes: ArraySlice<UInt8>
    let nameRange: Range<Int>

    var name: ArraySlice<UInt8> { bytes[nameRange] }
    var mode: String { String(decoding: bytes[..<(nameRange.lowerBound - 1)], as: UTF8.self) }
    var entry: TreeEntry? { ObjectID(raw: bytes[(nameRange.upperBound + 1)...]).map { TreeEntry(mode: mode, id: $0) } }

    /// git sorts a folder as if its name ended in a slash.
    var sortKey: [UInt8] { Array(name) + (mode == TreeEntry.folderMode ? [UInt8(ascii: "/")] : []) }
  }

  private var records: [Record] = []

  init() {}

  init(_ id: ObjectID, bytes: [UInt8]) {
    let hashLength = id.description.utf8.count / 2
    var start = 0
    while let space = bytes[start...].firstIndex(of: 0x20), let nul = bytes[space...].firstIndex(of: 0),
      nul + hashLength < bytes.count
    {
      let end = nul + 1 + hashLength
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
  func entries(named names: Set<ArraySlice<UInt8>>) -> [ArraySlice<UInt8>: TreeEntry] {
    var found: [ArraySlice<UInt8>: TreeEntry] = [:]
    for record in records where names.contains(record.name) { found[record.name] = record.entry }
    return found
  }

  /// Sets the entries with these names, and removes those that are given as nil.
  mutating func apply(_ changes: [ArraySlice<UInt8>: TreeEntry?]) {
    let kept = records.filter { changes.index(forKey: $0.name) == nil }
    let added = changes.compactMap { name, entry in entry.map { Self.record(name: name, entry: $0) } }
      .map { (record: $0, key: $0.sortKey) }
      .sorted { $0.key.lexicographicallyPrecedes($1.key) }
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

  private static func firstIndex(in records: ArraySlice<Record>, after key: [UInt8]) -> Int {
    var range = records.indices
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      let isBefore = records[middle].sortKey.lexicographicallyPrecedes(key)
      range = isBefore ? middle + 1..<range.upperBound : range.lowerBound..<middle
    }
    return range.lowerBound
  }

  private static func record(name: ArraySlice<UInt8>, entry: TreeEntry) -> Record {
    let mode = Array((entry.mode + " ").utf8)
    let bytes = mode + name + [0] + entry.id.raw
    return Record(bytes: bytes[...], nameRange: mode.count..<mode.count + name.count)
  }
}

extension ObjectStore {
  /// Writes the tree that is `tree` with other entries at some paths. A nil entry removes its path, and a folder that
  /// is left empty goes too.
  package func tree(_ tree: ObjectID, applying changes: [String: TreeEntry?]) throws -> ObjectID {
    try write(tree, with: changes.map { TreeChange(path: $0, action: $1.map { .set($0) } ?? .remove) })
  }

  /// Writes the tree that is `tree` with other contents in some of its files. Their modes stay.
  package func tree(_ tree: ObjectID, replacing blobs: [String: ObjectID]) throws -> ObjectID {
    try write(tree, with: blobs.map { TreeChange(path: $0, action: .replaceContents($1)) })
  }

  package func emptyTree() throws -> ObjectID { try write(Object(.tree, [])) }

  private func write(_ id: ObjectID, with changes: [TreeChange]) throws -> ObjectID {
    try write(Object(.tree, tree(id, applying: changes).bytes))
  }

  private func tree(_ id: ObjectID?, applying changes: [TreeChange]) throws -> Tree {
    var tree = try id.map { Tree($0, bytes: try require($0)) } ?? Tree()
    let existing = tree.entries(named: Set(changes.compactMap(\.components.first)))
    var entries: [ArraySlice<UInt8>: TreeEntry?] = [:]
    var deeper: [ArraySlice<UInt8>: [TreeChange]] = [:]
    for var change in changes {
      guard let name = change.components.popFirst() else { continue }
      if change.components.isEmpty {
        entries[name] = .some(try change.entry(replacing: existing[name]))
      } else {
        deeper[name, default: []].append(change)
      }
    }
    for (name, changes) in deeper {
      let old = existing[name].flatMap { $0.mode == TreeEntry.folderMode ? $0.id : nil }
      let folder = try self.tree(old, applying: changes)
      if !folder.isEmpty {
        entries[name] = TreeEntry(mode: TreeEntry.folderMode, id: try write(Object(.tree, folder.bytes)))
      } else if old != nil, entries.index(forKey: name) == nil {
        // Unless a file takes the folder's place.
        entries[name] = .some(nil)
      }
    }
    tree.apply(entries)
    return tree
  }
}

private struct TreeChange {
  enum Action {
    case set(TreeEntry)
    case replaceContents(ObjectID)
    case remove
  }

  let path: String
  let action: Action
  /// What is left of the path below the folder that is being changed.
  var components: ArraySlice<ArraySlice<UInt8>>

  init(path: String, action: Action) {
    self.path = path
    self.action = action
    components = Array(path.utf8).split(separator: UInt8(ascii: "/"))[...]
  }

  func entry(replacing old: TreeEntry?) throws -> TreeEntry? {
    switch action {
    case .set(let entry): return entry
    case .remove: return nil
    case .replaceContents(let blob):
      guard let old else { throw GitError(operation: "Editing a tree", message: "It has no \(path).") }
      return TreeEntry(mode: old.mode, id: blob)
    }
  }
}
