import UnicodeText

// Documents are handled as bytes: Swift's strings join CR with LF, and cannot hold what is not UTF-8.

extension UInt8 {
  static let hash = UInt8(ascii: "#")
  static let comma = UInt8(ascii: ",")
  static let dash = UInt8(ascii: "-")
  static let colon = UInt8(ascii: ":")
}

extension [UInt8] {
  subscript(safe index: Int) -> UInt8? { indices.contains(index) ? self[index] : nil }

  func text(in range: Range<Int>) -> String { String(decoding: self[range], as: UTF8.self) }

  func startOfLine(at index: Int) -> Int {
    guard let feed = self[..<index].lastIndex(of: .lineFeed) else { return 0 }
    return feed + 1
  }

  /// Where the line's LF or CRLF is. For a last line that has neither, it is the end of the bytes.
  func endOfLine(at index: Int) -> Int {
    guard let feed = self[index...].firstIndex(of: .lineFeed) else { return count }
    let followsReturn = feed > index && self[feed - 1] == .carriageReturn
    return followsReturn ? feed - 1 : feed
  }

  func startOfNextLine(at index: Int) -> Int {
    guard let feed = self[index...].firstIndex(of: .lineFeed) else { return count }
    return feed + 1
  }

  /// How a line ends. One that has no end counts as ending in LF.
  func lineEnd(ofLineAt index: Int) -> LineEnd {
    self[safe: endOfLine(at: index)] == .carriageReturn ? .carriageReturnLineFeed : .lineFeed
  }

  /// The number of the line that `index` is on, counted from 1.
  func lineNumber(at index: Int) -> Int { self[..<index].count { $0 == .lineFeed } + 1 }

  /// The lines of a stretch, each with its line end.
  func lines(in range: Range<Int>) -> [Range<Int>] {
    var lines: [Range<Int>] = []
    var start = range.lowerBound
    while start < range.upperBound {
      let end = Swift.min(startOfNextLine(at: start), range.upperBound)
      lines.append(start..<end)
      start = end
    }
    return lines
  }

  /// The first place from `index` on that holds neither a space nor a tab.
  func skippingBlanks(from index: Int) -> Int { self[index...].firstIndex { !$0.isSpaceOrTab } ?? count }

  /// Whether the line is blank from `index` on. At the end of the bytes there is no line, so this is false.
  func isBlankLine(at index: Int) -> Bool { index < count && skippingBlanks(from: index) >= endOfLine(at: index) }

  /// The range without the blanks and line ends at its end.
  func trimmingEnd(of range: Range<Int>) -> Range<Int> {
    guard let last = self[range].lastIndex(where: { !$0.isSpaceOrTab && !$0.isLineEnd }) else {
      return range.lowerBound..<range.lowerBound
    }
    return range.lowerBound..<last + 1
  }

  /// Where typed text ends: at the end of the line, or at a `#` with space on both sides.
  ///
  /// YAML would end it at any ` #`, but `fix #12` and `#ff8800` are not meant as comments.
  func endOfText(from index: Int) -> Int {
    let end = endOfLine(at: index)
    for position in index..<end where self[position] == .hash {
      let hasSpaceBefore = self[safe: position - 1]?.isSpaceOrTab == true
      let hasSpaceAfter = position + 1 == end || self[position + 1].isSpaceOrTab
      if hasSpaceBefore, hasSpaceAfter { return position }
    }
    return end
  }

  /// Whether the bytes are the same but for their line ends, which git may convert.
  package func isSameText(as other: [UInt8]) -> Bool { self == other || withLineFeeds == other.withLineFeeds }

  /// The bytes with each CRLF as LF.
  var withLineFeeds: [UInt8] {
    guard contains(.carriageReturn) else { return self }
    var bytes: [UInt8] = []
    bytes.reserveCapacity(count)
    for (index, byte) in enumerated() {
      let startsCRLF = byte == .carriageReturn && self[safe: index + 1] == .lineFeed
      if !startsCRLF { bytes.append(byte) }
    }
    return bytes
  }
}

/// The line end that a document uses.
enum LineEnd: String, Sendable {
  case lineFeed = "\n"
  case carriageReturnLineFeed = "\r\n"

  /// Converts bytes with LF line ends to this kind.
  func applied(to bytes: some Sequence<UInt8>) -> [UInt8] {
    if self == .lineFeed { return Array(bytes) }
    var converted: [UInt8] = []
    for byte in bytes {
      if byte == .lineFeed { converted.append(.carriageReturn) }
      converted.append(byte)
    }
    return converted
  }
}
