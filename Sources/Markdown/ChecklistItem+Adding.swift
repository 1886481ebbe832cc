import UnicodeText

extension ChecklistItem {
  /// The document with more items: after its checklist if it has one, else at its end. Nil if they would not be items
  /// there, as inside a code fence that is never closed.
  package static func adding(_ texts: [String], to bytes: [UInt8], lineEnd: [UInt8]) throws(MarkdownLimit) -> [UInt8]? {
    let items = try read(from: bytes)
    let expectedCount = items.count + texts.count

    if let sibling = lastOutermost(of: items), sibling.markColumn <= longestMarker {
      let boxStart = sibling.markOffset - 1
      let marker = bytes[sibling.range.lowerBound..<boxStart]
      let newLines = lines(for: texts, marker: marker, lineEnd: lineEnd)
      let extended = inserting(newLines, into: bytes, before: sibling.range.upperBound, lineEnd: lineEnd)
      if try read(from: extended).count == expectedCount { return extended }
    }

    var newList = lines(for: texts, marker: "- ".utf8, lineEnd: lineEnd)
    if !bytes.allSatisfy(\.isSpaceOrLineEnd) { newList = lineEnd + newList }
    let appended = inserting(newList, into: bytes, before: bytes.count, lineEnd: lineEnd)
    guard try read(from: appended).count == expectedCount else { return nil }
    return appended
  }

  /// What stands before an item's box is copied for each new one, unless it has more bytes than this.
  private static let longestMarker = 100

  /// How far into its line the item's mark is, in bytes.
  private var markColumn: Int { markOffset - range.lowerBound }

  /// The last item that is indented no further than the first.
  private static func lastOutermost(of items: [ChecklistItem]) -> ChecklistItem? {
    guard let first = items.first else { return nil }
    return items.last { $0.markColumn <= first.markColumn }
  }

  private static func lines(for texts: [String], marker: some Sequence<UInt8>, lineEnd: [UInt8]) -> [UInt8] {
    var lines: [UInt8] = []
    for text in texts {
      lines += marker
      lines += "[ ] \(text)".utf8
      lines += lineEnd
    }
    return lines
  }

  /// The document with `lines` after the last line before `limit` that has anything on it.
  private static func inserting(_ lines: [UInt8], into bytes: [UInt8], before limit: Int, lineEnd: [UInt8]) -> [UInt8] {
    var point = bytes.count
    let lastVisible = bytes[..<limit].lastIndex { !$0.isSpaceOrLineEnd }
    if let lastVisible, let lineFeed = bytes[lastVisible...].firstIndex(of: .lineFeed) { point = lineFeed + 1 }

    var result = Array(bytes[..<point])
    if let last = result.last, last != .lineFeed { result += lineEnd }
    result += lines
    result += bytes[point...]
    return result
  }
}
