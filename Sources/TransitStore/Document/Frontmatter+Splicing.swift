import TransitModel

/// The smallest changes to the bytes that add, replace or remove one entry of a collection.
extension Frontmatter {
  struct Splice {
    let range: Range<Int>
    /// With LF line ends.
    let text: [UInt8]

    init(_ range: Range<Int>, with text: some Sequence<UInt8>) {
      self.range = range
      self.text = Array(text)
    }

    init(at index: Int, inserting text: some Sequence<UInt8>) { self.init(index..<index, with: text) }
  }

  /// The frontmatter after a splice, parsed afresh.
  func applying(_ splice: Splice) -> Frontmatter { applying([splice]) }

  /// The same for splices that are in order and do not overlap.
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
      return Splice(at: collection.range.upperBound - 1, inserting: entry)
    }
    if collection.isFlow { return Splice(at: entries[position].upperBound, inserting: ", ".utf8 + entry) }
    var point = source.startOfNextLine(at: entries[position].upperBound)
    if (collection.items?[position] ?? collection.pairs?[position].value)?.endsInBlockScalar == true {
      // A line of a block scalar can look like a comment, and blank lines can be part of it.
      while source.isBlankLine(at: point) { point = source.startOfNextLine(at: point) }
    }
    return Splice(at: point, inserting: indented(collection.items == nil ? entry : "- ".utf8 + entry, as: entries[0]))
  }

  /// Adds a pair above a mapping's first.
  func inserting(_ entry: [UInt8], atTopOf mapping: YAMLNode) -> Splice {
    guard let first = ranges(in: mapping).first else { return inserting(entry, into: mapping) }
    if mapping.isFlow { return Splice(at: first.lowerBound, inserting: entry + ", ".utf8) }
    return Splice(at: source.startOfLine(at: first.lowerBound), inserting: indented(entry, as: first))
  }

  /// Removes one entry of a collection. A comment at the end of its line stays, on a line of its own.
  func removing(entry index: Int, of collection: YAMLNode) -> Splice {
    removing(entry: index, among: ranges(in: collection), isFlow: collection.isFlow)
  }

  /// Removes several entries at once. They are given in order, and the collection's last is not among them.
  func removing(entries indices: [Int], of collection: YAMLNode) -> Splice {
    let entries = ranges(in: collection)
    var kept: [UInt8] = []
    var position = 0
    for index in indices {
      let range = removing(entry: index, among: entries, isFlow: collection.isFlow).range
      kept += source[position..<max(position, range.lowerBound)]
      position = max(position, range.upperBound)
    }
    return Splice(0..<position, with: kept.withLineFeeds)
  }

  private func removing(entry index: Int, among entries: [Range<Int>], isFlow: Bool) -> Splice {
    let entry = entries[index]
    guard isFlow else {
      let rest = source.skippingBlanks(from: entry.upperBound)
      if source[safe: rest] == .hash { return Splice(entry.lowerBound..<rest, with: []) }
      return Splice(source.startOfLine(at: entry.lowerBound)..<source.startOfNextLine(at: entry.upperBound), with: [])
    }
    let next = source.skippingBlanks(from: entry.upperBound)
    if source[safe: next] == .comma {
      let end = source.skippingBlanks(from: next + 1)
      let start = source.startOfLine(at: entry.lowerBound)
      let isAloneOnLine = source.skippingBlanks(from: start) == entry.lowerBound && source.isBlankLine(at: end)
      return Splice(isAloneOnLine ? start..<source.startOfNextLine(at: end) : entry.lowerBound..<end, with: [])
    }
    let gap = (index > 0 ? entries[index - 1].upperBound : entry.lowerBound)..<entry.lowerBound
    return Splice((source[gap].contains(.hash) ? gap.upperBound : gap.lowerBound)..<entry.upperBound, with: [])
  }

  /// The bytes of each entry, from its key or dash to the end of its text.
  func ranges(in collection: YAMLNode) -> [Range<Int>] {
    if let pairs = collection.pairs {
      return pairs.map { pair in
        // After a keyword ` #…` is a comment, which removing the pair must leave.
        let isWord =
          collection.range == root?.range && pair.key.scalar.flatMap(FieldKey.init(typed:))?.isFreeText == false
        let place: Place = collection.isFlow ? .flow : .value
        let slot = isWord ? word(of: pair.value, at: place) : text(of: pair.value, at: place)
        return pair.range.lowerBound..<max(pair.range.upperBound, slot?.range.upperBound ?? 0)
      }
    }
    return (collection.items ?? []).map { item in
      guard !collection.isFlow else { return item.range }
      let dash = source[..<item.range.lowerBound].lastIndex(of: .dash) ?? item.range.lowerBound
      return dash..<(text(of: item, at: .item)?.range ?? item.range).upperBound
    }
  }

  /// Whole lines, indented as the line that `sibling` starts on.
  func indented(_ entry: [UInt8], as sibling: Range<Int>) -> [UInt8] {
    let start = source.startOfLine(at: sibling.lowerBound)
    let indentation = source[start..<source.skippingBlanks(from: start)]
    return entry.split(separator: .lineFeed, omittingEmptySubsequences: false)
      .flatMap { ($0.isEmpty ? [] : indentation) + $0 + [.lineFeed] }
  }
}

extension FieldKey {
  /// Whether the value is someone's own words, in which `#12` is text, as opposed to a keyword, number or date.
  var isFreeText: Bool { [.name, .title, .project, .gitRepo, .author, .tags, .metadata].contains(self) }
}
