/// Text prepared for searching, in which case and accents do not count.
package struct SearchText: Hashable, Sendable {
  private let bytes: [UInt8]

  package init(_ text: String) {
    var text = text
    self =
      text.withUTF8 { SearchText(ascii: UnsafeRawBufferPointer($0)) }
      ?? SearchText(bytes: Array(text.searchFolded.utf8))
  }

  /// Nil unless every byte is ASCII.
  package init?(ascii text: UnsafeRawBufferPointer) {
    var seen: UInt8 = 0
    bytes = [UInt8](unsafeUninitializedCapacity: text.count) { buffer, count in
      var all: UInt8 = 0
      for index in 0..<text.count {
        let byte = text[index]
        all |= byte
        buffer[index] = byte &- 0x41 < 26 ? byte | 0x20 : byte
      }
      (count, seen) = (text.count, all)
    }
    guard seen < 0x80 else { return nil }
  }

  private init(bytes: [UInt8]) { self.bytes = bytes }

  /// The different words of a query.
  package static func words(in query: String) -> [SearchText] {
    var seen: Set<SearchText> = []
    return query.split(whereSeparator: \.isWhitespace).map { SearchText(String($0)) }.filter {
      seen.insert($0).inserted
    }
  }

  /// The longest stretch without ASCII punctuation, which no quoting or escaping can break up.
  package var core: SearchText {
    SearchText(
      bytes: Array(bytes.split { $0 < 0x80 && $0 &- 0x61 >= 26 && $0 &- 0x30 >= 10 }.max { $0.count < $1.count } ?? []))
  }

  package func contains(_ word: SearchText) -> Bool { bytes.withUnsafeBytes { $0.offset(of: word.bytes) != nil } }
}
