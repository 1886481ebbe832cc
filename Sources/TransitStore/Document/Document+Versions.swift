import TransitModel

/// What is needed to compare and date versions of any file, whatever else it holds.
extension Document {
  /// The fields that say which task a file holds. Storing them does not count as an edit.
  package static let identityFields: [FieldKey] = [.id, .displayId]

  /// The date that decides merges. One that names no zone is read as UTC, so that every clone agrees.
  package var modificationDate: Timestamp? {
    var reader = FieldReader(self, path: "")
    return reader.date(.modificationDate, in: .utc)
  }

  /// When this version counts as written. That is its own date, unless the write did not advance it.
  ///
  /// - Parameters:
  ///   - earlier: The date of the version that it replaced.
  ///   - fallback: When its commit was made, or its file saved.
  package func timeOfWriting(after earlier: Timestamp?, orElse fallback: Timestamp) -> Timestamp {
    // It is not enough that the dates differ: a rebased hand edit has an older date than its new parent.
    let date = modificationDate ?? .distantPast
    return date > earlier ?? .distantPast ? date : max(date, fallback)
  }

  /// Whether two versions say the same, apart from their encoding, their line ends and the fields in `ignored`.
  package func isSame(as other: Document, ignoring ignored: [FieldKey] = identityFields) -> Bool {
    body.withLineFeeds == other.body.withLineFeeds
      && frontmatterBytes(without: ignored) == other.frontmatterBytes(without: ignored)
  }

  /// Orders two versions by their bytes, which settles a tie. A stored id or number counts only if all else is equal.
  package func precedes(_ other: Document) -> Bool {
    let mine = frontmatterBytes(without: Self.identityFields) + body
    let theirs = other.frontmatterBytes(without: Self.identityFields) + other.body
    if mine == theirs { return bytes.lexicographicallyPrecedes(other.bytes) }
    return mine.lexicographicallyPrecedes(theirs)
  }

  /// Lists the keys that differ between two versions, then `description` if the body does.
  package func differences(from other: Document, ignoring ignored: [FieldKey]) -> [String] {
    let mine = frontmatter.entries
    let theirs = other.frontmatter.entries
    var seen = Set(ignored.map(Frontmatter.Key.field))
    var names: [String] = []
    for (key, _) in mine + theirs where seen.insert(key).inserted {
      let myEntry = mine.first { $0.key == key }
      let theirEntry = theirs.first { $0.key == key }
      if myEntry?.bytes != theirEntry?.bytes { names.append(key.description) }
    }
    if description != other.description { names.append("description") }
    return names
  }

  /// Dates a write at `time`, or just after the version it replaces. A date that cannot be read is left as it is.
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
    var result = self
    var keys: [String] = []
    let entries = frontmatter.entries
    // Going from the end keeps the indices of the earlier pairs valid.
    for index in entries.indices.reversed() {
      let isRepeat = entries[..<index].contains { $0.bytes == entries[index].bytes }
      guard isRepeat else { continue }
      guard let root = result.frontmatter.root, index < result.frontmatter.pairs.count else { break }
      result.frontmatter = result.frontmatter.applying(result.frontmatter.removing(entry: index, of: root))
      keys.append(entries[index].key.description)
    }
    return (result, keys)
  }

  /// The frontmatter with LF line ends and without the pairs of `fields`, for comparing.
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
