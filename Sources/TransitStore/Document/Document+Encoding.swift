/// The encodings in which a text file is read: UTF-8, and UTF-16 with a byte order mark.
extension Document {
  static let utf8Mark: [UInt8] = [0xEF, 0xBB, 0xBF]
  private static let littleEndianMark: [UInt8] = [0xFF, 0xFE]
  private static let bigEndianMark: [UInt8] = [0xFE, 0xFF]

  /// Decodes any text file, and drops its byte order mark. Returns nil if it is not valid Unicode.
  package static func unicodeText(_ bytes: [UInt8]) -> String? {
    guard let utf8 = convertingUTF16(bytes) else { return nil }
    let markLength = utf8.starts(with: utf8Mark) ? utf8Mark.count : 0
    return String(validating: utf8.dropFirst(markLength), as: UTF8.self)
  }

  /// Decodes a text file as `unicodeText` does, then makes its line ends LF and drops the last one.
  package static func plainText(_ bytes: [UInt8]) -> String? {
    guard let text = unicodeText(bytes) else { return nil }
    var utf8 = Array(text.utf8).withLineFeeds
    if utf8.last == .lineFeed { utf8.removeLast() }
    return String(decoding: utf8, as: UTF8.self)
  }

  /// Converts UTF-16 with a byte order mark to UTF-8, and leaves anything else as it is.
  ///
  /// Returns nil for UTF-16 that is not valid.
  static func convertingUTF16(_ bytes: [UInt8]) -> [UInt8]? {
    let isLittleEndian = bytes.starts(with: littleEndianMark)
    guard isLittleEndian || bytes.starts(with: bigEndianMark) else { return bytes }
    guard bytes.count.isMultiple(of: 2) else { return nil }
    let units = stride(from: 2, to: bytes.count, by: 2).map { index in
      let unit = UInt16(bytes[index]) << 8 | UInt16(bytes[index + 1])
      return isLittleEndian ? unit.byteSwapped : unit
    }
    return String(validating: units, as: UTF16.self).map { Array($0.utf8) }
  }

  /// Finds the number, from 1, of the first line that is not valid UTF-8.
  static func firstLineThatIsNotUTF8(in content: [UInt8]) -> Int? {
    // Most files are ASCII, which is known without making a string.
    if content.allSatisfy({ Unicode.ASCII.isASCII($0) }) { return nil }
    guard String(validating: content, as: UTF8.self) == nil else { return nil }
    let lines = content.lines(in: content.indices)
    let index = lines.firstIndex { String(validating: content[$0], as: UTF8.self) == nil }
    return index.map { $0 + 1 }
  }
}
