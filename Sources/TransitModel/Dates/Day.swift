import UnicodeText

/// A date in the Gregorian calendar, with no time and no zone.
public struct Day: Hashable, Comparable, Sendable, CustomStringConvertible {
  public let year: Int
  public let month: Int
  public let day: Int

  /// Nil unless the calendar has such a day, in the years 1 to 9999.
  public init?(year: Int, month: Int, day: Int) {
    guard (1...9999).contains(year), (1...12).contains(month), (1...Self.length(of: month, in: year)).contains(day)
    else { return nil }
    (self.year, self.month, self.day) = (year, month, day)
  }

  /// The day that many days after 1 January 1970, or the nearest that the calendar has.
  package init(ordinal: Int) {
    let target = min(max(ordinal, Self.start(of: 1)), Self.start(of: 10_000) - 1)
    var year = 1971 + target / 365
    while Self.start(of: year) > target { year -= 1 }
    while Self.start(of: year + 1) <= target { year += 1 }
    var (month, rest) = (1, target - Self.start(of: year))
    while rest >= Self.length(of: month, in: year) {
      rest -= Self.length(of: month, in: year)
      month += 1
    }
    (self.year, self.month, self.day) = (year, month, rest + 1)
  }

  /// Days since 1 January 1970.
  package var ordinal: Int { (1..<month).reduce(Self.start(of: year) + day - 1) { $0 + Self.length(of: $1, in: year) } }

  /// 0 for Monday to 6 for Sunday.
  package var weekday: Int { ((ordinal + 3) % 7 + 7) % 7 }

  package func adding(days: Int) -> Day { Day(ordinal: ordinal + days) }

  /// The day as `YYYY-MM-DD`.
  public var description: String { "\(year.padded(to: 4))-\(month.padded(to: 2))-\(day.padded(to: 2))" }

  public static func < (left: Day, right: Day) -> Bool {
    (left.year, left.month, left.day) < (right.year, right.month, right.day)
  }

  package static let monthNames = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
  ]
  static let weekdayNames = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]

  private static func start(of year: Int) -> Int {
    let past = year - 1
    return past * 365 + past / 4 - past / 100 + past / 400 - 719_162
  }

  private static func length(of month: Int, in year: Int) -> Int {
    switch month {
    case 2: year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
    case 4, 6, 9, 11: 30
    default: 31
    }
  }
}
