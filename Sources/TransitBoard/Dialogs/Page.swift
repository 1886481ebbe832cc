import Terminal

/// What a dialog holds, whatever its size and place.
struct Page {
  let title: Line
  let rowCount: Int
  /// Rows are made on demand, because a history can have thousands.
  let row: (Int) -> Row
  var buttons: [Button]
  var border = Style.dim
  /// Lines that stay above the buttons however the rows scroll.
  var pinned: [Line] = []
  /// Where the user is typing: the row, and the cell in it if the field has a cursor.
  var focusRow = 0
  var caret: Int?

  init(title: Line, rowCount: Int, buttons: [Button], row: @escaping (Int) -> Row) {
    (self.title, self.rowCount, self.buttons, self.row) = (title, rowCount, buttons + [.close], row)
  }

  init(title: Line, rows: [Row], buttons: [Button] = []) {
    self.init(title: title, rowCount: rows.count, buttons: buttons) { rows[$0] }
  }
}

/// A line, parts of which can be clicked.
struct Row {
  private(set) var line = Line()
  private(set) var targets: [(cells: Range<Int>, action: Action)] = []
  /// What the row as a whole does. The cursor stops on rows that have this.
  var action: Action?

  init(_ line: Line = Line(), action: Action? = nil) { (self.line, self.action) = (line, action) }

  mutating func append(_ part: Line, _ action: Action? = nil) {
    if let action { targets.append((line.width..<line.width + part.width, action)) }
    line = line + part
  }

  /// The parts, as many to a row as fit.
  static func flowing(
    _ parts: [(line: Line, action: Action)], width: Int, gap: Int, margin: (Int) -> Line = { _ in Line() }
  ) -> [Row] {
    var rows: [Row] = []
    for part in parts {
      if let last = rows.last, last.line.width + gap + part.line.width <= width {
        rows[rows.count - 1].append(.spaces(gap))
      } else {
        rows.append(Row(margin(rows.count)))
      }
      rows[rows.count - 1].append(part.line, part.action)
    }
    return rows
  }
}

/// A key and what it does. It can be clicked too.
struct Button {
  let key: Key
  let label: String
  let action: Action

  init(_ key: Key, _ label: String, _ action: Action) { (self.key, self.label, self.action) = (key, label, action) }

  static let close = Button(.escape, "Close", .close)

  var line: Line {
    let name =
      switch key {
      case .character(let character): String(character)
      case .control(let character): "^" + character.uppercased()
      case .escape: "esc"
      default: "\(key)"
      }
    return Line(name, .accent) + Line(" " + label)
  }
}

extension Style {
  static let accent = Style(.blue, bold: true)
}
