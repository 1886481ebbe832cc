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

  private static let narrowestColumn = 8
  private static let widestColumn = 40

  package init(_ board: Board, hasProjects: Bool, dates: RelativeDates) {
    self.board = board
    self.hasProjects = hasProjects
    self.dates = dates
  }

  /// Cards in columns, with as many columns side by side as fit `width`. With no width, each task is one uncut line.
  package func lines(width: Int?) -> [Line] {
    guard let width else { return Line.stacking(board.columns.map(list) + [footer]) }
    return Line.stacking(bands(width: width) + [footer.flatMap { $0.wrapped(to: width) }])
  }

  private var footer: [Line] {
    if board.isEmpty {
      let what = hasProjects ? "one" : "a project with `transit project add NAME`, then a task"
      return [Line("No tasks yet. Add \(what) with `transit add \"Its name\"`.")]
    }
    guard board.olderCount > 0 else { return [] }
    let older = "\(board.olderCount.counting("older task")) finished over \(Board.recentHours) hours ago"
    return [Line("\(older): `transit list --status done --status abandoned`", .dim)]
  }

  // MARK: Cards

  /// The columns in bands, each of which is as many columns as go side by side.
  private func bands(width: Int) -> [[Line]] {
    let perBand = Self.columnsPerBand(width: width)
    var columnWidth = (width + 1) / perBand - 1
    if perBand > 1 { columnWidth = min(columnWidth, Self.widestColumn) }
    columnWidth = max(columnWidth, Self.narrowestColumn)

    let columns = board.columns.map { cards(in: $0, width: columnWidth) }
    return stride(from: 0, to: columns.count, by: perBand).map { start in
      Self.sideBySide(columns[start...].prefix(perBand), columnWidth: columnWidth)
    }
  }

  private static func columnsPerBand(width: Int) -> Int {
    let fitting = (width + 1) / (Card.narrowest + 1)
    if fitting >= Board.Stage.allCases.count { return Board.Stage.allCases.count }
    // A band of four would leave the fifth column alone in the next.
    return max(1, min(fitting, 3))
  }

  private static func sideBySide(_ columns: ArraySlice<[Line]>, columnWidth: Int) -> [Line] {
    let height = columns.map(\.count).max() ?? 0
    return Array(0..<height).parallelMap { row in
      let cells = columns.map { column in (row < column.count ? column[row] : Line()).padded(to: columnWidth) }
      return Line(joining: cells)
    }
  }

  private func cards(in column: Board.Column, width: Int) -> [Line] {
    var lines = [
      (" " + column.stage.header(count: column.tasks.count)).truncated(to: width),
      .repeating("━", width, column.stage.style),
    ]
    if column.tasks.isEmpty { lines += column.stage.emptyNote.wrapped(to: width - 1).map { " " + $0 } }
    var cards = column.tasks.parallelMap { task in
      Card(task: task, progress: ChecklistProgress(of: task), dates: dates).lines(width: width)
    }
    if let first = column.firstAbandoned { cards.insert([Board.abandonedSeparator(width: width)], at: first) }
    lines += cards.joined()
    return lines
  }

  // MARK: Lists

  private func list(of column: Board.Column) -> [Line] {
    let rows = column.tasks.parallelMap { cells(of: $0) }
    let table = Table(columns: Array(repeating: Table.Column(""), count: 4), rows: rows)
    var body = table.lines(fitting: nil, withHeader: false)
    if let first = column.firstAbandoned { body.insert(Line("── Abandoned ──", .dim), at: first) }
    if body.isEmpty { body = [column.stage.emptyNote] }
    return [column.stage.header(count: column.tasks.count)] + body.map { "  " + $0 }
  }

  private func cells(of task: TransitTask) -> [Line] {
    let handoff = task.waitsForPerson ? "▶ " + task.statusLine : task.mergeLine
    let progress = ChecklistProgress(of: task).line
    let summary =
      [
        task.nameLine, handoff, Line(joining: task.planBadges(), separator: "  "), task.tagsLine, progress,
        task.dueLine(dates), task.flagLine,
      ]
    return [
      task.numberLine, task.typeLine, Line(task.project?.name ?? "", .dim), Line(joining: summary, separator: "  "),
    ]
  }
}

extension Board.Column {
  fileprivate var firstAbandoned: Int? { tasks.firstIndex { $0.status == .abandoned } }
}
