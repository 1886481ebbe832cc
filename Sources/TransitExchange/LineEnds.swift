import UnicodeText

extension [UInt8] {
  /// Makes each CRLF, and each CR alone, an LF. It needs no second copy of the text.
  mutating func convertToLineFeeds() {
    guard var length = firstIndex(of: .carriageReturn) else { return }
    var followsReturn = false
    for index in length..<count {
      let byte = self[index]
      let isEndOfCRLF = byte == .lineFeed && followsReturn
      if !isEndOfCRLF {
        self[length] = byte == .carriageReturn ? .lineFeed : byte
        length += 1
      }
      followsReturn = byte == .carriageReturn
    }
    removeLast(count - length)
  }
}

extension String {
  /// The text with each CRLF, and each CR alone, as LF.
  var withLineFeeds: String {
    if allBytes({ $0 != .carriageReturn }) { return self }
    var bytes = Array(utf8)
    bytes.convertToLineFeeds()
    return String(decoding: bytes, as: UTF8.self)
  }
}
