import Platform

/// Rows in aligned columns. A column with nothing in it is left out.
package struct Table {
  package struct Column {
    /// What a column gives up when the table is too wide.
    package enum Fit {
      case fixed
      /// Its text is cut, down to this width while other columns can still go.
      case shrinks(to: Int)
      /// It goes altogether. The lowest rank goes first.
      case drops(rank: Int)
    }

    let title: String
    let fit: Fit

    package init(_ title: String, _ fit: Fit = .fixed) {
      self.title = title
      self.fit = fit
    }

    /// Nil unless the column shrinks.
    fileprivate var minimumWidth: Int? {
      guard case .shrinks(let minimum) = fit else { return nil }
      return minimum
    }
  }

  /// A row, and how wide each of its cells is.
  private struct MeasuredRow {
    let cells: [Line]
    let widths: [Int]
  }

  /// Which columns are shown, and how wide every column is.
  private struct Layout {
    var shown: [Int]
    var widths: [Int]

    /// The width of the shown columns and the gaps between them, if the columns had these widths.
    func totalWidth(with widths: [Int]) -> Int {
      let gaps = Table.gap * (shown.count - 1)
      return shown.reduce(gaps) { $0 + widths[$1] }
    }
  }

  private let columns: [Column]
  private let rows: [[Line]]
  private static let gap = 2
  /// A wider cell sticks out of its column, so that one huge value does not pad every row to its length.
  private static let widestColumn = 1000
  /// No column is shrunk further than this, whatever its own minimum.
  private static let narrowestColumn = 4

  package init(columns: [Column], rows: [[Line]]) {
    self.columns = columns
    self.rows = rows
  }

  /// The table, one line for each row.
  ///
  /// - Parameter width: The cells available. Nil cuts nothing.
  package func lines(fitting width: Int?, withHeader: Bool) -> [Line] {
    var allRows = rows
    if withHeader { allRows.insert(columns.map { Line($0.title, .dim) }, at: 0) }
    let measured = allRows.parallelMap { MeasuredRow(cells: $0, widths: $0.map(\.width)) }
    var layout = naturalLayout(of: measured)
    if let width { fit(&layout, into: width) }
    return measured.parallelMap { [layout] row in Self.line(for: row, in: layout, fitting: width) }
  }

  /// The columns that have anything in them, each as wide as its widest cell.
  private func naturalLayout(of measured: [MeasuredRow]) -> Layout {
    let shown = columns.indices.filter { column in
      rows.contains { row in !row[column].isEmpty }
    }
    let widths = columns.indices.map { column in
      let widestCell = measured.reduce(0) { widest, row in max(widest, row.widths[column]) }
      return min(widestCell, Self.widestColumn)
    }
    return Layout(shown: shown, widths: widths)
  }

  private static func line(for row: MeasuredRow, in layout: Layout, fitting width: Int?) -> Line {
    var cells: [Line] = []
    var gaps: [Int] = []
    cells.reserveCapacity(layout.shown.count)
    gaps.reserveCapacity(layout.shown.count)
    for column in layout.shown {
      let columnWidth = layout.widths[column]
      var cell = row.cells[column]
      var cellWidth = row.widths[column]
      if width != nil, cellWidth > columnWidth {
        cell = cell.truncated(to: columnWidth)
        cellWidth = cell.width
      }
      let padding = max(0, columnWidth - cellWidth)
      cells.append(cell)
      gaps.append(column == layout.shown.last ? 0 : padding + gap)
    }
    let line = Line(cells: cells, gaps: gaps)
    guard let width else { return line }
    return line.truncated(to: width)
  }

  private func fit(_ layout: inout Layout, into available: Int) {
    let minimums = zip(columns, layout.widths).map { column, width in min(width, column.minimumWidth ?? width) }
    dropColumns(from: &layout, untilMinimums: minimums, fitInto: available)
    shrinkColumns(of: &layout, towards: minimums, toFitInto: available)
  }

  private func dropColumns(from layout: inout Layout, untilMinimums minimums: [Int], fitInto available: Int) {
    var droppable: [(rank: Int, column: Int)] = []
    for column in layout.shown {
      if case .drops(let rank) = columns[column].fit { droppable.append((rank, column)) }
    }
    for (_, column) in droppable.sorted(by: <) {
      guard layout.totalWidth(with: minimums) > available else { return }
      layout.shown.removeAll { $0 == column }
    }
  }

  /// Takes one cell at a time from the column that has the most to spare.
  private func shrinkColumns(of layout: inout Layout, towards minimums: [Int], toFitInto available: Int) {
    let shrinkable = layout.shown.filter { columns[$0].minimumWidth != nil }
    for column in shrinkable { layout.widths[column] = min(layout.widths[column], available) }
    func spare(_ column: Int) -> Int { layout.widths[column] - minimums[column] }
    while layout.totalWidth(with: layout.widths) > available {
      let candidates = shrinkable.filter { layout.widths[$0] > Self.narrowestColumn }
      guard let roomiest = candidates.max(by: { spare($0) < spare($1) }) else { return }
      layout.widths[roomiest] -= 1
    }
  }
}
