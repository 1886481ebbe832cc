import UnicodeText

/// A date in the Gregorian calendar, with no time and no zone.
public struct Day: Hashable, Comparable, Sendable, CustomStringConvertible {
  public let year: Int
  public let month: Int
  public let day: Int

  /// Returns nil unless the calendar has such a day, in the years 1 to 9999.
  public init?(year: Int, month: Int, day: Int) {
    guard (1...9999).contains(year), (1...12).contains(month) else { return nil }
    guard (1...Self.length(of: month, in: year)).contains(day) else { return nil }
    self.year = year
    self.month = month
    self.day = day
  }

  /// The day that many days after 1 January 1970, or the nearest one in the years 1 to 9999.
  package init(ordinal: Int) {
    let earliest = Self.firstOrdinal(of: 1)
    let latest = Self.firstOrdinal(of: 10_000) - 1
    let target = min(max(ordinal, earliest), latest)

    // This estimate ignores leap days, and the loops correct it.
    var year = 1971 + target / 365
    while Self.firstOrdinal(of: year) > target { year -= 1 }
    while Self.firstOrdinal(of: year + 1) <= target { year += 1 }

    var month = 1
    var daysLeft = target - Self.firstOrdinal(of: year)
    while daysLeft >= Self.length(of: month, in: year) {
      daysLeft -= Self.length(of: month, in: year)
      month += 1
    }
    self.year = year
    self.month = month
    self.day = daysLeft + 1
  }

  /// The number of days since 1 January 1970.
  package var ordinal: Int {
    var ordinal = Self.firstOrdinal(of: year) + day - 1
    for earlierMonth in 1..<month { ordinal += Self.length(of: earlierMonth, in: year) }
    return ordinal
  }

  /// The day of the week, from 0 for Monday to 6 for Sunday.
  package var weekday: Int {
    let weekdayOfOrdinalZero = 3
    return (ordinal + weekdayOfOrdinalZero).modulo(7)
  }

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

  /// The ordinal of 1 January in `year`.
  private static func firstOrdinal(of year: Int) -> Int {
    let daysBefore1970 = 719_162
    let pastYears = year - 1
    let leapDays = pastYears / 4 - pastYears / 100 + pastYears / 400
    return pastYears * 365 + leapDays - daysBefore1970
  }

  private static func length(of month: Int, in year: Int) -> Int {
    switch month {
    case 2: isLeapYear(year) ? 29 : 28
    case 4, 6, 9, 11: 30
    default: 31
    }
  }

  private static func isLeapYear(_ year: Int) -> Bool { year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) }
}

extension SignedInteger {
  /// The remainder of a division that rounds down. Unlike that of `%`, it is never negative, even before 1970.
  func modulo(_ divisor: Self) -> Self { (self % divisor + divisor) % divisor }
}
