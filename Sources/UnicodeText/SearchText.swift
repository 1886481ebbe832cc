import CUtf8proc

/// Text prepared for searching, in which case and accents do not count.
package struct SearchText: Equatable, Sendable {
  private let bytes: [UInt8]

  package init(_ text: String) {
    bytes = text.isASCII ? text.utf8.map { $0 &- 0x41 < 26 ? $0 | 0x20 : $0 } : Array(text.searchFolded.utf8)
  }

  /// The words of a query.
  package static func words(in query: String) -> [SearchText] {
    query.split(whereSeparator: \.isWhitespace).map { SearchText(String($0)) }
  }

  package func contains(_ word: SearchText) -> Bool {
    guard let first = word.bytes.first else { return true }
    return bytes.withUnsafeBytes { text in
      guard var start = text.baseAddress, text.count >= word.bytes.count else { return false }
      let end = start + text.count - word.bytes.count + 1
      while let found = memchr(start, Int32(first), end - start) {
        if memcmp(found, word.bytes, word.bytes.count) == 0 { return true }
        start = UnsafeRawPointer(found) + 1
      }
      return false
    }
  }
}
