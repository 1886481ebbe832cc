import Terminal
import TransitKit
import TransitPresentation

/// Where things go on a screen of some size.
struct BoardLayout {
  let width: Int
  let height: Int
  let isCompact: Bool

  // MARK: Columns

  /// How many columns are in view. A cell of space lies between them and at each edge.
  var columnCount: Int {
    let fitting = (width - 1) / ((isCompact ? CompactCard.narrowest : Card.narrowest) + 1)
    return min(max(fitting, 1), Board.Stage.allCases.count)
  }

  var columnWidth: Int { max(5, (width - 1) / columnCount - 1) }

  /// The leftmost column when the board opens. In Progress is always among those in view.
  var initialFirstColumn: Board.Stage {
    switch columnCount {
    case 1: .inProgress
    case 2: .spec
    case 3, 4: .planning
    default: .idea
    }
  }

  /// The row of the column headers or the segmented bar. A rule lies under it, then the cards.
  var headerRow: Int { height >= 20 ? 2 : 1 }
  var cardsTop: Int { headerRow + 2 }
  /// The row below the cards, which says how many are out of view. Only the bottom line lies under it.
  var footerRow: Int { height - 2 }
  var cardsHeight: Int { max(0, footerRow - cardsTop) }
  var cardsBottom: Int { cardsTop + cardsHeight }

  /// How many cards Page Up and Page Down pass.
  var cardsPerPage: Int {
    let usualCardHeight = isCompact ? 1 : 5
    return max(1, cardsHeight / usualCardHeight)
  }

  /// The left edge of the nth column in view.
  func columnX(_ position: Int) -> Int {
    let widthOfAll = columnCount * (columnWidth + 1) - 1
    let margin = max(0, (width - widthOfAll) / 2)
    return margin + position * (columnWidth + 1)
  }

  /// The nth column in view, from its header to its footer, with the gap to its right.
  func columnArea(_ position: Int) -> Rect {
    Rect(x: columnX(position), y: headerRow, width: columnWidth + 1, height: cardsBottom + 1 - headerRow)
  }

  // MARK: Dialogs

  /// The cells between a dialog's edge and its rows: a border and two of margin.
  static let dialogInset = 3

  private var isNarrow: Bool { width < 70 }
  var dialogWidth: Int { isNarrow ? width : min(80, width - 6) }
  var dialogContentWidth: Int { max(1, dialogWidth - 2 * Self.dialogInset) }

  /// What stays in place below a dialog's rows.
  func footer(of page: Page) -> [Row] {
    let buttons = Row.flowing(page.buttons.map(\.part), width: dialogContentWidth, gap: 3)
    return [Row()] + page.pinned.map { Row($0) } + buttons
  }

  /// How many of a page's rows are in view at once.
  func bodyHeight(of page: Page) -> Int {
    let rowsOutsideDialog = height >= 30 ? 4 : 1
    // These are the two borders and the blank row under the title.
    let rowsOfBox = 3
    let room = height - rowsOutsideDialog - rowsOfBox - footer(of: page).count
    return min(page.rowCount, max(1, room))
  }

  /// The rows in view, starting as near to `first` as the page's length allows.
  func visibleRows(of page: Page, from first: Int) -> Range<Int> {
    let height = bodyHeight(of: page)
    let start = max(0, min(first, page.rowCount - height))
    return start..<start + height
  }

  /// A dialog is centred on a wide screen, and rises from the bottom of a narrow one.
  func dialogArea(height rows: Int) -> Rect {
    let spareRows = max(0, height - rows)
    return Rect(x: (width - dialogWidth) / 2, y: isNarrow ? spareRows : spareRows / 2, width: dialogWidth, height: rows)
  }
}
