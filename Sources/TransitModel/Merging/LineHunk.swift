/// Lines that take the place of a stretch of another text.
package struct LineHunk<Line: Hashable>: Hashable {
  package let range: Range<Int>
  package let lines: [Line]

  /// The changes that turn `base` into `new`, in order.
  ///
  /// Lines replaced one for one are separate hunks, so that ticks of neighbouring checklist items do not collide.
  package static func all(from base: [Line], to new: [Line]) -> [LineHunk] {
    let start = zip(base, new).prefix { $0 == $1 }.count
    let tail = zip(base[start...].reversed(), new[start...].reversed()).prefix { $0 == $1 }.count
    let (old, fresh) = (Array(base[start..<base.count - tail]), Array(new[start..<new.count - tail]))
    // Finding the differences is quadratic, so a rewrite on this scale counts as one change.
    guard old.count + fresh.count <= 4000 else { return [LineHunk(range: start..<start + old.count, lines: fresh)] }

    // Each line is compared with many, so a number stands in for it.
    let numbers = Dictionary(zip(old + fresh, 0...)) { first, _ in first }
    var removed: Set<Int> = []
    var inserted: Set<Int> = []
    for change in fresh.map({ numbers[$0] }).difference(from: old.map { numbers[$0] }) {
      switch change {
      case .remove(let offset, _, _): removed.insert(offset)
      case .insert(let offset, _, _): inserted.insert(offset)
      }
    }
    var (hunks, left, right) = ([LineHunk](), 0, 0)
    while left < old.count || right < fresh.count {
      let gone = (left..<old.count).prefix(while: removed.contains).count
      let added = (right..<fresh.count).prefix(while: inserted.contains).count
      let (first, paired) = (start + left, min(gone, added))
      hunks += (0..<paired).map { LineHunk(range: first + $0..<first + $0 + 1, lines: [fresh[right + $0]]) }
      if gone != added {
        hunks.append(
          LineHunk(range: first + paired..<first + gone, lines: Array(fresh[right + paired..<right + added])))
      }
      (left, right) = (min(old.count, left + gone + 1), min(fresh.count, right + added + 1))
    }
    return hunks
  }

  func collides(with other: LineHunk) -> Bool {
    range.lowerBound < other.range.upperBound && other.range.lowerBound < range.upperBound
  }
}
