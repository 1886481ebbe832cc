// Documents are handled as bytes: Swift's strings join CR with LF, and cannot hold what is not UTF-8.

extension UInt8 {
  static let tab: UInt8 = 0x09
  static let lineFeed: UInt8 = 0x0A
  static let carriageReturn: UInt8 = 0x0D
  static let space: UInt8 = 0x20
  static let hash: UInt8 = 0x23
  static let comma: UInt8 = 0x2C
  static let dash: UInt8 = 0x2D
  static let colon: UInt8 = 0x3A

  var isBlank: Bool { self == .space || self == .tab }
  var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
}

extension [UInt8] {
  subscript(safe index: Int) -> UInt8? { indices.contains(index) ? self[index] : nil }

  func text(in range: Range<Int>) -> String { String(decoding: self[range], as: UTF8.self) }

  func startOfLine(at index: Int) -> Int { self[..<index].lastIndex(of: .lineFeed).map { $0 + 1 } ?? 0 }

  /// Where the line's LF or CRLF is.
  func endOfLine(at index: Int) -> Int {
    guard let feed = self[index...].firstIndex(of: .lineFeed) else { return count }
    return feed > index && self[feed - 1] == .carriageReturn ? feed - 1 : feed
  }

  func startOfNextLine(at index: Int) -> Int { self[index...].firstIndex(of: .lineFeed).map { $0 + 1 } ?? count }

  /// Counted from 1.
  func lineNumber(at index: Int) -> Int { self[..<index].count { $0 == .lineFeed } + 1 }

  /// The lines of a stretch, each with its line end.
  func lines(in range: Range<Int>) -> [Range<Int>] {
    var (lines, start) = ([Range<Int>](), range.lowerBound)
    while start < range.upperBound {
      lines.append(start..<Swift.min(startOfNextLine(at: start), range.upperBound))
      start = lines[lines.count - 1].upperBound
    }
    return lines
  }

  func skippingBlanks(from index: Int) -> Int { self[index...].firstIndex { !$0.isBlank } ?? count }

  func isBlankLine(at index: Int) -> Bool { index < count && skippingBlanks(from: index) >= endOfLine(at: index) }

  func trimmingEnd(of range: Range<Int>) -> Range<Int> {
    range.lowerBound..<(self[range].lastIndex { !$0.isBlank && !$0.isLineEnd }.map { $0 + 1 } ?? range.lowerBound)
  }

  /// Where typed text ends: at the end of the line, or at a `#` with space on both sides.
  ///
  /// YAML would end it at any ` #`, but `fix #12` and `#ff8800` are not meant as comments.
  func endOfText(from index: Int) -> Int {
    let end = endOfLine(at: index)
    return (index..<end).first { position in
      self[position] == .hash && self[safe: position - 1]?.isBlank == true
        && (position + 1 == end || self[position + 1].isBlank)
    } ?? end
  }

  /// Whether the bytes are the same but for their line ends, which git may convert.
  package func isSameText(as other: [UInt8]) -> Bool { self == other || withLineFeeds == other.withLineFeeds }

  /// The bytes with each CRLF as LF.
  var withLineFeeds: [UInt8] {
    guard contains(.carriageReturn) else { return self }
    return indices.filter { self[$0] != .carriageReturn || self[safe: $0 + 1] != .lineFeed }.map { self[$0] }
  }
}

/// The line end that a document uses.
enum LineEnd: String, Sendable {
  case lineFeed = "\n"
  case carriageReturnLineFeed = "\r\n"

  /// Bytes with LF line ends, converted to this kind.
  func applied(to bytes: some Sequence<UInt8>) -> [UInt8] {
    self == .lineFeed ? Array(bytes) : bytes.flatMap { $0 == .lineFeed ? [.carriageReturn, $0] : [$0] }
  }
}
