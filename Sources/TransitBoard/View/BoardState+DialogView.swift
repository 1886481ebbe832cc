import Terminal

/// How the dialog on top is drawn.
extension BoardState {
  func drawDialog(in frame: inout Frame) {
    switch dialogs.last {
    case .sheet(let sheet):
      draw(page(of: sheet), from: sheet.firstRow, cursor: sheet.cursor, clickOutside: .close, in: &frame)
    case .form(let form):
      // A stray click must not cost anyone their typing.
      draw(page(of: form), from: form.firstRow, cursor: nil, clickOutside: nil, in: &frame)
    case .picker(let picker):
      draw(picker.page(width: layout.dialogContentWidth), from: 0, cursor: nil, clickOutside: .close, in: &frame)
    case nil: break
    }
  }

  private func draw(_ page: Page, from firstRow: Int, cursor: Int?, clickOutside: Action?, in frame: inout Frame) {
    let visible = layout.visibleRows(of: page, from: firstRow)
    let rows = [Row()] + visible.map(page.row) + layout.footer(of: page)
    let area = layout.dialogArea(height: rows.count + 2)
    frame.canvas.fade()
    frame.cover(Rect(width: width, height: height), with: clickOutside)
    frame.cover(area, with: nil)

    let inside = Array(repeating: Line(), count: rows.count)
    let box = Box.rounded.around(inside, width: area.width, style: page.border, title: page.title)
    frame.draw(box, x: area.x, y: area.y)
    let contentX = area.x + BoardLayout.dialogInset
    for (offset, row) in rows.enumerated() {
      frame.draw(row, x: contentX, y: area.y + 1 + offset, width: layout.dialogContentWidth)
    }

    // The page's rows start below the border and a blank row.
    let bodyTop = area.y + 2
    if let cursor, visible.contains(cursor), page.row(cursor).action != nil {
      let line = Line("❯ ", .accent) + page.row(cursor).line.fitted(to: layout.dialogContentWidth) + "  "
      frame.canvas.draw(line.onGrey, x: area.x + 1, y: bodyTop + cursor - visible.lowerBound)
    }
    drawScrollBar(showing: visible, of: page.rowCount, x: area.x + area.width - 1, top: bodyTop, in: &frame)
    if let caret = page.caret, visible.contains(page.focusRow) {
      frame.canvas.cursor = Point(x: contentX + caret, y: bodyTop + page.focusRow - visible.lowerBound)
    } else {
      frame.canvas.cursor = nil
    }
  }

  private func drawScrollBar(showing visible: Range<Int>, of rowCount: Int, x: Int, top: Int, in frame: inout Frame) {
    let hiddenRows = rowCount - visible.count
    guard hiddenRows > 0 else { return }
    let length = max(1, visible.count * visible.count / rowCount)
    let offset = visible.lowerBound * (visible.count - length) / hiddenRows
    frame.draw(repeatElement(Line("┃", .bold), count: length), x: x, y: top + offset)
  }
}
