import TransitModel

/// Changes to one top-level key. Each leaves every byte of every other key as it was.
extension Frontmatter {
  /// A top-level key, whether or not Transit knows it. All spellings of a known key are one key.
  enum Key: Hashable, CustomStringConvertible {
    case field(FieldKey)
    case other(String)

    init(_ name: String) { self = FieldKey(typed: name).map(Key.field) ?? .other(name) }

    var known: FieldKey? { if case .field(let key) = self { key } else { nil } }

    var description: String {
      switch self {
      case .field(let key): key.rawValue
      case .other(let name): name
      }
    }
  }

  /// Each top-level key with the bytes of its pair, in LF form.
  var entries: [(key: Key, bytes: [UInt8])] {
    guard let root else { return [] }
    return zip(pairs, ranges(in: root)).map { pair, range in
      (Key(pair.key.scalar ?? source.text(in: pair.key.range)), Array(source[range]).withLineFeeds)
    }
  }

  /// The value under a top-level key, as free text or as a word, whichever the key holds.
  func slot(of node: YAMLNode, under key: FieldKey) -> Slot? {
    key.isFreeText ? text(of: node, at: place) : word(of: node, at: place)
  }

  /// Gives a key a value. If the key is there twice, or could not be read, what was there gives way.
  mutating func set(_ key: FieldKey, to value: YAMLScalar) {
    removeFaults(of: key)
    while pairs(for: key).count > 1 {
      guard removeLastPair(of: key) else { break }
    }
    guard let pair = pairs(for: key).first else {
      return insert(Array("\(key): \(value.rendered(inFlow: place == .flow))".utf8), as: key)
    }
    self = applying(replacing(valueOf: pair, slot: slot(of: pair.value, under: key), with: value, at: place))
  }

  mutating func remove(_ key: FieldKey) {
    removeFaults(of: key)
    while removeLastPair(of: key) {}
  }

  /// Makes a key's pair these bytes, or with nil removes it.
  mutating func setEntry(_ key: Key, to bytes: [UInt8]?) {
    guard let root, let index = entries.firstIndex(where: { $0.key == key }) else {
      if let bytes { insert(bytes, as: key.known) }
      return
    }
    if let bytes {
      self = applying(Splice(ranges(in: root)[index], with: bytes))
    } else {
      self = applying(removing(entry: index, of: root))
    }
  }

  /// Adds a pair after the nearest key that comes before it in a new file. An unknown key goes last.
  mutating func insert(_ pair: [UInt8], as key: FieldKey?) {
    guard let root else {
      self = applying(Splice(at: source.count, inserting: pair + [.lineFeed]))
      return
    }
    guard let key else {
      self = applying(inserting(pair, into: root))
      return
    }
    let present = entries.map(\.key)
    let nearestFirst = FieldKey.inFileOrder.prefix { $0 != key }.reversed()
    if let index = nearestFirst.lazy.compactMap({ present.lastIndex(of: .field($0)) }).first {
      self = applying(inserting(pair, into: root, after: index))
    } else {
      self = applying(inserting(pair, atTopOf: root))
    }
  }

  private mutating func removeFaults(of key: FieldKey) {
    for fault in faults(for: key).reversed() { self = applying(Splice(fault.range, with: [])) }
  }

  /// Returns whether there was one to remove.
  private mutating func removeLastPair(of key: FieldKey) -> Bool {
    guard let root, let index = entries.lastIndex(where: { $0.key == .field(key) }) else { return false }
    let sizeBefore = source.count
    self = applying(removing(entry: index, of: root))
    return source.count < sizeBefore
  }
}
