import Terminal
import TransitKit

/// A bar for each of a report's latest weeks.
struct WeeklyChart {
  let weeks: [Report.Week]

  private static let mostWeeks = 26
  private static let longestBar = 50
  private static let mostCellsPerTask = 4
  /// The room for the date before a bar and the counts after it.
  private static let labelsWidth = 34

  func lines(width: Int) -> [Line] {
    // A tracker that has gone quiet is charted up to its last work, and two weeks beyond.
    let lastBusy = weeks.lastIndex { !$0.isIdle } ?? 0
    let charted = weeks.prefix(lastBusy + 3).suffix(Self.mostWeeks)
    guard let highest = charted.map(\.total).max() else { return [] }
    let room = max(1, min(width - Self.labelsWidth, Self.longestBar, highest * Self.mostCellsPerTask))

    var heading = Line("Completed each week", .bold)
    if charted.startIndex > 0 { heading = heading + Line("  the latest \(charted.count)", .dim) }
    let bars = charted.map { Self.bar(of: $0, highest: highest, room: room) }
    return ([heading] + bars).map { $0.truncated(to: width) }
  }

  /// A week's bar, on a scale at which `highest` tasks fill `room` cells.
  private static func bar(of week: Report.Week, highest: Int, room: Int) -> Line {
    func cells(for count: Int) -> Int { count == 0 ? 0 : max(1, count * room / highest) }
    var line = Line("  \(week.monday) ", .dim)
    line = line + .repeating("▇", cells(for: week.done), Style(.green))
    line = line + .repeating("░", cells(for: week.abandoned), .dim)
    line = line + Line(week.isIdle ? "0" : " \(week.done)", week.done == 0 ? .dim : .plain)
    if week.abandoned > 0 { line = line + Line(", \(week.abandoned) abandoned", .dim) }
    return line
  }
}

extension Report.Week {
  fileprivate var total: Int { done + abandoned }

  /// Whether nothing was completed or abandoned.
  var isIdle: Bool { total == 0 }
}
