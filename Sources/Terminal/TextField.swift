import UnicodeText

/// Text that is being typed, with the usual line-editing keys.
package struct TextField: Equatable, Sendable {
  private var characters: [Character]
  private var cursor: Int
  package let isMultiline: Bool

  package init(_ text: String = "", multiline: Bool = false) {
    characters = Array(text)
    cursor = characters.count
    isMultiline = multiline
  }

  package var text: String { String(characters) }

  package mutating func insert(_ text: String) {
    // An accent or a joiner arrives on its own and becomes part of the character before it.
    let start = max(0, cursor - 1)
    let added = isMultiline ? text : text.split(whereSeparator: \.isNewline).joined(separator: " ")
    let joined = Array(String(characters[start..<cursor]) + added)
    characters.replaceSubrange(start..<cursor, with: joined)
    cursor = start + joined.count
  }

  /// Acts on a key. Returns false for one that means nothing here, such as up on the first row.
  ///
  /// - Parameter width: The cells of a row, which decide what lies above and below.
  package mutating func handle(_ key: Key, width: Int) -> Bool {
    switch key {
    case .character(let character): insert(String(character))
    case .enter where isMultiline: insert("\n")
    case .arrow(.left), .control("b"): cursor = max(0, cursor - 1)
    case .arrow(.right), .control("f"): cursor = min(characters.count, cursor + 1)
    case .wordArrow(.left), .alt("b"): cursor = wordStart
    case .wordArrow(.right), .alt("f"): cursor = wordEnd
    case .home, .control("a"): cursor = lineStart
    case .end, .control("e"): cursor = lineEnd
    case .backspace: remove(max(0, cursor - 1)..<cursor)
    case .delete, .control("d"): remove(cursor..<min(characters.count, cursor + 1))
    case .control("w"): remove(wordStart..<cursor)
    case .alt("d"): remove(cursor..<wordEnd)
    case .control("u"): remove(lineStart..<cursor)
    case .control("k"): remove(cursor..<lineEnd)
    case .arrow(.up): return moveCursor(byRows: -1, width: width)
    case .arrow(.down): return moveCursor(byRows: 1, width: width)
    default: return false
    }
    return true
  }

  /// Puts the cursor as near to a cell as the text allows.
  package mutating func place(at point: Point, width: Int) {
    let rows = rows(width: width)
    let row = rows[min(max(0, point.y), rows.count - 1)]
    cursor = index(atColumn: point.x, in: row)
    // The end of a wrapped row is the start of the next, where the cursor would show one row too low.
    let isAtWrap = cursor == row.upperBound && rows.contains { $0 != row && $0.lowerBound == cursor }
    if isAtWrap { cursor -= 1 }
  }

  /// The text wrapped to `width`, and the cursor's cell in it.
  package func layout(width: Int) -> (rows: [String], cursor: Point) {
    let rows = rows(width: width)
    let cursorRow = rows.lastIndex { $0.lowerBound <= cursor } ?? 0
    let textBeforeCursor = shownText(in: rows[cursorRow].lowerBound..<cursor)
    return (rows.map(shownText), Point(x: textBeforeCursor.displayWidth, y: cursorRow))
  }

  /// Returns false if there is no such row.
  private mutating func moveCursor(byRows distance: Int, width: Int) -> Bool {
    let (rows, point) = layout(width: width)
    let target = Point(x: point.x, y: point.y + distance)
    guard rows.indices.contains(target.y) else { return false }
    place(at: target, width: width)
    return true
  }

  /// The character that covers a column, or the row's end if it is shorter.
  private func index(atColumn column: Int, in row: Range<Int>) -> Int {
    var used = 0
    for index in row {
      used += shownWidth(at: index)
      if used > column { return index }
    }
    return row.upperBound
  }

  /// Rows break at line ends, and after the last space that fits. One cell is kept for the cursor.
  private func rows(width: Int) -> [Range<Int>] {
    var rows: [Range<Int>] = []
    var rowStart = 0
    var used = 0
    for index in characters.indices {
      if characters[index].isNewline {
        rows.append(rowStart..<index)
        rowStart = index + 1
        used = 0
        continue
      }
      used += shownWidth(at: index)
      guard used >= width, index > rowStart else { continue }
      var rowEnd = index
      if let space = characters[rowStart..<index].lastIndex(of: " ") { rowEnd = space + 1 }
      rows.append(rowStart..<rowEnd)
      rowStart = rowEnd
      used = (rowStart...index).reduce(0) { $0 + shownWidth(at: $1) }
    }
    rows.append(rowStart..<characters.count)
    return rows
  }

  private func shownText(at index: Int) -> String { String(characters[index]).printable }
  private func shownText(in range: Range<Int>) -> String { range.map(shownText(at:)).joined() }
  private func shownWidth(at index: Int) -> Int { shownText(at: index).displayWidth }

  private var lineStart: Int {
    guard let lineBreak = characters[..<cursor].lastIndex(where: \.isNewline) else { return 0 }
    return lineBreak + 1
  }

  private var lineEnd: Int { characters[cursor...].firstIndex(where: \.isNewline) ?? characters.count }

  /// The start of the word that the cursor is in or after.
  private var wordStart: Int {
    var index = cursor
    while index > 0, characters[index - 1].isWhitespace { index -= 1 }
    while index > 0, !characters[index - 1].isWhitespace { index -= 1 }
    return index
  }

  /// The end of the word that the cursor is in or before.
  private var wordEnd: Int {
    var index = cursor
    while index < characters.count, characters[index].isWhitespace { index += 1 }
    while index < characters.count, !characters[index].isWhitespace { index += 1 }
    return index
  }

  private mutating func remove(_ range: Range<Int>) {
    characters.removeSubrange(range)
    cursor = range.lowerBound
  }
}
