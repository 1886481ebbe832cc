/// A cell's place, counted from 0 at the top left.
package struct Point: Equatable, Sendable {
  package var x: Int
  package var y: Int

  package init(x: Int, y: Int) {
    self.x = x
    self.y = y
  }
}

/// A rectangle of cells.
package struct Rect: Equatable, Sendable {
  package let x: Int
  package let y: Int
  package let width: Int
  package let height: Int

  /// A negative size is an empty one.
  package init(x: Int = 0, y: Int = 0, width: Int, height: Int) {
    self.x = x
    self.y = y
    self.width = max(0, width)
    self.height = max(0, height)
  }

  /// The first row below the rectangle.
  package var bottom: Int { y + height }

  package func contains(_ point: Point) -> Bool { (x..<x + width).contains(point.x) && (y..<bottom).contains(point.y) }
}
