import Terminal

/// What a dialog holds, whatever its size and place.
struct Page {
  let title: Line
  let rowCount: Int
  /// Makes a row on demand, because a history can have thousands.
  let row: (Int) -> Row
  var buttons: [Button]
  var border = Style.dim
  /// Lines that stay above the buttons however the rows scroll.
  var pinned: [Line] = []
  /// The row that the user is typing in.
  var focusRow = 0
  /// The cell of the text cursor in that row, if its field has one.
  var caret: Int?

  /// Makes a page that has a Close button after `buttons`.
  init(title: Line, rowCount: Int, buttons: [Button], row: @escaping (Int) -> Row) {
    self.title = title
    self.rowCount = rowCount
    self.buttons = buttons + [.close]
    self.row = row
  }

  init(title: Line, rows: [Row], buttons: [Button] = []) {
    self.init(title: title, rowCount: rows.count, buttons: buttons) { rows[$0] }
  }

  /// The rows in a range that the cursor can stop on.
  func rowsWithActions(in range: Range<Int>) -> [Int] { range.filter { row($0).action != nil } }
}
