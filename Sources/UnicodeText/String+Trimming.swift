extension StringProtocol {
  /// The text without white space at either end.
  package var trimmed: String {
    guard let first = firstIndex(where: { !$0.isWhitespace }) else { return "" }
    guard let last = lastIndex(where: { !$0.isWhitespace }) else { return "" }
    return String(self[first...last])
  }

  package var isBlank: Bool { allSatisfy(\.isWhitespace) }

  /// The lines of the text, whether they end in LF or CRLF.
  package var lines: [SubSequence] { split(omittingEmptySubsequences: false) { $0.utf8.last == .lineFeed } }
}
