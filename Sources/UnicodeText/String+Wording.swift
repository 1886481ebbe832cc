extension StringProtocol {
  /// The text in quotation marks for a message, shortened if it is long.
  package var quoted: String {
    let longest = 80
    let start = String(String.UnicodeScalarView(unicodeScalars.prefix(longest)))
    let isShortened = !unicodeScalars.dropFirst(longest).isEmpty
    return isShortened ? "\"\(start)…\"" : "\"\(start)\""
  }
}

extension Collection<String> {
  /// The items as a sentence lists them: "a, b or c".
  package func listed(_ conjunction: String = "and") -> String {
    var items = Array(self)
    guard let last = items.popLast() else { return "" }
    if items.isEmpty { return last }
    return items.joined(separator: ", ") + " \(conjunction) \(last)"
  }
}

extension Int {
  /// The number with a regular noun: "1 task", "2 tasks".
  package func counting(_ noun: String) -> String { self == 1 ? "1 \(noun)" : "\(self) \(noun)s" }

  /// The digits, with zeros in front to fill `width`.
  package func padded(to width: Int, radix: Int = 10) -> String {
    let digits = String(self, radix: radix)
    return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
  }
}

extension [String] {
  /// The items as a sentence lists them, or the first few and how many more there are.
  package func listedInBrief() -> String {
    let mostListed = 10
    guard count > mostListed else { return listed() }
    return (prefix(mostListed - 1) + ["\(count - mostListed + 1) more"]).listed()
  }
}

extension String {
  /// The text as one word for a shell, in a command that the user may copy. A branch can have anything in its name.
  package var shellWord: String {
    let isPlain = unicodeScalars.allSatisfy {
      $0.properties.isAlphabetic || "0123456789-_./@+".unicodeScalars.contains($0)
    }
    return isPlain
      ? self : "'" + split(separator: "'", omittingEmptySubsequences: false).joined(separator: #"'\''"#) + "'"
  }
}
