import Terminal
import TransitKit
import TransitPresentation

extension BoardState {
  /// The screen for this state.
  var frame: Frame {
    var frame = Frame(width: width, height: height)
    drawColumns(in: &frame)
    drawTopBar(in: &frame)
    drawBottomLine(in: &frame)
    drawEmptyState(in: &frame)
    drawGrabbedCard(in: &frame)
    switch dialogs.last {
    case .sheet(let sheet):
      draw(page(of: sheet), from: sheet.firstRow, cursor: sheet.cursor, outside: .close, in: &frame)
    // A stray click must not cost anyone their typing.
    case .form(let form): draw(page(of: form), from: form.firstRow, cursor: nil, outside: nil, in: &frame)
    case nil: break
    }
    drawNotice(in: &frame)
    return frame
  }

  private func draw(_ page: Page, from first: Int, cursor: Int?, outside: Action?, in frame: inout Frame) {
    let visible = layout.visibleRows(of: page, from: first)
    let rows = [Row()] + visible.map(page.row) + layout.footer(of: page)
    let area = layout.dialogArea(height: rows.count + 2)
    let y = { (row: Int) in area.y + 2 + row - visible.lowerBound }
    frame.canvas.fade()
    frame.cover(Rect(width: width, height: height), with: outside)
    frame.cover(area, with: nil)
    frame.draw(
      Box.rounded.around(rows.map { _ in Line() }, width: area.width, style: page.border, title: page.title), x: area.x,
      y: area.y)
    for (offset, row) in rows.enumerated() {
      frame.draw(row, x: area.x + 3, y: area.y + 1 + offset, width: layout.dialogContentWidth)
    }
    if let cursor, visible.contains(cursor), page.row(cursor).action != nil {
      let line = Line("❯ ", .accent) + page.row(cursor).line.fitted(to: layout.dialogContentWidth) + "  "
      frame.canvas.draw(
        line.restyled { ($0.isTinted, $0.isOnGrey) = (!$0.isReversed, true) }, x: area.x + 1, y: y(cursor))
    }
    if visible.count < page.rowCount {
      let length = max(1, visible.count * visible.count / page.rowCount)
      let start = visible.lowerBound * (visible.count - length) / (page.rowCount - visible.count)
      frame.draw(repeatElement(Line("┃", .bold), count: length), x: area.x + area.width - 1, y: area.y + 2 + start)
    }
    frame.canvas.cursor =
      visible.contains(page.focusRow) ? page.caret.map { Point(x: area.x + 3 + $0, y: y(page.focusRow)) } : nil
  }

  private func drawNotice(in frame: inout Frame) {
    guard let notice else { return }
    let (mark, color): (String, Color) =
      switch notice.kind {
      case .confirmation: ("✓ ", .green)
      case .warning: ("! ", .yellow)
      case .failure: ("✗ ", .red)
      }
    let text = notice.lines.suffix(6).flatMap { $0.wrapped(to: min(width - 8, 100)) }.prefix(max(1, height - 4))
    let lines = text.enumerated().map { Line($0 == 0 ? mark : "  ", Style(color, bold: true)) + $1 }
    let box = Box.rounded.around(lines, width: (lines.map(\.width).max() ?? 0) + 4, style: Style(color))
    // A dialog's buttons are at its foot, so a notice keeps clear of them.
    let area = Rect(
      x: width - box[0].width - 1, y: dialogs.isEmpty ? height - 1 - box.count : 0, width: box[0].width,
      height: box.count)
    frame.draw(box, x: area.x, y: area.y)
    frame.cover(area, with: nil)
  }

  private func drawEmptyState(in frame: inout Frame) {
    var lines: [Line]
    if let loadFailure {
      lines = [Line(loadFailure.cause, Style(.red)), Line(loadFailure.fix)]
    } else if hasLoaded, catalog.tasks.isEmpty {
      let next = catalog.projects.isEmpty ? Line(",", .accent) + " to add a project, then " : Line()
      lines = [Line("No tasks yet", .bold), "Press " + next + Line("a", .accent) + " to add a task."]
    } else {
      return
    }
    lines = lines.flatMap { $0.wrapped(to: min(width - 2, 70)) }
    for (offset, line) in lines.enumerated() {
      let y = layout.cardsTop + max(2, (layout.cardsHeight - lines.count) / 2) + offset
      if y < height - 1 { frame.canvas.draw(line, x: (width - line.width) / 2, y: y) }
    }
  }

  private func drawGrabbedCard(in frame: inout Frame) {
    guard let grab, let position = grab.position, let task = catalog.task(grab.task) else { return }
    let card = Card(task: task, dates: dates, isTinted: palette.canTint, isSelected: true)
    frame.draw(
      card.lines(width: layout.columnWidth), x: position.x - grab.offset.x,
      y: max(layout.cardsTop, position.y - grab.offset.y))
  }
}
