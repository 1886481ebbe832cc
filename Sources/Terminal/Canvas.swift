import UnicodeText

package struct Point: Equatable, Sendable {
  package var x: Int
  package var y: Int

  package init(x: Int, y: Int) { (self.x, self.y) = (x, y) }
}

package struct Rect: Equatable, Sendable {
  package let x: Int
  package let y: Int
  package let width: Int
  package let height: Int

  /// A negative size is an empty one.
  package init(x: Int = 0, y: Int = 0, width: Int, height: Int) {
    (self.x, self.y, self.width, self.height) = (x, y, max(0, width), max(0, height))
  }

  package var bottom: Int { y + height }

  package func contains(_ point: Point) -> Bool { (x..<x + width).contains(point.x) && (y..<bottom).contains(point.y) }
}

/// A grid of cells. What is drawn outside it is left out.
package struct Canvas: Sendable {
  private struct Cell: Equatable {
    /// Nil for the second half of a wide character.
    var character: Character? = " "
    var style = Style.plain
  }

  package let width: Int
  package let height: Int
  /// Where the terminal's cursor should show, if anywhere.
  package var cursor: Point?
  private var cells: [Cell]

  package init(width: Int, height: Int) {
    (self.width, self.height) = (max(0, width), max(0, height))
    cells = Array(repeating: Cell(), count: self.width * self.height)
  }

  package mutating func draw(_ line: Line, x: Int, y: Int) {
    guard (0..<height).contains(y) else { return }
    var x = x
    for span in line.spans {
      for character in span.text {
        let span = (style: span.style, cells: character.displayWidth)
        defer { x += span.cells }
        guard span.cells > 0, x >= 0, x + span.cells <= width else { continue }
        let index = y * width + x
        // Half of a wide character that is drawn over cannot stay.
        if cells[index].character == nil { cells[index - 1].character = " " }
        if x + span.cells < width, cells[index + span.cells].character == nil {
          cells[index + span.cells].character = " "
        }
        cells[index] = Cell(character: character, style: span.style)
        if span.cells > 1 { cells[index + 1] = Cell(character: nil, style: span.style) }
      }
    }
  }

  /// Fades everything, as behind a dialog.
  package mutating func fade() {
    for index in cells.indices { cells[index].style = Style(dim: true, struck: cells[index].style.isStruck) }
  }

  /// The characters alone, row by row.
  package var text: String {
    (0..<height).map { y in String(row(y).compactMap(\.character).reversed().drop { $0 == " " }.reversed()) }.joined(
      separator: "\n")
  }

  /// What to send to a terminal that shows `old`, to make it show this. Only rows that differ are sent.
  package func update(from old: Canvas?, palette: Palette) -> String {
    let old = old.flatMap { $0.width == width && $0.height == height ? $0 : nil }
    var output = ""
    for y in 0..<height where old?.row(y) != row(y) {
      output += "\u{1B}[\(y + 1)H\u{1B}[0m\u{1B}[2K"
      var style = Style.plain
      let end = row(y).lastIndex { $0 != Cell() }.map { $0 + 1 } ?? y * width
      for (x, cell) in cells[y * width..<end].enumerated() {
        guard let character = cell.character else {
          // Terminals disagree about the width of emoji, so the next column is named and not assumed.
          output += "\u{1B}[\(x + 2)G"
          continue
        }
        if cell.style != style { output += "\u{1B}[0m" + palette.sequence(for: cell.style) }
        style = cell.style
        output.append(character)
      }
    }
    guard !output.isEmpty || old?.cursor != cursor else { return "" }
    return "\u{1B}[?2026h\u{1B}[?25l" + output + "\u{1B}[0m"
      + (cursor.map { "\u{1B}[\($0.y + 1);\($0.x + 1)H\u{1B}[?25h" } ?? "") + "\u{1B}[?2026l"
  }

  /// Turns on the alternate screen, mouse, paste and focus reports, turns off wrapping, and asks for the background.
  package static let greeting =
    "\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l\u{1B}[?1002h\u{1B}[?1006h\u{1B}[?2004h\u{1B}[?1004h\u{1B}]11;?\u{1B}\\"
  package static let farewell =
    "\u{1B}[?2026l\u{1B}[?1004l\u{1B}[?2004l\u{1B}[?1006l\u{1B}[?1002l\u{1B}[?7h\u{1B}[0m\u{1B}[?25h\u{1B}[?1049l"

  private func row(_ y: Int) -> ArraySlice<Cell> { cells[y * width..<(y + 1) * width] }
}
