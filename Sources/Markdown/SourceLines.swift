import UnicodeText

/// The lines of a text as cmark counts them: LF, CRLF and a lone CR each end one, and a byte order mark is in none.
///
/// Each range includes the line's end.
struct SourceLines: Sequence, IteratorProtocol {
  private let bytes: [UInt8]
  private var position: Int

  init(_ bytes: [UInt8]) {
    let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]
    self.bytes = bytes
    position = bytes.starts(with: byteOrderMark) ? byteOrderMark.count : 0
  }

  mutating func next() -> Range<Int>? {
    guard position < bytes.count else { return nil }
    let start = position
    while position < bytes.count, !bytes[position].isLineEnd { position += 1 }
    if position < bytes.count, bytes[position] == .carriageReturn { position += 1 }
    if position < bytes.count, bytes[position] == .lineFeed { position += 1 }
    return start..<position
  }
}

extension UInt8 {
  var isSpaceOrLineEnd: Bool { isSpaceOrTab || isLineEnd }

  /// White space as cmark counts it, which includes the vertical tab and the form feed.
  var isWhitespace: Bool { self == .space || isBetween("\t", and: "\r") }
}

extension ArraySlice<UInt8> {
  var isBlankLine: Bool { allSatisfy(\.isSpaceOrLineEnd) }

  /// How many markers of lists and quotes a line may start with, and where they end. It errs towards too many.
  var leadingMarkers: (count: Int, end: Int) {
    var count = 0
    for index in indices {
      switch Unicode.Scalar(self[index]) {
      case " ", "\t", "0"..."9": continue
      case ">": count += 1
      case "-", "+", "*", ".", ")":
        guard index + 1 == endIndex || self[index + 1].isWhitespace else { return (count, index) }
        count += 1
      default: return (count, index)
      }
    }
    return (count, endIndex)
  }
}
