import Terminal

/// A line, parts of which can be clicked.
struct Row: Sendable {
  private(set) var line: Line
  private(set) var targets: [(cells: Range<Int>, action: Action)] = []
  /// What the row as a whole does. The cursor stops on rows that have this.
  var action: Action?

  init(_ line: Line = Line(), action: Action? = nil) {
    self.line = line
    self.action = action
  }

  /// Adds a part at the end, with what a click on it does.
  mutating func append(_ part: Line, _ action: Action? = nil) {
    if let action {
      let start = line.width
      targets.append((cells: start..<start + part.width, action: action))
    }
    line = line + part
  }

  /// The parts, as many to a row as fit.
  ///
  /// - Parameter margin: What each row starts with, given its index.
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
