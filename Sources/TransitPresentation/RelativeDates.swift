import TransitKit
import UnicodeText

/// Dates as a person says them.
package struct RelativeDates: Sendable {
  private let now: Timestamp
  package let zone: Zone
  package let today: Day

  package init(now: Timestamp, zone: Zone) {
    self.now = now
    self.zone = zone
    today = now.wallClock(in: zone).day
  }

  /// `today`, `tomorrow`, `in 3d`, `2d ago`, `15 Jan` or, in another year, `15 Jan 2027`.
  package func text(_ day: Day) -> String {
    switch day.ordinal - today.ordinal {
    case 0: "today"
    case 1: "tomorrow"
    case -1: "yesterday"
    case let days where (2...13).contains(days): "in \(days)d"
    case let days where (-13 ... -2).contains(days): "\(-days)d ago"
    default: calendarText(day)
    }
  }

  /// `just now`, `5m ago`, `3h ago`, and beyond a day as for days.
  package func text(_ time: Timestamp) -> String {
    switch now.seconds - time.seconds {
    case -60..<60: "just now"
    case let seconds where (60..<3600).contains(seconds): "\(seconds / 60)m ago"
    case let seconds where (3600..<86_400).contains(seconds): "\(seconds / 3600)h ago"
    default: text(time.wallClock(in: zone).day)
    }
  }

  /// The local date and time: `2027-01-15 09:30`.
  package func exact(_ time: Timestamp) -> String { time.dateAndTime(in: zone) }

  private func calendarText(_ day: Day) -> String {
    let dayAndMonth = "\(day.day) \(Day.monthNames[day.month - 1].prefix(3))"
    return day.year == today.year ? dayAndMonth : "\(dayAndMonth) \(day.year)"
  }
}
