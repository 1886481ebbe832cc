import TransitModel

/// What is needed to compare and date versions of any file, whatever else it holds.
extension Document {
  /// The fields whose storing is not a write.
  package static let identityFields: [FieldKey] = [.id, .displayId]

  /// The date that decides merges. One that names no zone is read as UTC, so that every clone agrees.
  package var modificationDate: Timestamp? {
    var reader = FieldReader(self, path: "")
    return reader.date(.modificationDate, in: .utc)
  }

  /// Whether two versions say the same, apart from their encoding, their line ends and the fields in `ignored`.
  package func isSame(as other: Document, ignoring ignored: [FieldKey] = identityFields) -> Bool {
    body.withLineFeeds == other.body.withLineFeeds
      && frontmatterBytes(without: ignored) == other.frontmatterBytes(without: ignored)
  }

  /// The order of two versions by their bytes, which settles a tie. A stored id or number counts only last.
  package func precedes(_ other: Document) -> Bool {
    let (mine, theirs) = (
      frontmatterBytes(without: Self.identityFields) + body,
      other.frontmatterBytes(without: Self.identityFields) + other.body
    )
    return mine == theirs ? bytes.lexicographicallyPrecedes(other.bytes) : mine.lexicographicallyPrecedes(theirs)
  }

  /// The keys that differ between two versions, then `description` if the body does.
  package func differences(from other: Document, ignoring ignored: [FieldKey]) -> [String] {
    let (mine, theirs) = (frontmatter.entries, other.frontmatter.entries)
    var seen = Set(ignored.map(Frontmatter.Key.field))
    let names = (mine + theirs).map(\.key).filter { key in
      seen.insert(key).inserted && mine.first { $0.key == key }?.bytes != theirs.first { $0.key == key }?.bytes
    }.map(\.description)
    return names + (description == other.description ? [] : ["description"])
  }

  /// Dates a write at `time`, or just after the version it replaces. A date that cannot be read is left for its owner.
  package mutating func touch(at time: Timestamp) {
    var reader = FieldReader(self, path: "")
    let old = reader.date(.modificationDate, in: .utc)
    guard old != nil || !reader.has(.modificationDate) else { return }
    set(.modificationDate, to: time.after(old))
  }

  /// Stores a value that needs no quotes, or with nil removes its key.
  package mutating func set(_ field: FieldKey, to value: (some CustomStringConvertible)?) {
    if let value { frontmatter.set(field, to: .literal(value.description)) } else { frontmatter.remove(field) }
  }

  /// The document without the later of any two pairs that are the same byte for byte, and the keys of those dropped.
  package func droppingRepeatedPairs() -> (document: Document, keys: [String]) {
    var (result, keys) = (self, [String]())
    let entries = frontmatter.entries
    for index in entries.indices.reversed()
    where entries[..<index].contains(where: { $0.bytes == entries[index].bytes }) {
      guard let root = result.frontmatter.root, index < result.frontmatter.pairs.count else { break }
      result.frontmatter = result.frontmatter.applying(result.frontmatter.removing(entry: index, of: root))
      keys.append(entries[index].key.description)
    }
    return (result, keys)
  }

  private func frontmatterBytes(without fields: [FieldKey]) -> [UInt8] {
    var bytes = frontmatter.source
    let ranges = fields.flatMap(frontmatter.pairs(for:)).map(\.range).sorted { $0.lowerBound > $1.lowerBound }
    for range in ranges {
      let start = bytes.startOfLine(at: range.lowerBound)
      let isWholeLine = frontmatter.place != .flow && bytes.isBlankLine(at: range.upperBound)
      bytes.removeSubrange(isWholeLine ? start..<bytes.startOfNextLine(at: range.upperBound) : range)
    }
    return bytes.withLineFeeds
  }
}
