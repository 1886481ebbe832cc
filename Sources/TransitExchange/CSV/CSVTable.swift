import TransitKit
import UnicodeText

/// Comma-separated values as spreadsheets save them.
struct CSVTable {
  struct Row {
    /// Where it starts, counted from 1.
    let line: Int
    var cells: [String] = []
  }

  struct Layout {
    let separator: UInt8
    /// The place of the header among the rows that are not empty.
    let header: Int
    let knownColumns: Int
  }

  let header: Row
  /// None is longer than the header. Empty rows are left out.
  private(set) var rows: [Row] = []

  init(_ source: ImportSource) throws(TransitError) {
    guard let layout = Self.layout(of: source.bytes) else {
      throw .refusal(
        at: source.place(line: 1), "No row near the top is a header with a \"name\" or \"title\" column.",
        fix: "Add a header row.")
    }
    var scanner = Scanner(bytes: source.bytes, separator: layout.separator)
    for _ in 0..<layout.header { _ = scanner.next() }
    header = scanner.next() ?? Row(line: 1)
    let titles = Self.withoutEmptyEnd(header.cells)
    var valuesLeft = source.memory.room(for: MemoryBudget.Cost.value, beside: source.memoryForText)
    while var row = scanner.next() {
      let (place, count) = (source.place(line: row.line), header.cells.count)
      guard !scanner.isQuoteOpen else {
        throw .refusal(at: place, "A quote in this row is never closed.", fix: "Close it, or export the file again.")
      }
      guard row.cells.dropFirst(count).allSatisfy(\.isBlank) else {
        throw .refusal(
          at: place, "This row has \(row.cells.count) cells, and the header \(count).",
          fix: "Put quotes around a cell that holds the separator.")
      }
      guard row.cells.count >= count || !scanner.endsAbruptly else {
        throw .refusal(
          at: place, "The file ends after \(row.cells.count) of this row's \(count) cells.",
          fix: "Export it again, or end the line.")
      }
      row.cells = Array(row.cells.prefix(count))
      // A cell takes less than a JSON value, since it has no key.
      valuesLeft -= 1 + row.cells.count / 4
      guard valuesLeft >= 0 else { throw source.memory.refusal(of: source.name) }
      // Files that were joined repeat their header, and one pasted from a chat ends in a code fence.
      if Self.withoutEmptyEnd(row.cells) != titles, row.cells.joined() != "```" { rows.append(row) }
    }
    if let line = scanner.overlongRow {
      throw .refusal(
        at: source.place(line: line),
        "This row is longer than \(Limits.importedValueBytes >> 20) MiB, or a quote in it is never closed.",
        fix: "Shorten it, or close the quote.")
    }
  }

  private static func withoutEmptyEnd(_ cells: [String]) -> ArraySlice<String> {
    cells[..<(cells.lastIndex { !$0.isEmpty }.map { $0 + 1 } ?? 0)]
  }

  /// The separator and the row that together name most of Transit's columns, the name among them.
  static func layout(of bytes: [UInt8]) -> Layout? {
    var best: Layout?
    for separator in ",;\t|".utf8 {
      var scanner = Scanner(bytes: Array(bytes.prefix(1 << 16)), separator: separator)
      for index in 0..<20 {
        guard let row = scanner.next(), !scanner.isQuoteOpen else { break }
        let columns = Set(row.cells.compactMap { CSVColumn.meaning(ofHeader: $0)?.column })
        if columns.contains(.name), columns.count > best?.knownColumns ?? 0 {
          best = Layout(separator: separator, header: index, knownColumns: columns.count)
        }
      }
    }
    return best
  }

  // MARK: Cells that a spreadsheet would run

  /// One row of a file, with its line end. A cell that starts like a formula gets an apostrophe, which keeps it text.
  static func line(of cells: [String]) -> String {
    cells.map { cell in
      let text = (startsLikeFormula(cell.utf8) ? "'" : "") + cell
      guard !text.allBytes({ $0 >= 0x20 && !",;\"".utf8.contains($0) }) || text != text.trimmed else { return text }
      return "\"" + String(decoding: text.utf8.flatMap { $0 == 0x22 ? [$0, $0] : [$0] }, as: UTF8.self) + "\""
    }.joined(separator: ",") + "\r\n"
  }

  private static func startsLikeFormula(_ cell: some Collection<UInt8>) -> Bool {
    cell.first { $0 != 0x27 && $0 != 0x20 && $0 != 0x0A }.map("=+-@\t\r".utf8.contains) ?? false
  }

  private struct Scanner {
    let bytes: [UInt8]
    let separator: UInt8
    var position = 0
    var line = 1
    var isQuoteOpen = false
    /// The line of a row that is past the limit, at which the scanner has stopped.
    var overlongRow: Int?

    var endsAbruptly: Bool { position > bytes.count }

    /// The next row that has anything in it.
    mutating func next() -> Row? {
      while position < bytes.count, overlongRow == nil {
        var row = Row(line: line)
        let limit = position + Limits.importedValueBytes
        repeat {
          row.cells.append(cell())
        } while !endsAbruptly && position <= limit && bytes[position - 1] == separator
        line += 1
        if position > limit {
          overlongRow = row.line
        } else if isQuoteOpen || !row.cells.allSatisfy(\.isBlank) {
          return row
        }
      }
      return nil
    }

    /// Reads a cell and the byte that ends it.
    private mutating func cell() -> String {
      var text: [UInt8] = []
      if let quote = bytes[position...].firstIndex(where: { $0 != 0x20 }), bytes[quote] == 0x22 {
        (position, isQuoteOpen) = (quote + 1, true)
      }
      while position < bytes.count, isQuoteOpen || (bytes[position] != separator && bytes[position] != 0x0A) {
        let isQuote = isQuoteOpen && bytes[position] == 0x22
        if isQuote, bytes[(position + 1)...].first != 0x22 { isQuoteOpen = false } else { text.append(bytes[position]) }
        if bytes[position] == 0x0A { line += 1 }
        position += isQuote && isQuoteOpen ? 2 : 1
      }
      position += 1
      return String(
        decoding: text.dropFirst(text.first == 0x27 && CSVTable.startsLikeFormula(text) ? 1 : 0), as: UTF8.self)
    }
  }
}
