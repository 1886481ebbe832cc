import Terminal
import UnicodeText

/// Arrangements of text that the commands and the board share.
extension Line {
  package static func checkbox(_ isChecked: Bool) -> Line { isChecked ? Line("[x]", Style(.green)) : Line("[ ]") }

  /// Labels in a column, each with its value wrapped beside it.
  package static func pairs(_ pairs: [(label: String, value: Line)], width: Int?) -> [Line] {
    let widestColumn = 30
    let labelWidth = min(widestColumn, pairs.map(\.label.displayWidth).max() ?? 0)
    return pairs.flatMap { label, value in
      value.hanging(after: Line(label, .dim).padded(to: labelWidth) + "  ", width: width)
    }
  }

  /// The blocks one below another, with a blank line between them. Empty blocks are left out.
  package static func stacking(_ blocks: [[Line]]) -> [Line] {
    Array(blocks.filter { !$0.isEmpty }.joined(separator: [Line()]))
  }
}
