/// Lines that take the place of a stretch of another text.
package struct LineHunk<Line: Hashable>: Hashable {
  package let range: Range<Int>
  package let lines: [Line]

  /// The changes that turn `base` into `new`, in order.
  ///
  /// Lines replaced one for one are separate hunks, so that ticks of neighbouring checklist items do not collide.
  package static func all(from base: [Line], to new: [Line]) -> [LineHunk] {
    let commonStart = zip(base, new).prefix { $0 == $1 }.count
    let commonEnd = zip(base[commonStart...].reversed(), new[commonStart...].reversed()).prefix { $0 == $1 }.count
    let oldLines = Array(base[commonStart..<base.count - commonEnd])
    let newLines = Array(new[commonStart..<new.count - commonEnd])
    guard oldLines.count + newLines.count <= mostLinesToCompare else {
      return [LineHunk(range: commonStart..<commonStart + oldLines.count, lines: newLines)]
    }

    let (removed, inserted) = changedOffsets(from: oldLines, to: newLines)
    var hunks: [LineHunk] = []
    var oldOffset = 0
    var newOffset = 0
    while oldOffset < oldLines.count || newOffset < newLines.count {
      let removedCount = (oldOffset..<oldLines.count).prefix(while: removed.contains).count
      let insertedCount = (newOffset..<newLines.count).prefix(while: inserted.contains).count
      let start = commonStart + oldOffset
      hunks += replacing(start..<start + removedCount, with: newLines[newOffset..<newOffset + insertedCount])
      // The line after the change is the same in both texts, so it is passed over too.
      oldOffset = min(oldLines.count, oldOffset + removedCount + 1)
      newOffset = min(newLines.count, newOffset + insertedCount + 1)
    }
    return hunks
  }

  func collides(with other: LineHunk) -> Bool {
    range.lowerBound < other.range.upperBound && other.range.lowerBound < range.upperBound
  }

  func precedes(_ other: LineHunk) -> Bool {
    (range.lowerBound, range.upperBound) < (other.range.lowerBound, other.range.upperBound)
  }

  /// Finding the differences takes quadratic time, so a larger rewrite counts as one change.
  private static var mostLinesToCompare: Int { 4000 }

  /// Finds the offsets of the lines that only `old` has, and of those that only `new` has.
  private static func changedOffsets(from old: [Line], to new: [Line]) -> (removed: Set<Int>, inserted: Set<Int>) {
    // Each line is compared with many, so a number stands in for it.
    let numbers = Dictionary(zip(old + new, 0...)) { first, _ in first }
    let oldNumbers = old.map { numbers[$0] }
    let newNumbers = new.map { numbers[$0] }
    var removed: Set<Int> = []
    var inserted: Set<Int> = []
    for change in newNumbers.difference(from: oldNumbers) {
      switch change {
      case .remove(let offset, _, _): removed.insert(offset)
      case .insert(let offset, _, _): inserted.insert(offset)
      }
    }
    return (removed, inserted)
  }

  /// Makes a hunk for each line that is replaced one for one, and a last hunk for any lines left over.
  private static func replacing(_ range: Range<Int>, with lines: ArraySlice<Line>) -> [LineHunk] {
    var hunks = zip(range, lines).map { index, line in LineHunk(range: index..<index + 1, lines: [line]) }
    if range.count != lines.count {
      let paired = hunks.count
      hunks.append(LineHunk(range: range.lowerBound + paired..<range.upperBound, lines: Array(lines.dropFirst(paired))))
    }
    return hunks
  }
}
