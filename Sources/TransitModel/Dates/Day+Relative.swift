import UnicodeText

extension Day {
  /// Which way a weekday or a span lies from today.
  package enum Direction {
    case ahead, back
  }

  /// Reads a date on the command line, which may be relative: `today`, `friday`, `3d`, `2w`.
  ///
  /// Going ahead, a weekday is the next one after today. Going back, it is the latest one, which may be today.
  package init(typed text: String, today: Day, going direction: Direction = .ahead) throws(TransitError) {
    if let days = today.days(to: text.trimmed.lowercased(), going: direction) {
      self = today.adding(days: days)
      return
    }
    do {
      self = try WrittenDate(typed: text).day
    } catch {
      throw TransitError(
        .invalidInput, error.cause, fix: "Write it like 2027-01-15, 15 Jan 2027, today, tomorrow, friday, 3d or 2w.")
    }
  }

  private static let nearbyDays = ["yesterday": -1, "today": 0, "tomorrow": 1]
  private static let daysPerUnit: [Substring: Int] = ["d": 1, "w": 7]

  /// Counts the days from this one to a relative date. Returns nil if `word` is not a relative date.
  private func days(to word: String, going direction: Direction) -> Int? {
    if let days = Self.nearbyDays[word] { return days }
    if let target = DateScanner.index(of: word, in: Self.weekdayNames) {
      return days(toWeekday: target, going: direction)
    }
    guard let unit = Self.daysPerUnit[word.suffix(1)], let count = UInt16(word.dropLast()) else { return nil }
    let days = Int(count) * unit
    return direction == .ahead ? days : -days
  }

  private func days(toWeekday target: Int, going direction: Direction) -> Int {
    let daysSinceLatest = (weekday - target).modulo(7)
    return direction == .ahead ? 7 - daysSinceLatest : -daysSinceLatest
  }
}
