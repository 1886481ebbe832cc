import UnicodeText

/// A grid of cells. What is drawn outside it is left out.
package struct Canvas: Sendable {
  private struct Cell: Equatable {
    /// Nil for the second half of a wide character.
    var character: Character? = " "
    var style = Style.plain

    var isSecondHalf: Bool { character == nil }
  }

  package let width: Int
  package let height: Int
  /// Where the terminal's cursor should show, if anywhere.
  package var cursor: Point?
  private var cells: [Cell]

  package init(width: Int, height: Int) {
    self.width = max(0, width)
    self.height = max(0, height)
    cells = Array(repeating: Cell(), count: self.width * self.height)
  }

  package mutating func draw(_ line: Line, x: Int, y: Int) {
    guard (0..<height).contains(y) else { return }
    var x = x
    for span in line.spans {
      for character in span.text {
        let characterWidth = character.displayWidth
        put(Cell(character: character, style: span.style), cellsWide: characterWidth, x: x, y: y)
        x += characterWidth
      }
    }
  }

  private mutating func put(_ cell: Cell, cellsWide: Int, x: Int, y: Int) {
    guard cellsWide > 0, x >= 0, x + cellsWide <= width else { return }
    let index = y * width + x
    // Half of a wide character that is drawn over cannot stay.
    if cells[index].isSecondHalf { cells[index - 1].character = " " }
    if x + cellsWide < width, cells[index + cellsWide].isSecondHalf { cells[index + cellsWide].character = " " }
    cells[index] = cell
    if cellsWide > 1 { cells[index + 1] = Cell(character: nil, style: cell.style) }
  }

  /// Fades everything, as behind a dialog.
  package mutating func fade() {
    for index in cells.indices { cells[index].style = Style(dim: true, struck: cells[index].style.isStruck) }
  }

  /// The characters alone, row by row, without trailing spaces.
  package var text: String {
    let lines = (0..<height).map { y in
      var characters = row(y).compactMap(\.character)
      while characters.last == " " { characters.removeLast() }
      return String(characters)
    }
    return lines.joined(separator: "\n")
  }

  /// What to send to a terminal that shows `old`, to make it show this. Only rows that differ are sent.
  package func update(from old: Canvas?, palette: Palette) -> String {
    // After a change of size, nothing that the terminal shows can be relied on.
    let hasSameSize = old?.width == width && old?.height == height
    let shown = hasSameSize ? old : nil
    var changedRows = ""
    for y in 0..<height where shown?.row(y) != row(y) { redraw(row: y, palette: palette, onto: &changedRows) }
    if changedRows.isEmpty, shown?.cursor == cursor { return "" }

    var output = ControlSequence.turnOn(.synchronizedOutput) + ControlSequence.turnOff(.visibleCursor)
    output += changedRows
    output += ControlSequence.resetStyle
    if let cursor { output += ControlSequence.move(to: cursor) + ControlSequence.turnOn(.visibleCursor) }
    output += ControlSequence.turnOff(.synchronizedOutput)
    return output
  }

  private func redraw(row y: Int, palette: Palette, onto output: inout String) {
    output += ControlSequence.move(toStartOfRow: y) + ControlSequence.resetStyle + ControlSequence.eraseRow
    let row = row(y)
    guard let lastUsed = row.lastIndex(where: { $0 != Cell() }) else { return }
    var style = Style.plain
    for (x, cell) in row[...lastUsed].enumerated() {
      guard let character = cell.character else {
        // Terminals disagree about the width of emoji, so the next column is named and not assumed.
        output += ControlSequence.move(toColumn: x + 1)
        continue
      }
      if cell.style != style { output += ControlSequence.resetStyle + palette.sequence(for: cell.style) }
      style = cell.style
      output.append(character)
    }
  }

  /// What prepares a terminal for showing a canvas and reporting input.
  package static let greeting = [
    ControlSequence.turnOn(.alternateScreen),
    ControlSequence.turnOff(.visibleCursor),
    ControlSequence.turnOff(.lineWrapping),
    ControlSequence.turnOn(.mouseReports),
    ControlSequence.turnOn(.decimalMouseReports),
    ControlSequence.turnOn(.bracketedPaste),
    ControlSequence.turnOn(.focusReports),
    ControlSequence.askForBackground,
  ].joined()

  /// What undoes the greeting, even in the middle of an update.
  package static let farewell = [
    ControlSequence.turnOff(.synchronizedOutput),
    ControlSequence.turnOff(.focusReports),
    ControlSequence.turnOff(.bracketedPaste),
    ControlSequence.turnOff(.decimalMouseReports),
    ControlSequence.turnOff(.mouseReports),
    ControlSequence.turnOn(.lineWrapping),
    ControlSequence.resetStyle,
    ControlSequence.turnOn(.visibleCursor),
    ControlSequence.turnOff(.alternateScreen),
  ].joined()

  private func row(_ y: Int) -> ArraySlice<Cell> { cells[y * width..<(y + 1) * width] }
}
