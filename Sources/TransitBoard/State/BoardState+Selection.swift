import TransitKit
import TransitPresentation

/// Which card is selected, and which are in view.
extension BoardState {
  private struct CardPosition: Equatable {
    let stage: Board.Stage
    let row: Int
  }

  var visibleStages: [Board.Stage] { Array(Board.Stage.allCases.dropFirst(firstColumn).prefix(layout.columnCount)) }

  /// Applies the filter and the search again, after any change to the tasks. The selected task stays selected.
  mutating func refilter(after change: (inout Catalog) -> Void = { _ in }) {
    let selectedID = selectedTask?.id
    let oldPosition = CardPosition(stage: selectedColumn, row: selectedRows[selectedColumn])
    change(&catalog)
    shown = catalog.select(filter, query: query.text)
    // An action must not reach a card that cannot be seen.
    marked = marked.filter { position(of: $0) != nil }
    for stage in Board.Stage.allCases {
      selectedRows[stage] = nearestRow(to: selectedRows[stage], in: stage)
      firstRows[stage] = min(firstRows[stage], scrollLimit(of: stage))
    }
    // A reload that leaves the card where it was must not undo the user's scrolling.
    if let selectedID, position(of: selectedID) != oldPosition { select(selectedID) }
  }

  /// Selects a task's card, if the filter and the search leave it.
  mutating func select(_ id: UniqueID) {
    if let position = position(of: id) { select(position.stage, row: position.row) }
  }

  /// Selects the card nearest to a row, or with no row the one that was last selected in the column.
  mutating func select(_ stage: Board.Stage, row: Int? = nil) {
    selectedColumn = stage
    selectedRows[stage] = nearestRow(to: row ?? selectedRows[stage], in: stage)
    revealSelection()
  }

  /// Selects the column so many to the right, if there is one.
  mutating func selectColumn(by offset: Int) { select(selectedColumn.advanced(by: offset) ?? selectedColumn) }

  /// Selects the top card of the first of these columns that has one.
  mutating func selectFirstCard(among stages: [Board.Stage]) {
    if let stage = stages.first(where: { !shown.columns[$0].isEmpty }) { select(stage, row: 0) }
  }

  /// Scrolls as little as it takes to show the selected card.
  mutating func revealSelection() {
    let stage = selectedColumn
    let earliestColumn = stage.index - layout.columnCount + 1
    let latestColumn = min(stage.index, Board.Stage.allCases.count - layout.columnCount)
    firstColumn = min(max(firstColumn, earliestColumn), latestColumn)

    let row = selectedRows[stage]
    firstRows[stage] = min(max(firstRows[stage], earliestFirstRow(showing: row, in: stage)), row)
  }

  mutating func scroll(_ stage: Board.Stage, by cards: Int) {
    firstRows[stage] = max(0, min(firstRows[stage] + cards, scrollLimit(of: stage)))
  }

  private func nearestRow(to row: Int, in stage: Board.Stage) -> Int {
    max(0, min(row, shown.columns[stage].count - 1))
  }

  private func position(of id: UniqueID) -> CardPosition? {
    guard let index = catalog.index(of: id) else { return nil }
    let stage = Board.Stage(of: catalog.tasks[index])
    guard let row = shown.columns[stage].firstIndex(of: index) else { return nil }
    return CardPosition(stage: stage, row: row)
  }

  /// The card that is at the top when a column is scrolled to its end.
  private func scrollLimit(of stage: Board.Stage) -> Int {
    earliestFirstRow(showing: shown.columns[stage].count - 1, in: stage)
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
