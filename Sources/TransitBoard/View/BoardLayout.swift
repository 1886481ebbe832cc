import Terminal
import TransitKit

/// Where things go on a screen of some size.
struct BoardLayout {
  let width: Int
  let height: Int

  var columnCount: Int { min(max((width - 1) / (Card.narrowest + 1), 1), Board.Stage.allCases.count) }
  var columnWidth: Int { max(5, (width - 1) / columnCount - 1) }
  /// The row of the column headers or the segmented bar. A rule lies under it, then the cards.
  var headerRow: Int { height >= 20 ? 2 : 1 }
  var cardsTop: Int { headerRow + 2 }
  /// Below the cards come a line of footers and the bottom line.
  var cardsHeight: Int { max(0, height - cardsTop - 2) }

  /// The left edge of the nth column in view.
  func columnX(_ position: Int) -> Int {
    max(0, (width - columnCount * (columnWidth + 1) + 1) / 2) + position * (columnWidth + 1)
  }

  // MARK: Dialogs

  private var isNarrow: Bool { width < 70 }
  var dialogWidth: Int { isNarrow ? width : min(80, width - 6) }
  /// A border and two cells of margin lie on each side.
  var dialogContentWidth: Int { max(1, dialogWidth - 6) }

  /// What stays in place below a dialog's rows.
  func footer(of page: Page) -> [Row] {
    [Row()] + page.pinned.map { Row($0) }
      + Row.flowing(page.buttons.map { ($0.line, $0.action) }, width: dialogContentWidth, gap: 3)
  }

  func bodyHeight(of page: Page) -> Int {
    min(page.rowCount, max(1, height - (height >= 30 ? 4 : 1) - 3 - footer(of: page).count))
  }

  func visibleRows(of page: Page, from first: Int) -> Range<Int> {
    let height = bodyHeight(of: page)
    let start = max(0, min(first, page.rowCount - height))
    return start..<start + height
  }

  /// A dialog is centred on a wide screen, and rises from the bottom of a narrow one.
  func dialogArea(height rows: Int) -> Rect {
    Rect(
      x: (width - dialogWidth) / 2, y: max(0, isNarrow ? height - rows : (height - rows) / 2), width: dialogWidth,
      height: rows)
  }
}
