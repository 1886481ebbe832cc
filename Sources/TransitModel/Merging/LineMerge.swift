/// A three-way merge of lines that always has a result. Where both sides changed the same lines, the winner's are kept.
package struct LineMerge<Line: Hashable> {
  package private(set) var lines: [Line] = []
  /// Whether some change of the loser's had to give way.
  package let overwrites: Bool

  package init(base: [Line], winner: [Line], loser: [Line]) {
    let ofWinner = LineHunk.all(from: base, to: winner)
    let sharedWithWinner = Set(ofWinner)
    let ofLoser = LineHunk.all(from: base, to: loser).filter { !sharedWithWinner.contains($0) }
    let winning = Self.dropping(ofWinner, containedIn: ofLoser)
    let losing = Self.dropping(ofLoser, containedIn: ofWinner)
    let kept = losing.filter { hunk in !winning.contains(where: hunk.collides) }
    overwrites = kept.count < losing.count

    // The sort is stable, so of two insertions at one place the loser's, which was written earlier, comes first.
    let hunks = (kept + winning).sorted { $0.precedes($1) }
    var position = 0
    for hunk in hunks {
      lines += base[position..<hunk.range.lowerBound] + hunk.lines
      position = hunk.range.upperBound
    }
    lines += base[position...]
  }

  /// One side may have got the other's new lines already, as through a squash, and have added more around or among them.
  private static func dropping(_ hunks: [LineHunk<Line>], containedIn others: [LineHunk<Line>]) -> [LineHunk<Line>] {
    let insertions = Dictionary(others.filter(\.range.isEmpty).map { ($0.range, $0.lines) }) { first, _ in first }
    return hunks.filter { hunk in
      guard let longer = insertions[hunk.range], longer.count > hunk.lines.count else { return true }
      return !hasAll(hunk.lines, inOrderAmong: longer)
    }
  }

  private static func hasAll(_ lines: [Line], inOrderAmong others: [Line]) -> Bool {
    var missing = lines[...]
    for line in others where line == missing.first { missing.removeFirst() }
    return missing.isEmpty
  }
}
