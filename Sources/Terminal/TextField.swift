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

  /// Returns false for a key that means nothing here, such as up on the first row.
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
    case .arrow(let direction):
      let (rows, point) = layout(width: width)
      let row = point.y + (direction == .up ? -1 : 1)
      guard rows.indices.contains(row) else { return false }
      place(at: Point(x: point.x, y: row), width: width)
    default: return false
    }
    return true
  }

  /// Puts the cursor as near to a cell as the text allows.
  package mutating func place(at point: Point, width: Int) {
    let rows = rows(width: width)
    let row = rows[min(max(0, point.y), rows.count - 1)]
    var used = 0
    cursor =
      row.first { index in
        used += Self.shown(characters[index]).displayWidth
        return used > point.x
      } ?? row.upperBound
    // The end of a wrapped row is the start of the next.
    if cursor == row.upperBound, rows.contains(where: { $0.lowerBound == cursor && $0 != row }) { cursor -= 1 }
  }

  /// The text wrapped to `width`, and the cursor's cell in it.
  package func layout(width: Int) -> (rows: [String], cursor: Point) {
    let rows = rows(width: width)
    let row = rows.lastIndex { $0.lowerBound <= cursor } ?? 0
    let shown = { (range: Range<Int>) in characters[range].map(Self.shown).joined() }
    return (rows.map(shown), Point(x: shown(rows[row].lowerBound..<cursor).displayWidth, y: row))
  }

  /// Rows break at line ends, and after the last space that fits. One cell is kept for the cursor.
  private func rows(width: Int) -> [Range<Int>] {
    var (rows, start, used) = ([Range<Int>](), 0, 0)
    for (index, character) in characters.enumerated() {
      if character.isNewline {
        rows.append(start..<index)
        (start, used) = (index + 1, 0)
        continue
      }
      used += Self.shown(character).displayWidth
      guard used >= width, index > start else { continue }
      let end = characters[start..<index].lastIndex(of: " ").map { $0 + 1 } ?? index
      rows.append(start..<end)
      (start, used) = (end, characters[end...index].reduce(0) { $0 + Self.shown($1).displayWidth })
    }
    return rows + [start..<characters.count]
  }

  private static func shown(_ character: Character) -> String { String(character).printable }

  private var lineStart: Int { characters[..<cursor].lastIndex(where: \.isNewline).map { $0 + 1 } ?? 0 }
  private var lineEnd: Int { characters[cursor...].firstIndex(where: \.isNewline) ?? characters.count }

  private var wordStart: Int {
    characters[..<(characters[..<cursor].lastIndex { !$0.isWhitespace } ?? 0)].lastIndex(where: \.isWhitespace).map {
      $0 + 1
    } ?? 0
  }

  private var wordEnd: Int {
    characters[(characters[cursor...].firstIndex { !$0.isWhitespace } ?? characters.count)...].firstIndex(
      where: \.isWhitespace) ?? characters.count
  }

  private mutating func remove(_ range: Range<Int>) {
    characters.removeSubrange(range)
    cursor = range.lowerBound
  }
}
