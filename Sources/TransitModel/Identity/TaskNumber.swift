import UnicodeText

/// How task numbers are written.
package enum TaskNumber {
  /// Far past any real tracker, and far enough below `Int.max` that counting on cannot overflow.
  package static let largest = 999_999_999_999_999

  package static func label(_ number: Int) -> String { "T-\(number)" }

  /// Reads `T-42`, `t-42` or `42`.
  package static func parse(_ text: some StringProtocol) -> Int? {
    let hasPrefix = text.hasPrefix("T-") || text.hasPrefix("t-")
    let digits = text.dropFirst(hasPrefix ? 2 : 0)
    // `Int` alone would also take a sign.
    let asciiDigits = UInt8(ascii: "0")...UInt8(ascii: "9")
    guard digits.utf8.allSatisfy(asciiDigits.contains), let number = Int(digits) else { return nil }
    return (1...largest).contains(number) ? number : nil
  }

  /// Reads the two ends of `3..9` or `T-3..T-9`, as they were typed.
  package static func range(_ text: String) -> (first: Int, last: Int)? {
    let ends = text.trimmed.split(separator: "..", omittingEmptySubsequences: false)
    guard ends.count == 2, let first = parse(ends[0]), let last = parse(ends[1]) else { return nil }
    return (first, last)
  }
}
