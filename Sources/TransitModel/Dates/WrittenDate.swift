import UnicodeText

/// A date as someone wrote it: a day, and perhaps a time and a zone.
package struct WrittenDate: Equatable, Sendable {
  package let day: Day
  private var millisecondsIntoDay = 0
  /// The seconds east of UTC, if the text names a zone.
  private var offset: Int?

  /// Reads every spelling that has one meaning, and refuses the rest, such as `03/04/2027`.
  package init(typed text: String) throws(TransitError) {
    var scanner = DateScanner(text)
    guard let (year, month, dayOfMonth) = scanner.date() else {
      if DateScanner.isDayAndMonthInDigits(text) {
        throw Self.refusal(text, "is in a form that some write day first and others month first")
      }
      throw Self.refusal(text, "is not a date")
    }
    guard let day = Day(year: year, month: month, day: dayOfMonth) else {
      throw Self.refusal(text, "is not a day in the calendar")
    }
    self.day = day
    if scanner.isAtEnd { return }
    guard let time = scanner.time() else { throw Self.refusal(text, "has no valid time of day") }
    millisecondsIntoDay = time
    if scanner.isAtEnd { return }
    offset = scanner.zone()
    guard offset != nil, scanner.isAtEnd else { throw Self.refusal(text, "has no valid time zone") }
  }

  /// The start of a day, wherever it is read.
  package init(day: Day) { self.day = day }

  /// The moment meant, taking `zone` for a date that names none.
  package func moment(in zone: Zone) -> Timestamp {
    let startOfDay = Int64(day.ordinal) * Int64(Timestamp.secondsPerDay) * 1000
    let momentIfUTC = Timestamp(milliseconds: startOfDay + Int64(millisecondsIntoDay))
    if let offset { return momentIfUTC.adding(seconds: -offset) }
    return zone.moment(showing: momentIfUTC)
  }

  /// Whether it has no time of day, or the time 00:00.
  package var isStartOfDay: Bool { millisecondsIntoDay == 0 }

  /// Whether the date means the same moment wherever it is read.
  package var namesZone: Bool { offset != nil }

  private static func refusal(_ text: String, _ reason: String) -> TransitError {
    TransitError(
      .invalidInput, "\(text.quoted) \(reason).", fix: "Write it like 2027-01-15, 2027-01-15 09:30 or 15 Jan 2027.")
  }
}
