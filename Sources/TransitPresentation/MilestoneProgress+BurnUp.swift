import TransitKit

/// What a burn-up shows, in the terminal and on the page.
extension MilestoneProgress {
  private static let fewestChartedDays = 7

  /// The days to chart, as ordinals. Nil if no task has a date.
  package func chartedDays(today: Day, zone: Zone) -> ClosedRange<Int>? {
    guard let start = tasks.compactMap(\.creationDate).min() else { return nil }
    var last = today.ordinal
    // A finished milestone is charted up to its last work.
    if milestone.isClosed, openCount == 0, let end = tasks.compactMap(\.completionDate).max() {
      last = end.wallClock(in: zone).day.ordinal
    }
    return min(start.wallClock(in: zone).day.ordinal, last - Self.fewestChartedDays + 1)...last
  }

  package func counts(atEndOf day: Day, in zone: Zone) -> (scope: Int, done: Int) {
    let midnight = WrittenDate(day: day.adding(days: 1)).moment(in: zone)
    return counts(at: Timestamp(milliseconds: midnight.milliseconds - 1))
  }
}
