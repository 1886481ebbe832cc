import TransitModel
import UnicodeText

/// Changes to one field. Each leaves every byte of every other key as it was.
extension Frontmatter {
  /// Gives a field a value. If the key is there twice, or could not be read, what was there gives way.
  mutating func set(_ field: FieldKey, to value: YAMLScalar) {
    removeFaults(of: field)
    while pairs(for: field).count > 1 {
      guard removeLastPair(of: field) else { break }
    }
    guard let pair = pairs(for: field).first else {
      return insert(Array("\(field.rawValue): \(value.rendered(inFlow: place == .flow))".utf8), as: field)
    }
    let slot = field.isFreeText ? text(of: pair.value, at: place) : word(of: pair.value, at: place)
    self = applying(replacing(valueOf: pair, slot: slot, with: value, at: place))
  }

  mutating func remove(_ field: FieldKey) {
    removeFaults(of: field)
    while removeLastPair(of: field) {}
  }

  // MARK: Tags

  /// Changes the list of tags from `old` to `new`, item by item where it is a YAML list.
  mutating func setTags(from old: [String], to new: [String]) {
    guard let list = pairs(for: .tags).first?.value, list.items != nil, !(list.isFlow && new.isEmpty) else {
      return new.isEmpty ? remove(.tags) : set(.tags, to: .list(new))
    }
    let had = Set(old)
    let wanted = Set(new)
    let added = new.filter { !had.contains($0) }.map { YAMLScalar.text($0).rendered(inFlow: list.isFlow) }
    if !added.isEmpty {
      let entries = added.joined(separator: list.isFlow ? ", " : "\n- ")
      self = applying(inserting(Array(entries.utf8), into: list))
    }
    removeEntries(of: .tags) { frontmatter, list in
      (list.items ?? []).map { !wanted.contains(frontmatter.text(of: $0, at: list.isFlow ? .flow : .item)?.text ?? "") }
    }
  }

  // MARK: Metadata

  /// Sets keys, adding new ones in alphabetical order. However many they are, the frontmatter is parsed a few times.
  mutating func setMetadata(_ values: [String: String]) {
    guard !values.isEmpty else { return }
    guard let map = pairs(for: .metadata).first?.value, let entries = map.pairs else { return startMetadata(values) }
    let valuePlace: Place = map.isFlow ? .flow : .value
    var missing = values
    let replacements = entries.compactMap { entry -> Splice? in
      guard let key = entry.key.scalar, let value = missing.removeValue(forKey: key) else { return nil }
      return replacing(valueOf: entry, slot: text(of: entry.value, at: valuePlace), with: .text(value), at: valuePlace)
    }
    if !replacements.isEmpty {
      self = applying(replacements)
      removeRepeats(ofMetadata: Set(values.keys))
    }
    guard !missing.isEmpty, let map = pairs(for: .metadata).first?.value, map.pairs != nil else { return }
    let added = Self.rendered(missing, inFlow: map.isFlow).joined(separator: map.isFlow ? ", " : "\n")
    self = applying(inserting(Array(added.utf8), into: map))
  }

  mutating func removeMetadata(_ keys: Set<String>) {
    guard !keys.isEmpty else { return }
    removeEntries(of: .metadata) { _, map in (map.pairs ?? []).map { $0.key.scalar.map(keys.contains) == true } }
  }

  /// Writes the map where there is none, or only its key.
  private mutating func startMetadata(_ values: [String: String]) {
    let entries = Self.rendered(values, inFlow: place == .flow)
    let lines = entries.map { "  " + $0 }.joined(separator: "\n")
    if let pair = pairs(for: .metadata).first, pair.value.range.isEmpty, place != .flow {
      let point = source.startOfNextLine(at: pair.range.upperBound)
      self = applying(Splice(at: point, inserting: indented(Array(lines.utf8), as: pair.range)))
      return
    }
    remove(.metadata)
    let text = place == .flow ? "metadata: {\(entries.joined(separator: ", "))}" : "metadata:\n\(lines)"
    insert(Array(text.utf8), as: .metadata)
  }

  private mutating func removeRepeats(ofMetadata keys: Set<String>) {
    removeEntries(of: .metadata) { _, map in
      var seen: Set<String> = []
      return (map.pairs ?? []).map { pair in
        guard let key = pair.key.scalar, keys.contains(key) else { return false }
        return !seen.insert(key).inserted
      }
    }
  }

  /// Each as `key: value`, by key.
  private static func rendered(_ values: [String: String], inFlow: Bool) -> [String] {
    values.sorted(by: <).map { key, value in
      "\(YAMLScalar.text(key).rendered(inFlow: inFlow)): \(YAMLScalar.text(value).rendered(inFlow: inFlow))"
    }
  }

  // MARK: Any key

  /// A top-level key, whether or not Transit knows it. All spellings of a field are one key.
  enum Key: Hashable, CustomStringConvertible {
    case field(FieldKey)
    case other(String)

    var description: String {
      switch self {
      case .field(let field): field.rawValue
      case .other(let name): name
      }
    }
  }

  /// Each top-level key with the bytes of its pair, in LF form.
  var entries: [(key: Key, bytes: [UInt8])] {
    zip(pairs, root.map(ranges) ?? []).map { pair, range in
      let name = pair.key.scalar ?? source.text(in: pair.key.range)
      return (FieldKey(typed: name).map(Key.field) ?? .other(name), Array(source[range]).withLineFeeds)
    }
  }

  /// Makes a key's pair these bytes, or with nil removes it.
  mutating func setEntry(_ key: Key, to bytes: [UInt8]?) {
    if let root, let index = entries.firstIndex(where: { $0.key == key }) {
      self = applying(bytes.map { Splice(ranges(in: root)[index], with: $0) } ?? removing(entry: index, of: root))
    } else if let bytes {
      if case .field(let field) = key { insert(bytes, as: field) } else { insert(bytes, as: nil) }
    }
  }

  /// Adds a pair after the nearest field that comes before it in a new file.
  private mutating func insert(_ entry: [UInt8], as field: FieldKey?) {
    guard let root else {
      self = applying(Splice(at: source.count, inserting: entry + [.lineFeed]))
      return
    }
    let earlier = FieldKey.allCases.prefix { $0 != field }.reversed()
    let keys = entries.map(\.key)
    if field == nil {
      self = applying(inserting(entry, into: root))
    } else if let index = earlier.lazy.compactMap({ keys.lastIndex(of: .field($0)) }).first {
      self = applying(inserting(entry, into: root, after: index))
    } else {
      self = applying(inserting(entry, atTopOf: root))
    }
  }

  private mutating func removeFaults(of field: FieldKey) {
    for fault in faults(for: field).reversed() { self = applying(Splice(fault.range, with: [])) }
  }

  private mutating func removeLastPair(of field: FieldKey) -> Bool {
    guard let root, let index = entries.lastIndex(where: { $0.key == .field(field) }) else { return false }
    let size = source.count
    self = applying(removing(entry: index, of: root))
    return source.count < size
  }

  /// Removes the entries of a field's collection that `marks` picks, and the key too if none is left.
  private mutating func removeEntries(of field: FieldKey, marks: (Frontmatter, YAMLNode) -> [Bool]) {
    while let collection = pairs(for: field).first?.value, case let marked = marks(self, collection),
      let index = marked.lastIndex(of: true)
    {
      let size = source.count
      let others = marked[..<index].indices.filter { marked[$0] }
      // One by one leaves the neatest layout, but each removal parses everything again.
      if others.count > 32 {
        self = applying(removing(entries: others, of: collection))
      } else {
        self = applying(removing(entry: index, of: collection))
      }
      if marked.count == 1 { return remove(field) }
      guard source.count < size else { return }
    }
  }
}
