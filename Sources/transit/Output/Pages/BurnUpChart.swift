import Terminal
import TransitKit
import TransitPresentation

/// How a milestone's tasks and its done tasks have grown, from its first task until today.
struct BurnUpChart {
  let progress: MilestoneProgress
  let dates: RelativeDates

  private static let mostRows = 8
  private static let mostColumns = 60
  private static let fewestDays = 7
  private static let eighths = Array(" ▁▂▃▄▅▆▇█")

  func lines(width: Int) -> [Line] {
    let labelWidth = String(progress.tasks.count).count
    let room = min(Self.mostColumns, width - labelWidth - 5)
    guard let days, room >= 2 * Self.fewestDays else { return [] }
    // A short milestone gives each day several columns, and a long one gives each column several days.
    let columnCount = days.count > room ? room : days.count * (room / days.count)
    let samples = (0..<columnCount).map { column in
      let daysPassed = ((column + 1) * days.count + columnCount - 1) / columnCount
      return progress.counts(at: end(ofDay: days.lowerBound + daysPassed - 1))
    }
    guard let highest = samples.map(\.scope).max(), highest > 0 else { return [] }

    let legend = Line("  █", Style(.green)) + Line(" done  ░ open", .dim)
    var lines = [Line("Burn-up", .bold) + legend]
    let rowCount = min(Self.mostRows, highest)
    for row in (0..<rowCount).reversed() {
      let isTop = row == rowCount - 1
      let label = isTop ? String(highest) : ""
      var line = Line.spaces(2 + labelWidth - label.count) + Line(label + (isTop ? " ┤" : " │"), .dim)
      for sample in samples { line = line + Self.cell(of: sample, inRow: row, rowCount: rowCount, highest: highest) }
      lines.append(line)
    }
    lines.append(.spaces(1 + labelWidth) + Line("0 └", .dim) + .repeating("─", columnCount, .dim))
    let first = Line(Day(ordinal: days.lowerBound).description, .dim)
    let last = Line(days.upperBound == dates.today.ordinal ? "today" : Day(ordinal: days.upperBound).description, .dim)
    lines.append(.spaces(4 + labelWidth) + first.spread(from: last, over: columnCount))
    return lines
  }

  /// The days to chart, as ordinals. Nil if no task has a date.
  private var days: ClosedRange<Int>? {
    guard let start = progress.tasks.compactMap(\.creationDate).min() else { return nil }
    var last = dates.today.ordinal
    // A finished milestone is charted up to its last work.
    if progress.milestone.isClosed, progress.openCount == 0,
      let end = progress.tasks.compactMap(\.completionDate).max()
    {
      last = end.wallClock(in: dates.zone).day.ordinal
    }
    return min(start.wallClock(in: dates.zone).day.ordinal, last - Self.fewestDays + 1)...last
  }

  private func end(ofDay ordinal: Int) -> Timestamp {
    let midnight = WrittenDate(day: Day(ordinal: ordinal + 1)).moment(in: dates.zone)
    return Timestamp(milliseconds: midnight.milliseconds - 1)
  }

  /// - Parameter row: Counted from 0 at the bottom.
  private static func cell(of sample: (scope: Int, done: Int), inRow row: Int, rowCount: Int, highest: Int) -> Line {
    func eighthsInRow(_ count: Int) -> Int {
      let total = (count * rowCount * 8 + highest - 1) / highest
      return min(8, max(0, total - row * 8))
    }
    let done = eighthsInRow(sample.done)
    if done > 0 { return Line(String(eighths[done]), Style(.green)) }
    return eighthsInRow(sample.scope) > 0 ? Line("░", .dim) : " "
  }
}
