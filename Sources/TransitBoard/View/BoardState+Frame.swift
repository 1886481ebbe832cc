import Terminal
import TransitKit
import TransitPresentation

extension BoardState {
  /// The screen for this state. Each part is drawn over those before it.
  var frame: Frame {
    var frame = Frame(width: width, height: height)
    drawColumns(in: &frame)
    drawTopBar(in: &frame)
    drawBottomLine(in: &frame)
    drawEmptyState(in: &frame)
    drawDraggedCard(in: &frame)
    drawDialog(in: &frame)
    drawNotice(in: &frame)
    return frame
  }

  /// Why there are no cards at all. It is empty if there are some, or if they are still being read.
  private var emptyStateLines: [Line] {
    if let loadFailure { return [Line(loadFailure.cause, Style(.red)), Line(loadFailure.fix)] }
    guard hasLoaded, catalog.tasks.isEmpty else { return [] }
    let addProject = catalog.projects.isEmpty ? Line(",", .accent) + " to add a project, then " : Line()
    return [Line("No tasks yet", .bold), "Press " + addProject + Line("a", .accent) + " to add a task."]
  }

  private func drawEmptyState(in frame: inout Frame) {
    let lines = emptyStateLines.flatMap { $0.wrapped(to: min(width - 2, 70)) }
    let top = layout.cardsTop + max(2, (layout.cardsHeight - lines.count) / 2)
    for (y, line) in zip(top..., lines) where y <= layout.footerRow {
      frame.canvas.draw(line, x: (width - line.width) / 2, y: y)
    }
  }

  private func drawDraggedCard(in frame: inout Frame) {
    guard let grab, let position = grab.position, let index = catalog.index(of: grab.task) else { return }
    let x = position.x - grab.offset.x
    let y = max(layout.cardsTop, position.y - grab.offset.y)
    frame.draw(cardLines(ofTaskAt: index, isSelected: true), x: x, y: y)
  }

  private func drawNotice(in frame: inout Frame) {
    guard let notice else { return }
    let box = box(around: notice)
    let boxWidth = box[0].width
    // A dialog's buttons are at its foot, so a notice keeps clear of them.
    let y = dialogs.isEmpty ? height - 1 - box.count : 0
    let area = Rect(x: width - boxWidth - 1, y: y, width: boxWidth, height: box.count)
    frame.draw(box, x: area.x, y: area.y)
    frame.cover(area, with: nil)
  }

  private func box(around notice: Notice) -> [Line] {
    let latest = notice.lines.suffix(6)
    let wrapped = latest.flatMap { $0.wrapped(to: min(width - 8, 100)) }
    let lines = wrapped.prefix(max(1, height - 4)).enumerated().map { index, line in
      Line(index == 0 ? notice.kind.mark : "  ", Style(notice.kind.color, bold: true)) + line
    }
    let textWidth = lines.map(\.width).max() ?? 0
    return Box.rounded.around(lines, width: textWidth + 4, style: Style(notice.kind.color))
  }
}

extension Notice.Kind {
  fileprivate var mark: String {
    switch self {
    case .confirmation: "✓ "
    case .warning: "! "
    case .failure: "✗ "
    }
  }

  fileprivate var color: Color {
    switch self {
    case .confirmation: .green
    case .warning: .yellow
    case .failure: .red
    }
  }
}
