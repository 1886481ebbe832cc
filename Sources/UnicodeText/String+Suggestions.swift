extension StringProtocol {
  /// The candidate that this text most likely was meant to be, if any is close. Of equally close ones, the first wins.
  package func nearest(among candidates: some Sequence<String>) -> String? {
    let typed = comparedCharacters
    guard !typed.isEmpty else { return nil }
    // About one character in three may be wrong.
    let mostEdits = Swift.max(1, (typed.count + 1) / 3)
    let scored = candidates.map { (candidate: $0, edits: edits(from: typed, to: $0.comparedCharacters)) }
    let close = scored.filter { $0.edits <= mostEdits }
    return close.min { $0.edits < $1.edits }?.candidate
  }

  /// Whether one letter added, dropped, changed or swapped with its neighbour makes this text `word`, in any case.
  package func isOneSlip(from word: String) -> Bool {
    guard abs(utf8.count - word.utf8.count) <= 1 else { return false }
    return editDistance(Array(lowercased()), Array(word)) == 1
  }

  /// " Did you mean …?" with its leading space, or nothing if no candidate is close.
  package func suggestion(among candidates: some Sequence<String>) -> String {
    guard let nearest = nearest(among: candidates) else { return "" }
    return " Did you mean \(nearest.quoted)?"
  }

  /// Comparing takes quadratic time, so only the start of a long text counts.
  fileprivate var comparedCharacters: [Character] { Array(String(prefix(100)).caseFolded) }
}

/// The edit distance, except that three or more characters out of the candidate count as one edit at most.
private func edits(from typed: [Character], to candidate: [Character]) -> Int {
  let distance = editDistance(typed, candidate)
  let isPart = typed.count >= 3 && candidate.contains(typed)
  return isPart ? min(1, distance) : distance
}

/// How many insertions, deletions, replacements and swaps of neighbours turn one text into the other.
private func editDistance(_ left: [Character], _ right: [Character]) -> Int {
  // `distances[i][j]` is the distance between the first i characters of `left` and the first j of `right`.
  var distances = [Array(0...right.count)]
  for (row, character) in left.enumerated() {
    var next = [row + 1]
    for (column, other) in right.enumerated() {
      let byDeleting = distances[row][column + 1] + 1
      let byInserting = next[column] + 1
      let byReplacing = distances[row][column] + (character == other ? 0 : 1)
      var best = min(byDeleting, byInserting, byReplacing)
      let isSwapped = row > 0 && column > 0 && character == right[column - 1] && left[row - 1] == other
      if isSwapped { best = min(best, distances[row - 1][column - 1] + 1) }
      next.append(best)
    }
    distances.append(next)
  }
  return distances[left.count][right.count]
}
