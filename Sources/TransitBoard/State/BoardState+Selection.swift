import Terminal
import TransitKit
import TransitPresentation

/// Which card is selected, and which are in view.
extension BoardState {
  /// Applies the filter and the search again, after any change to the tasks. The selected task stays selected.
  mutating func refilter(after change: (inout Catalog) -> Void = { _ in }) {
    let (selected, place) = (selectedTask?.id, (column, rows[column]))
    change(&catalog)
    shown = catalog.select(projects: chosenProjects, query: query.text)
    for stage in Board.Stage.allCases {
      let last = shown.columns[stage].count - 1
      rows[stage] = max(0, min(rows[stage], last))
      firstRows[stage] = min(firstRows[stage], earliestFirstRow(showing: last, in: stage))
    }
    // A reload that leaves the card where it was must not undo the user's scrolling.
    if let selected, let found = position(of: selected), found != place { select(selected) }
  }

  mutating func select(_ id: UniqueID) {
    if let (stage, row) = position(of: id) { select(stage, row: row) }
  }

  mutating func select(_ stage: Board.Stage, row: Int? = nil) {
    column = stage
    rows[stage] = max(0, min(row ?? rows[stage], shown.columns[stage].count - 1))
    revealSelection()
  }

  /// Selects the top card of the first column in view that has one.
  mutating func selectFirstCard(anywhere: Bool = false) {
    let stages = visibleStages + (anywhere ? Board.Stage.allCases : [])
    if let stage = stages.first(where: { !shown.columns[$0].isEmpty }) { select(stage, row: 0) }
  }

  var visibleStages: [Board.Stage] { Array(Board.Stage.allCases.dropFirst(firstColumn).prefix(layout.columnCount)) }

  mutating func revealSelection() {
    let count = layout.columnCount
    firstColumn = min(max(firstColumn, column.index - count + 1), column.index, Board.Stage.allCases.count - count)
    let row = rows[column]
    firstRows[column] = min(row, max(firstRows[column], earliestFirstRow(showing: row, in: column)))
  }

  mutating func scroll(_ stage: Board.Stage, by cards: Int) {
    let limit = earliestFirstRow(showing: shown.columns[stage].count - 1, in: stage)
    firstRows[stage] = max(0, min(firstRows[stage] + cards, limit))
  }

  /// A card as its column shows it, under the separator if it is the first abandoned one.
  func lines(ofRow row: Int, in stage: Board.Stage) -> (separator: [Line], card: [Line]) {
    let places = shown.columns[stage]
    let (task, width) = (catalog.tasks[places[row]], layout.columnWidth)
    let isFirstAbandoned =
      task.status == .abandoned && (row == 0 || catalog.tasks[places[row - 1]].status != .abandoned)
    let card = Card(
      task: task, dates: dates, isTinted: palette.canTint, isSelected: stage == column && row == rows[stage])
    return (isFirstAbandoned ? [Board.abandonedSeparator(width: width)] : [], card.lines(width: width))
  }

  private func position(of id: UniqueID) -> (Board.Stage, Int)? {
    guard let place = catalog.place(of: id) else { return nil }
    let stage = Board.Stage(catalog.tasks[place].status)
    return shown.columns[stage].firstIndex(of: place).map { (stage, $0) }
  }

  /// The earliest card that can be at the top while this one is wholly in view.
  private func earliestFirstRow(showing row: Int, in stage: Board.Stage) -> Int {
    guard shown.columns[stage].indices.contains(row) else { return 0 }
    var room = layout.cardsHeight
    for first in (0...row).reversed() {
      let lines = lines(ofRow: first, in: stage)
      room -= lines.separator.count + lines.card.count
      if room < 0 { return min(row, first + 1) }
    }
    return 0
  }
}
