/// Text prepared for searching, in which case and accents do not count.
package struct SearchText: Hashable, Sendable {
  private let bytes: [UInt8]

  package init(_ text: String) {
    var text = text
    let ascii = text.withUTF8 { SearchText(ascii: UnsafeRawBufferPointer($0)) }
    self = ascii ?? SearchText(bytes: Array(text.searchFolded.utf8))
  }

  /// Nil unless every byte is ASCII.
  package init?(ascii text: UnsafeRawBufferPointer) {
    var isASCII = true
    bytes = [UInt8](unsafeUninitializedCapacity: text.count) { buffer, count in
      // Without a branch or a captured variable in it, this loop can take many bytes at a time.
      var allBits: UInt8 = 0
      for index in 0..<text.count {
        let byte = text[index]
        allBits |= byte
        buffer[index] = byte.asciiLowercased
      }
      count = text.count
      isASCII = allBits.isASCII
    }
    guard isASCII else { return nil }
  }

  private init(bytes: [UInt8]) { self.bytes = bytes }

  /// The different words of a query.
  package static func words(in query: String) -> [SearchText] {
    let words = query.split(whereSeparator: \.isWhitespace).map { SearchText(String($0)) }
    var seen: Set<SearchText> = []
    return words.filter { seen.insert($0).inserted }
  }

  /// The longest stretch without ASCII punctuation, which no quoting or escaping can break up.
  package var core: SearchText {
    let stretches = bytes.split { $0.isASCII && !$0.isASCIILowercase && !$0.isASCIIDigit }
    let longest = stretches.max { $0.count < $1.count }
    return SearchText(bytes: Array(longest ?? []))
  }

  package func contains(_ word: SearchText) -> Bool { bytes.withUnsafeBytes { $0.offset(of: word.bytes) != nil } }
}
