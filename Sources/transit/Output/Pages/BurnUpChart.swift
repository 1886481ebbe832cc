import Terminal
import TransitKit
import TransitPresentation

/// How a milestone's tasks and its done tasks have grown, from its first task until today.
struct BurnUpChart {
  let progress: MilestoneProgress
  let dates: RelativeDates

  private static let mostRows = 8
  private static let mostColumns = 60
  private static let fewestColumns = 14
  private static let eighths = Array(" ▁▂▃▄▅▆▇█")

  func lines(width: Int) -> [Line] {
    let labelWidth = String(progress.tasks.count).count
    let room = min(Self.mostColumns, width - labelWidth - 5)
    guard room >= Self.fewestColumns, let days = progress.chartedDays(today: dates.today, zone: dates.zone) else {
      return []
    }
    // A short milestone gives each day several columns, and a long one gives each column several days.
    let columnCount = days.count > room ? room : days.count * (room / days.count)
    let samples = (0..<columnCount).map { column in
      let daysPassed = ((column + 1) * days.count + columnCount - 1) / columnCount
      return progress.counts(atEndOf: Day(ordinal: days.lowerBound + daysPassed - 1), in: dates.zone)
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
