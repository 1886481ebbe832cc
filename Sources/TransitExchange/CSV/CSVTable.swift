import TransitKit
import UnicodeText

/// Comma-separated values as spreadsheets save them.
struct CSVTable {
  struct Row {
    /// The line on which the row starts, counted from 1.
    let line: Int
    var cells: [String] = []
  }

  let header: Row
  /// The rows below the header, without the empty ones. None is longer than the header.
  private(set) var rows: [Row] = []

  init(_ source: ImportSource, choices: [ColumnChoice] = []) throws(TransitError) {
    guard let layout = HeaderRow.find(in: source.bytes, choices: choices) else {
      throw .refusal(
        at: source.place(line: 1), "No row near the top can be a header.", fix: "Add a header row, or close its quotes."
      )
    }
    var scanner = CSVScanner(source.bytes, separator: layout.separator)
    for _ in 0..<layout.index { _ = scanner.nextRow() }
    header = scanner.nextRow() ?? Row(line: 1)
    let titles = Self.withoutEmptyEnd(header.cells)
    var valuesLeft = source.memory.room(for: MemoryBudget.Cost.value, beside: source.memoryForText)
    while var row = scanner.nextRow() {
      try check(row, readBy: scanner, at: source.place(line: row.line))
      row.cells = Array(row.cells.prefix(header.cells.count))
      // A cell takes less than a JSON value, since it has no key.
      valuesLeft -= 1 + row.cells.count / 4
      guard valuesLeft >= 0 else { throw source.memory.refusal(of: source.name) }
      // Files that were joined repeat their header, and one pasted from a chat ends in a code fence.
      let repeatsHeader = Self.withoutEmptyEnd(row.cells) == titles
      let isCodeFence = row.cells.joined() == "```"
      if !repeatsHeader, !isCodeFence { rows.append(row) }
    }
    if let line = scanner.lineOfOverlongRow {
      throw .refusal(
        at: source.place(line: line),
        "This row is longer than \(Limits.importedValueBytes >> 20) MiB, or a quote in it is never closed.",
        fix: "Shorten it, or close the quote.")
    }
  }

  /// Refuses a row whose cells cannot be matched to the header's with certainty.
  private func check(_ row: Row, readBy scanner: CSVScanner, at place: String) throws(TransitError) {
    let columnCount = header.cells.count
    guard !scanner.isQuoteOpen else {
      throw .refusal(at: place, "A quote in this row is never closed.", fix: "Close it, or export the file again.")
    }
    guard row.cells.dropFirst(columnCount).allSatisfy(\.isBlank) else {
      throw .refusal(
        at: place, "This row has \(row.cells.count) cells, and the header \(columnCount).",
        fix: "Put quotes around a cell that holds the separator.")
    }
    // Some tools leave the last, empty cell out of every row.
    if scanner.endsWithoutLineEnd, row.cells.count < (rows.map(\.cells.count).max() ?? columnCount) {
      throw .refusal(
        at: place, "The file ends after \(row.cells.count) of this row's \(columnCount) cells.",
        fix: "Export it again, or end the line.")
    }
  }

  private static func withoutEmptyEnd(_ cells: [String]) -> ArraySlice<String> {
    guard let last = cells.lastIndex(where: { !$0.isEmpty }) else { return [] }
    return cells[...last]
  }

  // MARK: Writing

  /// Writes one row of a file, with its line end.
  static func line(of cells: [String]) -> String {
    let written = cells.map { quotedIfNeeded(FormulaGuard.adding(to: $0)) }
    return written.joined(separator: ",") + "\r\n"
  }

  private static func quotedIfNeeded(_ cell: String) -> String {
    if cell.allBytes(isSafeWithoutQuotes), cell == cell.trimmed { return cell }
    var bytes = [InputByte.quote]
    for byte in cell.utf8 {
      if byte == InputByte.quote { bytes.append(InputByte.quote) }
      bytes.append(byte)
    }
    bytes.append(InputByte.quote)
    return String(decoding: bytes, as: UTF8.self)
  }

  private static func isSafeWithoutQuotes(_ byte: UInt8) -> Bool {
    let isControl = byte < InputByte.space
    return !isControl && !",;\"".utf8.contains(byte)
  }
}
