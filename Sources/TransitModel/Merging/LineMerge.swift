/// A three-way merge of lines that always has a result. Where both sides changed the same lines, the winner's are kept.
package struct LineMerge<Line: Hashable> {
  package private(set) var lines: [Line] = []
  /// Whether some change of the loser's had to give way.
  package let overwrites: Bool

  package init(base: [Line], winner: [Line], loser: [Line]) {
    let winning = LineHunk.all(from: base, to: winner)
    let sharedWithWinner = Set(winning)
    let losing = LineHunk.all(from: base, to: loser).filter { !sharedWithWinner.contains($0) }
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
}
