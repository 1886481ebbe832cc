import Platform
import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// The board as lines of text.
package struct PrintedBoard: Sendable {
  private let board: Board
  private let hasProjects: Bool
  private let dates: RelativeDates

  private static let widestColumn = 40

  package init(_ board: Board, hasProjects: Bool, dates: RelativeDates) {
    self.board = board
    self.hasProjects = hasProjects
    self.dates = dates
  }

  /// Cards in columns, in as many bands as it takes to fit `width`. With no width, one uncut line for each task.
  package func lines(width: Int?) -> [Line] {
    let blocks = width.map(bands) ?? board.columns.map(section)
    let footer = footer.flatMap { line in width.map(line.wrapped) ?? [line] }
    return Array((blocks + (footer.isEmpty ? [] : [footer])).joined(separator: [Line()]))
  }

  private var footer: [Line] {
    if board.isEmpty {
      let command = hasProjects ? "" : "`transit project add NAME`, then a task with "
      return [Line("No tasks yet. Add \(hasProjects ? "one" : "a project") with \(command)`transit add \"Its name\"`.")]
    }
    guard board.olderCount > 0 else { return [] }
    return [
      Line(
        "\(board.olderCount.counting("older task")) finished over \(Board.recentHours) hours ago: `transit list --status done --status abandoned`",
        .dim)
    ]
  }

  private func bands(width: Int) -> [[Line]] {
    let fitting = (width + 1) / (Card.narrowest + 1)
    // Four and one would leave a lonely column.
    let perBand = fitting >= 5 ? 5 : max(1, min(fitting, 3))
    let columnWidth = max(8, min((width + 1) / perBand - 1, perBand == 1 ? .max : Self.widestColumn))
    let columns = board.columns.map { cards(in: $0, width: columnWidth) }
    return stride(from: 0, to: columns.count, by: perBand).map { start in
      let band = columns[start...].prefix(perBand)
      return Array(0..<(band.map(\.count).max() ?? 0)).parallelMap { row in
        Line(joining: band.map { (row < $0.count ? $0[row] : Line()).padded(to: columnWidth) })
      }
    }
  }

  private func cards(in column: Board.Column, width: Int) -> [Line] {
    var lines = [
      (" " + column.stage.header(count: column.tasks.count)).truncated(to: width),
      .repeating("━", width, column.stage.style),
    ]
    if column.tasks.isEmpty { lines += column.stage.emptyNote.wrapped(to: width - 1).map { " " + $0 } }
    var cards = column.tasks.parallelMap { Card(task: $0, dates: dates).lines(width: width) }
    if let first = column.firstAbandoned { cards.insert([Board.abandonedSeparator(width: width)], at: first) }
    lines += cards.joined()
    return lines
  }

  private func section(_ column: Board.Column) -> [Line] {
    let rows = column.tasks.parallelMap { task in
      let extras = [
        task.status?.isHandoff == true ? "▶ " + task.statusLine : Line(), task.tagsLine, Card.progress(of: task),
        task.dueLine(dates), task.flagLine,
      ]
      return [
        task.numberLine, task.typeLine, Line(task.project?.name ?? "", .dim),
        Line(joining: [task.nameLine] + extras, separator: "  "),
      ]
    }
    let table = Table(columns: ["", "", "", ""].map { Table.Column($0) }, rows: rows).lines(
      fitting: nil, withHeader: false)
    var body = table
    if let first = column.firstAbandoned { body.insert(Line("── Abandoned ──", .dim), at: first) }
    return [column.stage.header(count: column.tasks.count)]
      + (body.isEmpty ? [column.stage.emptyNote] : body).map { "  " + $0 }
  }

}

extension Board.Column {
  fileprivate var firstAbandoned: Int? { tasks.firstIndex { $0.status == .abandoned } }
}
