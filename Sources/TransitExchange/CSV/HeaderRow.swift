import TransitKit
import UnicodeText

/// The row near the top of a file that reads most like a header, and the separator that makes it so.
struct HeaderRow {
  let separator: UInt8
  /// Its place among the rows that are not empty.
  let index: Int
  let hasName: Bool
  /// How many roles its cells name.
  let knownCount: Int
  /// The same, without the words that are as likely to be a value, such as "Task" and "Done".
  private let tellingCount: Int
  private let filledCount: Int
  /// Whether every cell could be a title, as no number, date or text of several lines can.
  private let hasOnlyTitles: Bool

  private static let separators = ",;\t|".utf8
  /// The header must be within this many bytes, and this many rows, of the top.
  private static let bytesSearched = 64 << 10
  private static let rowsSearched = 20

  /// Nil if no row is whole.
  static func find(in bytes: [UInt8], choices: [ColumnChoice] = []) -> HeaderRow? {
    let top = Array(bytes.prefix(bytesSearched))
    var best: HeaderRow?
    for separator in separators {
      var scanner = CSVScanner(top, separator: separator)
      var widestOfTitles = 0
      for index in 0..<rowsSearched {
        guard let cells = scanner.nextRow()?.cells, !scanner.isQuoteOpen else { break }
        let row = HeaderRow(cells, separator: separator, index: index, choices: choices)
        // Below a row of titles, even of unknown ones, one known word does not make another header.
        let isData = widestOfTitles >= max(2, row.filledCount) && row.tellingCount < 2
        if !isData, best.map({ $0.likeness.lexicographicallyPrecedes(row.likeness) }) ?? true { best = row }
        if row.hasOnlyTitles { widestOfTitles = max(widestOfTitles, row.filledCount) }
      }
    }
    return best
  }

  private init(_ cells: [String], separator: UInt8, index: Int, choices: [ColumnChoice]) {
    let titles = cells.map(\.trimmed).filter { !$0.isEmpty }
    let chosen = choices.filter { titles.contains(where: $0.names) }
    let known = titles.compactMap { title in ColumnRole.meaning(ofTitle: title).map { (title: title, role: $0.role) } }
    let telling = known.filter { Vocabulary.status(for: $0.title) == nil && Vocabulary.type(stated: $0.title) == nil }
    self.separator = separator
    self.index = index
    hasName = known.contains { $0.role == .name } || chosen.contains { $0.role == .name }
    knownCount = Set(known.map(\.role)).count + chosen.count
    tellingCount = Set(telling.map(\.role)).count + 2 * chosen.count
    filledCount = titles.count
    hasOnlyTitles = titles.allSatisfy { $0.contains(where: \.isLetter) && !$0.contains("\n") }
  }

  /// Of rows that are alike in all of these, the first is the header.
  private var likeness: [Int] {
    [min(tellingCount, 2), hasName ? 1 : 0, tellingCount, knownCount, hasOnlyTitles ? filledCount : 0]
  }
}
