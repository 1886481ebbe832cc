extension ChecklistItem {
  /// The document with more items: after its checklist if it has one, else at its end. Nil if they would not be items
  /// there, as inside a code fence that is never closed.
  package static func adding(_ texts: [String], to bytes: [UInt8], lineEnd: [UInt8]) throws(MarkdownLimit) -> [UInt8]? {
    let items = try read(from: bytes)
    let isSpace = { (byte: UInt8) in byte.isSpaceOrTab || byte.isLineEnd }
    func inserting(marker: some Sequence<UInt8>, after gap: [UInt8], before limit: Int) -> [UInt8] {
      // After the last line that has anything on it.
      let last = bytes[..<limit].lastIndex { !isSpace($0) }
      let point = last.map { bytes[$0...].firstIndex(of: .lineFeed).map { $0 + 1 } ?? bytes.count } ?? bytes.count
      var result = Array(bytes[..<point])
      if point > 0, bytes[point - 1] != .lineFeed { result += lineEnd }
      result += gap
      for text in texts {
        result += marker
        result += "[ ] \(text)".utf8
        result += lineEnd
      }
      return result + bytes[point...]
    }

    let indent = { (item: ChecklistItem) in item.markOffset - item.range.lowerBound }
    let outermost = items.first.map(indent) ?? 0
    if let sibling = items.last(where: { indent($0) <= outermost }), indent(sibling) <= longestMarker {
      let marker = bytes[sibling.range.lowerBound..<sibling.markOffset - 1]
      let extended = inserting(marker: marker, after: [], before: sibling.range.upperBound)
      if try read(from: extended).count == items.count + texts.count { return extended }
    }
    let appended = inserting(marker: "- ".utf8, after: bytes.allSatisfy(isSpace) ? [] : lineEnd, before: bytes.count)
    return try read(from: appended).count == items.count + texts.count ? appended : nil
  }

  /// What stands before an item's box is copied for each new one, unless it has more bytes than this.
  private static let longestMarker = 100
}
