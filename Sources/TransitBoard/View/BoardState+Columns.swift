import Terminal
import TransitKit
import TransitPresentation

/// The columns that are in view, and their cards.
extension BoardState {
  /// Where a click shows a column, and where a card can be dropped into it. Later ones lie on top.
  var columnTargets: [(area: Rect, stage: Board.Stage)] {
    let columns = visibleStages.enumerated().map { position, stage in (area: layout.columnArea(position), stage: stage)
    }
    return columns + columnLinks.map { (area: $0.area, stage: $0.stage) }
  }

  func drawColumns(in frame: inout Frame) {
    for target in columnTargets { frame.cover(target.area, with: .showColumn(target.stage)) }
    let target = grab?.position.flatMap(dropTarget)
    for (position, stage) in visibleStages.enumerated() {
      let x = layout.columnX(position)
      if layout.columnCount > 1 { frame.draw(header(of: stage, dropTarget: target), x: x, y: layout.headerRow) }
      if shown.columns[stage].isEmpty { drawEmptyNote(of: stage, x: x, in: &frame) }
      let cardsBelow = drawCards(of: stage, x: x, in: &frame)
      drawFooter(of: stage, x: x, cardsBelow: cardsBelow, in: &frame)
    }
    drawColumnLinks(dropTarget: target, in: &frame)
    if isCompact { drawSelectedTask(in: &frame) }
  }

  /// A compact card has little room, so the row under the top bar says more about the selected one.
  private func drawSelectedTask(in frame: inout Frame) {
    guard layout.headerRow > 1, let task = selectedTask else { return }
    let facts = [Line(task.name, .bold), task.typeLine, task.tagsLine, task.dueLine(dates)] + task.planBadges()
    frame.canvas.draw(Line(joining: facts, separator: "  ").truncated(to: width - 2), x: 1, y: 1)
  }

  /// A card as its column shows it, under the separator if it is the first abandoned one.
  func lines(ofRow row: Int, in stage: Board.Stage) -> (separator: [Line], card: [Line]) {
    let column = shown.columns[stage]
    func isAbandoned(_ row: Int) -> Bool { catalog.tasks[column[row]].status == .abandoned }
    let isFirstAbandoned = isAbandoned(row) && (row == 0 || !isAbandoned(row - 1))
    let separator = isFirstAbandoned ? [Board.abandonedSeparator(width: layout.columnWidth)] : []
    let isSelected = stage == selectedColumn && row == selectedRows[stage]
    return (separator, cardLines(ofTaskAt: column[row], isSelected: isSelected))
  }

  /// - Parameter index: The task's index in the catalog.
  func cardLines(ofTaskAt index: Int, isSelected: Bool) -> [Line] {
    let task = catalog.tasks[index]
    let isMarked = marked.contains(task.id)
    if isCompact {
      return [CompactCard(task: task, isSelected: isSelected, isMarked: isMarked).line(width: layout.columnWidth)]
    }
    let card = Card(
      task: task, progress: catalog.progress(at: index), dates: dates, isTinted: palette.canTint,
      isSelected: isSelected,
      isMarked: isMarked, silence: task.silence(since: catalog.lastSign(at: index), at: now))
    return card.lines(width: layout.columnWidth)
  }

  /// A column's title and the rule under it.
  private func header(of stage: Board.Stage, dropTarget: Board.Stage?) -> [Line] {
    let width = layout.columnWidth
    var title = (" " + stage.header(count: shown.columns[stage].count)).fitted(to: width)
    if stage == dropTarget { title = title.styled(Style(bold: true, reversed: true)) }
    let isCurrent = stage == (dropTarget ?? selectedColumn)
    return [title, isCurrent ? stage.heavyRule(width: width) : .repeating("─", width, stage.style)]
  }

  private func drawEmptyNote(of stage: Board.Stage, x: Int, in frame: inout Frame) {
    guard layout.cardsHeight > 0 else { return }
    let note = hasLoaded ? stage.emptyNote : Line("Reading…", .dim)
    let lines = note.wrapped(to: layout.columnWidth - 1, atMost: min(2, layout.cardsHeight))
    frame.draw(lines, x: x + 1, y: layout.cardsTop)
  }

  /// Draws the cards in view, and returns how many are cut off or out of view below.
  private func drawCards(of stage: Board.Stage, x: Int, in frame: inout Frame) -> Int {
    let column = shown.columns[stage]
    let bottom = layout.cardsBottom
    let draggedTask = grab?.position == nil ? nil : grab?.task
    var y = layout.cardsTop
    var row = firstRows[stage]
    var cardsBelow = column.count - row
    while row < column.count, y < bottom {
      let id = catalog.tasks[column[row]].id
      let (separator, card) = lines(ofRow: row, in: stage)
      var visibleLines = Array((separator + card).prefix(bottom - y))
      if id == draggedTask { visibleLines = visibleLines.map { $0.styled(.dim) } }
      frame.draw(visibleLines, x: x, y: y)
      y += separator.count
      frame.cover(Rect(x: x, y: y, width: layout.columnWidth, height: min(card.count, bottom - y)), with: .open(id))
      y += card.count
      if y <= bottom { cardsBelow -= 1 }
      row += 1
    }
    return cardsBelow
  }

  /// Draws how many cards are out of view, and under the last column the way to the older ones.
  private func drawFooter(of stage: Board.Stage, x: Int, cardsBelow: Int, in frame: inout Frame) {
    var counts: [Line] = []
    if firstRows[stage] > 0 { counts.append(Line("↑\(firstRows[stage])", .dim)) }
    if cardsBelow > 0 { counts.append(Line("↓\(cardsBelow)", .dim)) }
    var row = Row(Line(joining: counts))
    if stage == .closed, !shown.older.isEmpty {
      let older = Button("o", "\(shown.older.count) older", .show(.older))
      if !counts.isEmpty { row.append("  ") }
      row.append(older.line, older.action)
    }
    let indent = footerIndent(of: stage, spare: max(0, layout.columnWidth - row.line.width))
    frame.draw(row, x: x + indent, y: layout.footerRow, width: layout.columnWidth)
  }

  /// A footer is centred, unless it has to keep clear of an arrow to a column out of view.
  private func footerIndent(of stage: Board.Stage, spare: Int) -> Int {
    guard layout.columnCount > 1 else { return spare / 2 }
    if stage == visibleStages.first, stage != .idea { return spare }
    if stage == visibleStages.last, stage != .closed { return 0 }
    return spare / 2
  }
}
