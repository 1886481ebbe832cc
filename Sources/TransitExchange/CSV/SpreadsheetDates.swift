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
    let dates = cells.compactMap(Parts.init).filter { $0.month == nil }
    // With dots the day is first wherever it is written so.
    let (dayFirst, monthFirst) = (
      dates.contains { $0.isDotted || ($0.first > 12 && $0.year > 99) }, dates.contains { $0.second > 12 }
    )
    order = dayFirst == monthFirst ? nil : dayFirst ? .dayFirst : .monthFirst
  }

  func date(_ cell: String) throws(TransitError) -> WrittenDate {
    // Of a range, the end counts. What is in brackets is the zone, or a name for it.
    let text = cell.split(separator: "→").last?.trimmed ?? cell
    for spelling in [text, text.filter { !"()".contains($0) }, String(text.prefix { $0 != "(" })] {
      if let date = try? WrittenDate(typed: Parts(spelling).flatMap(plain) ?? spelling) { return date }
    }
    return try WrittenDate(typed: cell)
  }

  private func plain(_ date: Parts) -> String? {
    let year = date.year > 99 ? date.year : date.year + (date.year < 70 ? 2000 : 1900)
    if let month = date.month { return "\(date.first) \(month) \(year)\(date.rest)" }
    guard let order = order ?? (date.first == date.second && date.year > 99 ? .dayFirst : nil) else { return nil }
    return order == .dayFirst
      ? "\(year)-\(date.second)-\(date.first)\(date.rest)" : "\(year)-\(date.first)-\(date.second)\(date.rest)"
  }

  /// `25/12/2026 09:30`, `4/25/27` or `22/Oct/21`.
  private struct Parts {
    let first: Int
    let second: Int
    /// The second part, if it is a name.
    let month: Substring?
    let year: Int
    let rest: Substring
    let isDotted: Bool

    init?(_ cell: String) {
      let text = cell.trimmed
      let date = text.prefix { !$0.isWhitespace && $0 != "," }
      let parts = date.split(whereSeparator: "/.-".contains)
      guard parts.count == 3, parts[0].count <= 2, [2, 4].contains(parts[2].count), let first = Int(parts[0]),
        let year = Int(parts[2])
      else { return nil }
      (self.first, second, month, self.year) = (first, Int(parts[1]) ?? 0, Int(parts[1]) == nil ? parts[1] : nil, year)
      (rest, isDotted) = (text[date.endIndex...], date.contains("."))
    }
  }
}
