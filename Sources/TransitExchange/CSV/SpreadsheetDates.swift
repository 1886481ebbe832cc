import TransitKit
import UnicodeText

/// Reads the dates of one file, in the spellings of spreadsheets and of the trackers that export to them.
struct SpreadsheetDates {
  private enum Order {
    case dayFirst, monthFirst
  }

  /// What `03/04/2027` means. Nil unless the file's other dates settle it.
  private let order: Order?

  init(settledBy cells: [String]) {
    let dates = cells.compactMap(Parts.init).filter { $0.monthName == nil }
    let hasDayFirst = dates.contains(where: \.mustBeDayFirst)
    let hasMonthFirst = dates.contains(where: \.mustBeMonthFirst)
    switch (hasDayFirst, hasMonthFirst) {
    case (true, false): order = .dayFirst
    case (false, true): order = .monthFirst
    default: order = nil
    }
  }

  /// Reads the date in a cell. If no spelling of it can be read, the error quotes the cell as it is.
  func date(_ cell: String) throws(TransitError) -> WrittenDate {
    // Of a range, the end counts.
    let text = cell.split(separator: "→").last?.trimmed ?? cell
    // What is in brackets is the zone, or a name for it.
    let withoutBrackets = text.filter { !"()".contains($0) }
    let beforeBrackets = String(text.prefix { $0 != "(" })
    let spellings = [text, withoutBrackets, beforeBrackets]
    if let date = spellings.lazy.compactMap(read).first { return date }
    if let date = spellings.compactMap(ForeignMonths.inEnglish).compactMap(read).first { return date }
    return try WrittenDate(typed: cell)
  }

  private func read(_ spelling: String) -> WrittenDate? { try? WrittenDate(typed: unambiguous(spelling) ?? spelling) }

  /// Spells a date that has its year last so that it has only one meaning. Returns nil if that cannot be done.
  private func unambiguous(_ text: String) -> String? {
    guard let date = Parts(text) else { return nil }
    if let month = date.monthName { return "\(date.first) \(month) \(date.fullYear)\(date.rest)" }
    let readsSameEitherWay = date.first == date.second && date.hasFullYear
    if order == .dayFirst || readsSameEitherWay { return "\(date.fullYear)-\(date.second)-\(date.first)\(date.rest)" }
    if order == .monthFirst { return "\(date.fullYear)-\(date.first)-\(date.second)\(date.rest)" }
    return nil
  }

  /// A date that has its year last: `25/12/2026 09:30`, `4/25/27` or `22/Oct/21`.
  private struct Parts {
    let first: Int
    /// The second part if it is a number, and otherwise 0.
    let second: Int
    /// The second part if it is not a number.
    let monthName: Substring?
    let year: Int
    /// What follows the date, such as a time.
    let rest: Substring
    let isDotted: Bool

    init?(_ cell: String) {
      let text = cell.trimmed
      let date = text.prefix { !$0.isWhitespace && $0 != "," }
      let parts = date.split(whereSeparator: "/.-".contains)
      guard parts.count == 3, parts[0].count <= 2, [2, 4].contains(parts[2].count) else { return nil }
      guard let first = Int(parts[0]), let year = Int(parts[2]) else { return nil }
      let secondNumber = Int(parts[1])
      self.first = first
      second = secondNumber ?? 0
      monthName = secondNumber == nil ? parts[1] : nil
      self.year = year
      rest = text[date.endIndex...]
      isDotted = date.contains(".")
    }

    var hasFullYear: Bool { year > 99 }

    /// The year, where two digits stand for one from 1970 to 2069.
    var fullYear: Int {
      if hasFullYear { return year }
      return year < 70 ? 2000 + year : 1900 + year
    }

    /// Everyone who writes dots puts the day first. In `27/4/25` the first number could also be the year.
    var mustBeDayFirst: Bool { isDotted || (first > 12 && hasFullYear) }

    var mustBeMonthFirst: Bool { second > 12 }
  }
}
