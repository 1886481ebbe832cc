import UnicodeText

/// Where the cells of a table are among the passages, so that they can be aligned once all are known.
struct PassageTable {
  private struct Row {
    /// The index of the passage that the row is.
    let passage: Int
    /// For each cell, the index of the run of spaces that ends it.
    var gaps: [Int] = []
  }

  // Past these limits a table is left ragged, so that its padding stays in proportion to its text.
  private static let mostAlignedColumns = 100
  private static let widestAlignedRow = 1000

  private static func mostPadding(forTextWidth width: Int) -> Int { min(16 << 20, 16 * width + (64 << 10)) }

  private var rows: [Row] = []

  mutating func addRow(passage: Int) { rows.append(Row(passage: passage)) }

  mutating func addCell(endingWithGapAt run: Int) { rows[rows.count - 1].gaps.append(run) }

  /// Pads each cell to the widest in its column, and removes the gap after each row's last cell.
  func align(in passages: inout [Passage]) {
    let cellWidths = rows.map { Self.cellWidths(of: $0, in: passages) }
    var paddingLeft = Self.mostPadding(forTextWidth: cellWidths.joined().reduce(0, +))
    var rowWidths = [Int](repeating: 0, count: rows.count)
    for column in 0..<paddedColumnCount {
      let reaching = rows.indices.filter { column < rows[$0].gaps.count }
      for index in reaching { rowWidths[index] += cellWidths[index][column] }
      let widest = reaching.map { rowWidths[$0] }.max() ?? 0
      let edge = min(widest, Self.widestAlignedRow)
      let paddings = reaching.map { max(0, edge - rowWidths[$0]) }
      paddingLeft -= paddings.reduce(0, +)
      guard paddingLeft >= 0 else { break }
      for (index, padding) in zip(reaching, paddings) {
        let row = rows[index]
        passages[row.passage].runs[row.gaps[column]].text += String(repeating: " ", count: padding)
        rowWidths[index] += padding
      }
    }
    for row in rows where !row.gaps.isEmpty { passages[row.passage].runs.removeLast() }
  }

  /// Nothing follows the last column, so it is not padded.
  private var paddedColumnCount: Int {
    guard let header = rows.first else { return 0 }
    return min(header.gaps.dropLast().count, Self.mostAlignedColumns)
  }

  private static func cellWidths(of row: Row, in passages: [Passage]) -> [Int] {
    let runs = passages[row.passage].runs
    var widths: [Int] = []
    var start = 0
    for gap in row.gaps {
      widths.append(runs[start...gap].reduce(0) { $0 + $1.text.displayWidth })
      start = gap + 1
    }
    return widths
  }
}
