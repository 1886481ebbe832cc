// A string's UTF-8 view checks each step, which shows when there are ten thousand strings. These go by the buffer.

extension String {
  /// Whether a condition holds for every byte of the text.
  @inlinable
  package func allBytes(_ holds: (UInt8) -> Bool) -> Bool {
    var text = self
    return text.withUTF8 { $0.allSatisfy(holds) }
  }

  package var isASCII: Bool { allBytes { $0.isASCII } }
}

extension [UInt8] {
  @inlinable
  package mutating func append(text: String) {
    var text = text
    text.withUTF8 { append(contentsOf: $0) }
  }
}
