import Terminal
import TransitKit
import TransitPresentation

/// The ways to reach columns that are out of view.
extension BoardState {
  /// A column's name and count. A click on it shows the column, and a card can be dropped on it.
  struct ColumnLink {
    let line: Line
    let stage: Board.Stage
    let area: Rect
  }

  /// With room for one column, the segments of a bar. With more, an arrow to each side that has columns out of view.
  var columnLinks: [ColumnLink] { layout.columnCount == 1 ? segments : arrows }

  /// - Parameter dropTarget: The column that a dragged card is over.
  func drawColumnLinks(dropTarget: Board.Stage?, in frame: inout Frame) {
    for link in columnLinks {
      let line = link.stage == dropTarget ? link.line.restyled { $0.isReversed = true } : link.line
      frame.canvas.draw(line, x: link.area.x, y: link.area.y)
      if layout.columnCount == 1 { frame.canvas.draw(rule(under: link), x: link.area.x, y: link.area.y + 1) }
    }
  }

  private func rule(under segment: ColumnLink) -> Line {
    guard segment.stage == selectedColumn else { return .repeating("─", segment.area.width, .dim) }
    return segment.stage.heavyRule(width: segment.area.width)
  }

  private var arrows: [ColumnLink] {
    var links: [ColumnLink] = []
    if let stage = visibleStages.first?.advanced(by: -1) {
      let line = Line("‹ ", .accent) + Line(stage.shortName + " ") + count(of: stage)
      let area = Rect(x: 1, y: layout.footerRow, width: line.width, height: 1)
      links.append(ColumnLink(line: line, stage: stage, area: area))
    }
    if let stage = visibleStages.last?.advanced(by: 1) {
      let line = Line(stage.shortName + " ") + count(of: stage) + Line(" ›", .accent)
      let area = Rect(x: width - 1 - line.width, y: layout.footerRow, width: line.width, height: 1)
      links.append(ColumnLink(line: line, stage: stage, area: area))
    }
    return links
  }

  private var segments: [ColumnLink] {
    let labels = longestSegmentLabels
    let spare = max(0, width - Self.totalWidth(of: labels))
    // Each label gets an equal share of the spare cells. If they are few, only the gaps between labels share them.
    let padding = max(spare / labels.count, min(2, spare / (labels.count - 1)))
    var x = (spare - labels.count * padding) / 2
    var links: [ColumnLink] = []
    for (label, stage) in zip(labels, Board.Stage.allCases) {
      let line = (.spaces((padding + 1) / 2) + label).padded(to: label.width + padding)
      let area = Rect(x: x, y: layout.headerRow, width: line.width, height: 2)
      links.append(ColumnLink(line: line, stage: stage, area: area))
      x += line.width
    }
    return links
  }

  /// A label for each column, with as much of its name as leaves a cell between it and the next.
  private var longestSegmentLabels: [Line] {
    for letters in [6, 3] {
      let labels = segmentLabels(letters: letters)
      if Self.totalWidth(of: labels) + labels.count <= width { return labels }
    }
    return segmentLabels(letters: 1)
  }

  private func segmentLabels(letters: Int) -> [Line] {
    Board.Stage.allCases.map { stage in
      let name = String(stage.shortName.prefix(letters))
      return Line(name + " ", stage == selectedColumn ? .bold : .plain) + count(of: stage)
    }
  }

  private func count(of stage: Board.Stage) -> Line { Line("\(shown.columns[stage].count)", .dim) }

  private static func totalWidth(of lines: [Line]) -> Int { lines.reduce(0) { $0 + $1.width } }
}
