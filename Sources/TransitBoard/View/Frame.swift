import Terminal

/// A drawn screen, and what a click on each part of it does.
struct Frame {
  var canvas: Canvas
  /// Later targets lie on top. One with no action only covers those below.
  private var targets: [(area: Rect, action: Action?)] = []

  init(width: Int, height: Int) { canvas = Canvas(width: width, height: height) }

  /// The action at a point, and where in its target the point lies.
  func hit(at point: Point) -> (action: Action, offset: Point)? {
    guard let target = targets.last(where: { $0.area.contains(point) }), let action = target.action else { return nil }
    return (action, Point(x: point.x - target.area.x, y: point.y - target.area.y))
  }

  /// Makes a click in an area do `action`, whatever it did before. With nil, it does nothing.
  mutating func cover(_ area: Rect, with action: Action?) { targets.append((area, action)) }

  mutating func draw(_ lines: some Sequence<Line>, x: Int, y: Int) {
    for (offset, line) in lines.enumerated() { canvas.draw(line, x: x, y: y + offset) }
  }

  mutating func draw(_ row: Row, x: Int, y: Int, width: Int) {
    canvas.draw(row.line.truncated(to: width), x: x, y: y)
    if let action = row.action { cover(Rect(x: x, y: y, width: width, height: 1), with: action) }
    for (cells, action) in row.targets {
      cover(Rect(x: x + cells.lowerBound, y: y, width: cells.count, height: 1), with: action)
    }
  }
}
