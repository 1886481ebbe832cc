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
  }

  private let columns: [Column]
  private let rows: [[Line]]
  private static let gap = 2
  /// A wider cell sticks out of its column, so that one huge value does not pad every row to its length.
  private static let widestColumn = 1000

  package init(columns: [Column], rows: [[Line]]) {
    self.columns = columns
    self.rows = rows
  }

  /// - Parameter width: The cells available. Nil cuts nothing.
  package func lines(fitting width: Int?, withHeader: Bool) -> [Line] {
    var shown = columns.indices.filter { index in rows.contains { !$0[index].isEmpty } }
    let all = withHeader ? [columns.map { Line($0.title, .dim) }] + rows : rows
    let measured = all.parallelMap { row in (cells: row, widths: row.map(\.width)) }
    var widths = columns.indices.map { index in measured.reduce(0) { max($0, $1.widths[index]) } }
    widths = widths.map { min($0, Self.widestColumn) }
    if let width { fit(&widths, of: &shown, into: width) }
    return measured.parallelMap { [shown, widths] row in
      var (cells, gaps) = ([Line](), [Int]())
      cells.reserveCapacity(shown.count)
      gaps.reserveCapacity(shown.count)
      for index in shown {
        let isCut = width != nil && row.widths[index] > widths[index]
        let cell = isCut ? row.cells[index].truncated(to: widths[index]) : row.cells[index]
        let padding = max(0, widths[index] - (isCut ? cell.width : row.widths[index]))
        cells.append(cell)
        gaps.append(index == shown.last ? 0 : padding + Self.gap)
      }
      let line = Line(cells: cells, gaps: gaps)
      return width.map(line.truncated) ?? line
    }
  }

  private func fit(_ widths: inout [Int], of shown: inout [Int], into available: Int) {
    func excess(_ widths: [Int]) -> Int { shown.reduce(-Self.gap) { $0 + widths[$1] + Self.gap } - available }
    let smallest = zip(columns, widths).map { column, width in
      if case .shrinks(let least) = column.fit { min(least, width) } else { width }
    }
    let droppable = shown.compactMap { index in
      if case .drops(let rank) = columns[index].fit { (rank, index) } else { nil }
    }
    for (_, index) in droppable.sorted(by: <) where excess(smallest) > 0 { shown.removeAll { $0 == index } }

    let shrinkable = shown.filter { if case .shrinks = columns[$0].fit { true } else { false } }
    for index in shrinkable { widths[index] = min(widths[index], available) }
    while excess(widths) > 0,
      let index = shrinkable.filter({ widths[$0] > 4 }).max(by: {
        widths[$0] - smallest[$0] < widths[$1] - smallest[$1]
      })
    {
      widths[index] -= 1
    }
  }
}
