import TransitModel

/// The smallest changes to the bytes that add, replace or remove one entry of a collection.
extension Frontmatter {
  /// A stretch of the frontmatter and the bytes to put in its place.
  struct Splice {
    let range: Range<Int>
    /// The new bytes, with LF line ends.
    let text: [UInt8]

    init(_ range: Range<Int>, with text: some Sequence<UInt8>) {
      self.range = range
      self.text = Array(text)
    }

    init(at index: Int, inserting text: some Sequence<UInt8>) { self.init(index..<index, with: text) }
  }

  /// The frontmatter after a splice, parsed afresh.
  func applying(_ splice: Splice) -> Frontmatter { applying([splice]) }

  /// The frontmatter after several splices, which must be in order and must not overlap.
  func applying(_ splices: [Splice]) -> Frontmatter {
    var bytes: [UInt8] = []
    var position = 0
    for splice in splices {
      bytes += source[position..<max(position, splice.range.lowerBound)]
      bytes += lineEnd.applied(to: splice.text)
      position = max(position, splice.range.upperBound)
    }
    return Frontmatter(bytes + source[position...], lineEnd: lineEnd)
  }

  /// Puts `value` where the pair's value is, leaving the key and any comment alone.
  func replacing(valueOf pair: YAMLNode.Pair, slot: Slot?, with value: YAMLScalar, at place: Place) -> Splice {
    let range = slot?.range ?? pair.value.range
    let text = value.rendered(like: pair.value.style, inFlow: place == .flow)
    guard range.isEmpty || pair.value.isBlockCollection else { return Splice(range, with: text.utf8) }
    // The old value is missing or starts on the next line, so the new one goes straight after the colon.
    let afterKey = pair.key.range.upperBound
    guard let colon = source[afterKey..<max(afterKey, range.upperBound)].firstIndex(of: .colon) else {
      return Splice(at: afterKey, inserting: (": " + text).utf8)
    }
    return Splice(colon + 1..<range.upperBound, with: (" " + text).utf8)
  }

  /// Adds an entry to a collection, after the one at `index` or else last.
  ///
  /// - Parameter entry: `key: value` or an item's value. Its later lines are indented to match.
  func inserting(_ entry: [UInt8], into collection: YAMLNode, after index: Int? = nil) -> Splice {
    let entries = ranges(in: collection)
    guard let position = index ?? entries.indices.last else {
      // Only a flow collection can be empty, so this is just inside its closing bracket.
      return Splice(at: collection.range.upperBound - 1, inserting: entry)
    }
    if collection.isFlow { return Splice(at: entries[position].upperBound, inserting: ", ".utf8 + entry) }
    var point = source.startOfNextLine(at: entries[position].upperBound)
    let previous = collection.items?[position] ?? collection.pairs?[position].value
    if previous?.endsInBlockScalar == true {
      // A line of a block scalar can look like a comment, and blank lines can be part of it.
      while source.isBlankLine(at: point) { point = source.startOfNextLine(at: point) }
    }
    let lines = collection.items == nil ? entry : "- ".utf8 + entry
    return Splice(at: point, inserting: indented(lines, as: entries[0]))
  }

  /// Adds a pair above a mapping's first.
  func inserting(_ entry: [UInt8], atTopOf mapping: YAMLNode) -> Splice {
    guard let first = ranges(in: mapping).first else { return inserting(entry, into: mapping) }
    if mapping.isFlow { return Splice(at: first.lowerBound, inserting: entry + ", ".utf8) }
    return Splice(at: source.startOfLine(at: first.lowerBound), inserting: indented(entry, as: first))
  }

  /// Removes one entry of a collection. A comment at the end of its line stays, on a line of its own.
  func removing(entry index: Int, of collection: YAMLNode) -> Splice {
    Splice(rangeToRemove(entry: index, among: ranges(in: collection), isFlow: collection.isFlow), with: [])
  }

  /// Removes several entries at once. They are given in order, and the collection's last is not among them.
  func removing(entries indices: [Int], of collection: YAMLNode) -> Splice {
    let entries = ranges(in: collection)
    var kept: [UInt8] = []
    var position = 0
    for index in indices {
      let range = rangeToRemove(entry: index, among: entries, isFlow: collection.isFlow)
      kept += source[position..<max(position, range.lowerBound)]
      position = max(position, range.upperBound)
    }
    return Splice(0..<position, with: kept.withLineFeeds)
  }

  private func rangeToRemove(entry index: Int, among entries: [Range<Int>], isFlow: Bool) -> Range<Int> {
    guard isFlow else { return rangeToRemove(blockEntry: entries[index]) }
    return rangeToRemove(flowEntry: entries[index], after: index > 0 ? entries[index - 1] : nil)
  }

  /// An entry of a block collection goes with its whole lines, unless a comment follows it.
  private func rangeToRemove(blockEntry entry: Range<Int>) -> Range<Int> {
    let next = source.skippingBlanks(from: entry.upperBound)
    if source[safe: next] == .hash { return entry.lowerBound..<next }
    return source.startOfLine(at: entry.lowerBound)..<source.startOfNextLine(at: entry.upperBound)
  }

  /// An entry of a flow collection goes with the comma after it, or else with the one before it.
  private func rangeToRemove(flowEntry entry: Range<Int>, after previous: Range<Int>?) -> Range<Int> {
    let next = source.skippingBlanks(from: entry.upperBound)
    if source[safe: next] == .comma {
      let afterComma = source.skippingBlanks(from: next + 1)
      let startOfLine = source.startOfLine(at: entry.lowerBound)
      let startsLine = source.skippingBlanks(from: startOfLine) == entry.lowerBound
      if startsLine, source.isBlankLine(at: afterComma) { return startOfLine..<source.startOfNextLine(at: afterComma) }
      return entry.lowerBound..<afterComma
    }
    guard let previous else { return entry }
    let followsComment = source[previous.upperBound..<entry.lowerBound].contains(.hash)
    return followsComment ? entry : previous.upperBound..<entry.upperBound
  }

  /// The bytes of each entry, from its key or dash to the end of its text.
  func ranges(in collection: YAMLNode) -> [Range<Int>] {
    if let pairs = collection.pairs { return pairs.map { range(of: $0, in: collection) } }
    let items = collection.items ?? []
    return collection.isFlow ? items.map(\.range) : items.map(range(ofBlockItem:))
  }

  private func range(of pair: YAMLNode.Pair, in mapping: YAMLNode) -> Range<Int> {
    let isTopLevel = mapping.range == root?.range
    let field = isTopLevel ? pair.key.scalar.flatMap(FieldKey.init(typed:)) : nil
    let place: Place = mapping.isFlow ? .flow : .value
    // After a keyword ` #…` is a comment, which removing the pair must leave.
    let slot = field?.isFreeText == false ? word(of: pair.value, at: place) : text(of: pair.value, at: place)
    guard let slot else { return pair.range }
    return pair.range.lowerBound..<max(pair.range.upperBound, slot.range.upperBound)
  }

  private func range(ofBlockItem item: YAMLNode) -> Range<Int> {
    let dash = source[..<item.range.lowerBound].lastIndex(of: .dash) ?? item.range.lowerBound
    let content = text(of: item, at: .item)?.range ?? item.range
    return dash..<content.upperBound
  }

  /// Makes whole lines of an entry, indented as the line that `sibling` starts on.
  func indented(_ entry: [UInt8], as sibling: Range<Int>) -> [UInt8] {
    let start = source.startOfLine(at: sibling.lowerBound)
    let indentation = source[start..<source.skippingBlanks(from: start)]
    var bytes: [UInt8] = []
    for line in entry.split(separator: .lineFeed, omittingEmptySubsequences: false) {
      if !line.isEmpty { bytes += indentation }
      bytes += line
      bytes.append(.lineFeed)
    }
    return bytes
  }
}
