import Terminal
import TransitKit
import TransitPresentation

/// The columns, and the ways to reach those out of view.
extension BoardState {
  /// Where a click shows a column, and where a card can be dropped into it. Later ones lie on top.
  var columnTargets: [(area: Rect, stage: Board.Stage)] {
    let columns = visibleStages.enumerated().map { position, stage in
      (
        Rect(
          x: layout.columnX(position), y: layout.headerRow, width: layout.columnWidth + 1,
          height: layout.cardsHeight + 3), stage
      )
    }
    return columns
      + switches.map {
        (Rect(x: $0.x, y: $0.y, width: $0.line.width, height: layout.columnCount == 1 ? 2 : 1), $0.stage)
      }
  }

  func drawColumns(in frame: inout Frame) {
    for target in columnTargets { frame.cover(target.area, with: .showColumn(target.stage)) }
    let target = grab?.position.flatMap(dropTarget)
    for (position, stage) in visibleStages.enumerated() {
      let (x, width) = (layout.columnX(position), layout.columnWidth)
      let isCurrent = stage == target ?? column
      if layout.columnCount > 1 {
        let header = (" " + stage.header(count: shown.columns[stage].count)).fitted(to: width)
        let rule = Line.repeating(isCurrent ? "━" : "─", width, isCurrent && stage == .idea ? .plain : stage.style)
        frame.draw(
          [stage == target ? header.restyled { $0 = Style(bold: true, reversed: true) } : header, rule], x: x,
          y: layout.headerRow)
      }
      drawCards(of: stage, x: x, in: &frame)
    }
    for (line, stage, x, y) in switches {
      frame.canvas.draw(stage == target ? line.restyled { $0.isReversed = true } : line, x: x, y: y)
      guard layout.columnCount == 1 else { continue }
      let style = stage != column ? .dim : stage == .idea ? .plain : stage.style
      frame.canvas.draw(.repeating(stage == column ? "━" : "─", line.width, style), x: x, y: y + 1)
    }
  }

  /// With room for one column, the segments of the bar. With more, an arrow to each side that has columns out of view.
  private var switches: [(line: Line, stage: Board.Stage, x: Int, y: Int)] {
    let count = { (stage: Board.Stage) in Line("\(shown.columns[stage].count)", .dim) }
    guard layout.columnCount == 1 else {
      let (left, right) = (visibleStages[0].advanced(by: -1), visibleStages[0].advanced(by: layout.columnCount))
      let y = height - 2
      return [
        left.map { (Line("‹ ", .accent) + Line($0.shortName + " ") + count($0), $0, 1, y) },
        right.map { stage in
          let line = Line(stage.shortName + " ") + count(stage) + Line(" ›", .accent)
          return (line, stage, width - 1 - line.width, y)
        },
      ].compactMap(\.self)
    }
    func labels(letters: Int) -> [Line] {
      Board.Stage.allCases.map {
        Line(String($0.shortName.prefix(letters)) + " ", $0 == column ? .bold : .plain) + count($0)
      }
    }
    let total = { (lines: [Line]) in lines.reduce(0) { $0 + $1.width } }
    let fitting = [6, 3].map(labels).first { total($0) + 5 <= width } ?? labels(letters: 1)
    let spare = max(0, width - total(fitting))
    let room = max(spare / 5, min(2, spare / 4))
    var x = (spare - 5 * room) / 2
    return zip(fitting, Board.Stage.allCases).map { label, stage in
      defer { x += label.width + room }
      return ((.spaces((room + 1) / 2) + label).padded(to: label.width + room), stage, x, layout.headerRow)
    }
  }

  private func drawCards(of stage: Board.Stage, x: Int, in frame: inout Frame) {
    let (places, width, bottom) = (shown.columns[stage], layout.columnWidth, layout.cardsTop + layout.cardsHeight)
    var (y, row) = (layout.cardsTop, firstRows[stage])
    if places.isEmpty, layout.cardsHeight > 0 {
      let note = hasLoaded ? stage.emptyNote : Line("Reading…", .dim)
      frame.draw(note.wrapped(to: width - 1, atMost: min(2, layout.cardsHeight)), x: x + 1, y: y)
    }
    var lastWhole = row - 1
    while row < places.count, y < bottom {
      let (separator, card) = lines(ofRow: row, in: stage)
      let id = catalog.tasks[places[row]].id
      let isLifted = grab?.task == id && grab?.position != nil
      frame.draw((separator + card).prefix(bottom - y).map { isLifted ? $0.restyled { $0 = .dim } : $0 }, x: x, y: y)
      y += separator.count
      frame.cover(Rect(x: x, y: y, width: width, height: min(card.count, bottom - y)), with: .open(id))
      y += card.count
      if y <= bottom { lastWhole = row }
      row += 1
    }
    drawFooter(of: stage, x: x, below: places.count - 1 - lastWhole, in: &frame)
  }

  /// How many cards are out of view, and under the last column the way to the older ones.
  private func drawFooter(of stage: Board.Stage, x: Int, below: Int, in frame: inout Frame) {
    let counts = [("↑", firstRows[stage]), ("↓", below)].filter { $1 > 0 }.map { Line("\($0)\($1)", .dim) }
    var row = Row(Line(joining: counts))
    if stage == .closed, !shown.older.isEmpty {
      row.append(counts.isEmpty ? "" : "  ")
      row.append(Button("o", "\(shown.older.count) older", .show(.older)).line, .show(.older))
    }
    let hasLeftArrow = layout.columnCount > 1 && stage == visibleStages[0] && stage != .idea
    let hasRightArrow = layout.columnCount > 1 && stage == visibleStages.last && stage != .closed
    let spare = max(0, layout.columnWidth - row.line.width)
    frame.draw(
      row, x: x + (hasLeftArrow ? spare : hasRightArrow ? 0 : spare / 2), y: height - 2, width: layout.columnWidth)
  }
}
