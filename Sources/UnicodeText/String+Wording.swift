extension StringProtocol {
  /// The text without white space at either end.
  package var trimmed: String {
    guard let first = firstIndex(where: { !$0.isWhitespace }), let last = lastIndex(where: { !$0.isWhitespace })
    else { return "" }
    return String(self[first...last])
  }

  package var isBlank: Bool { allSatisfy(\.isWhitespace) }

  /// The lines of the text, whether they end in LF or CRLF.
  package var lines: [SubSequence] { split(omittingEmptySubsequences: false) { $0.utf8.last == 0x0A } }

  /// The text in quotation marks for a message, shortened if it is long.
  package var quoted: String {
    let start = unicodeScalars.prefix(81)
    return "\"" + String(String.UnicodeScalarView(start.prefix(80))) + (start.count > 80 ? "…\"" : "\"")
  }

  /// The candidate that this text most likely was meant to be, if any is close.
  package func nearest(among candidates: some Sequence<String>) -> String? {
    let typed = Array(String(prefix(100)).caseFolded)
    guard !typed.isEmpty else { return nil }
    let scored = candidates.map { candidate -> (candidate: String, distance: Int) in
      let folded = Array(String(candidate.prefix(100)).caseFolded)
      let isPart = typed.count > 2 && folded.contains(typed)
      return (candidate, Swift.min(isPart ? 1 : .max, editDistance(typed, folded)))
    }
    return scored.filter { $0.distance <= Swift.max(1, (typed.count + 1) / 3) }.min { $0.distance < $1.distance }?
      .candidate
  }

  /// Whether one letter added, dropped, changed or swapped with its neighbour makes this text `word`, in any case.
  package func isOneSlip(from word: String) -> Bool {
    abs(utf8.count - word.utf8.count) <= 1 && editDistance(Array(lowercased()), Array(word)) == 1
  }

  /// " Did you mean …?" with its leading space, or nothing if no candidate is close.
  package func suggestion(among candidates: some Sequence<String>) -> String {
    nearest(among: candidates).map { " Did you mean \($0.quoted)?" } ?? ""
  }
}

extension Collection<String> {
  /// The items as a sentence lists them: "a, b or c".
  package func listed(_ conjunction: String = "and") -> String {
    guard count > 1, let last = Array(self).last else { return first ?? "" }
    return dropLast().joined(separator: ", ") + " \(conjunction) \(last)"
  }
}

extension Int {
  /// The number with a regular noun: "1 task", "2 tasks".
  package func counting(_ noun: String) -> String { "\(self) \(noun)\(self == 1 ? "" : "s")" }

  /// The digits, with zeros in front to fill `width`.
  package func padded(to width: Int, radix: Int = 10) -> String {
    let digits = String(self, radix: radix)
    return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
  }
}

/// The insertions, deletions, replacements and swaps of neighbours that turn one text into the other.
private func editDistance(_ left: [Character], _ right: [Character]) -> Int {
  var rows = [Array(0...right.count)]
  for (row, character) in left.enumerated() {
    var next = [row + 1]
    for (column, other) in right.enumerated() {
      var cost = min(rows[row][column + 1] + 1, next[column] + 1, rows[row][column] + (character == other ? 0 : 1))
      if row > 0, column > 0, character == right[column - 1], left[row - 1] == other {
        cost = min(cost, rows[row - 1][column - 1] + 1)
      }
      next.append(cost)
    }
    rows.append(next)
  }
  return rows[left.count][right.count]
}
