/// A three-way merge of lines that never stops: where both sides changed the same lines, the winner's stand.
package struct LineMerge<Line: Hashable> {
  package private(set) var lines: [Line] = []
  /// Whether some change of the loser's had to give way.
  package let overwrites: Bool

  package init(base: [Line], winner: [Line], loser: [Line]) {
    let winning = LineHunk.all(from: base, to: winner)
    let made = Set(winning)
    let losing = LineHunk.all(from: base, to: loser).filter { !made.contains($0) }
    let kept = losing.filter { hunk in !winning.contains(where: hunk.collides) }
    overwrites = kept.count < losing.count
    var position = 0
    let key = { (hunk: LineHunk<Line>) in (hunk.range.lowerBound, hunk.range.upperBound) }
    // The sort is stable, so of two insertions at one place the earlier write's comes first.
    for hunk in (kept + winning).sorted(by: { key($0) < key($1) }) {
      lines += base[position..<hunk.range.lowerBound] + hunk.lines
      position = hunk.range.upperBound
    }
    lines += base[position...]
  }
}
