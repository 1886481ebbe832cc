import UnicodeText

/// A date as someone wrote it: a day, and perhaps a time and a zone.
package struct WrittenDate: Equatable, Sendable {
  package let day: Day
  private var milliseconds = 0
  private var offset: Int?

  /// Reads every spelling that has one meaning, and refuses the rest, such as `03/04/2027`.
  package init(typed text: String) throws(TransitError) {
    var scanner = DateScanner(text)
    guard let (year, month, dayOfMonth) = scanner.date() else {
      let reason =
        DateScanner.isDayAndMonthInDigits(text)
        ? "is in a form that some write day first and others month first" : "is not a date"
      throw Self.refusal(text, reason)
    }
    guard let day = Day(year: year, month: month, day: dayOfMonth) else {
      throw Self.refusal(text, "is not a day in the calendar")
    }
    self.day = day
    if scanner.isAtEnd { return }
    guard let time = scanner.time() else { throw Self.refusal(text, "has no valid time of day") }
    milliseconds = time
    if scanner.isAtEnd { return }
    offset = scanner.zone()
    guard offset != nil, scanner.isAtEnd else { throw Self.refusal(text, "has no valid time zone") }
  }

  /// The moment meant, taking `zone` for a date that names none.
  package func moment(in zone: Zone) -> Timestamp {
    let wall = Timestamp(milliseconds: Int64(day.ordinal) * 86_400_000 + Int64(milliseconds))
    // The zone's offset depends on the moment, so it is looked up again at the first estimate.
    return wall.adding(seconds: -(offset ?? zone.offset(wall.adding(seconds: -zone.offset(wall)))))
  }

  private static func refusal(_ text: String, _ reason: String) -> TransitError {
    TransitError(
      .invalidInput, "\(text.quoted) \(reason).", fix: "Write it like 2027-01-15, 2027-01-15 09:30 or 15 Jan 2027.")
  }
}

extension Day {
  /// Which way a weekday or a span lies from today.
  package enum Direction {
    case ahead, back
  }

  /// Reads a date on the command line, which may be relative: `today`, `friday`, `3d`, `2w`.
  ///
  /// Ahead, a weekday is the next one after today. Back, it is the latest one, which may be today.
  package init(typed text: String, today: Day, going direction: Direction = .ahead) throws(TransitError) {
    let word = text.trimmed.lowercased()
    if let days = ["yesterday": -1, "today": 0, "tomorrow": 1][word] {
      self = today.adding(days: days)
    } else if let weekday = DateScanner.position(of: word, in: Self.weekdayNames) {
      self = today.adding(
        days: direction == .ahead ? (weekday - today.weekday + 6) % 7 + 1 : -((today.weekday - weekday + 7) % 7))
    } else if let unit = ["d": 1, "w": 7][word.suffix(1)], let count = UInt16(word.dropLast()) {
      self = today.adding(days: Int(count) * (direction == .ahead ? unit : -unit))
    } else {
      do {
        self = try WrittenDate(typed: text).day
      } catch {
        throw TransitError(
          .invalidInput, error.cause, fix: "Write it like 2027-01-15, 15 Jan 2027, today, tomorrow, friday, 3d or 2w.")
      }
    }
  }
}
