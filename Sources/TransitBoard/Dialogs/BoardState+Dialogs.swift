import Terminal
import TransitKit
import TransitPresentation

/// Keys and scrolling in the dialog on top.
extension BoardState {
  mutating func press(_ key: Key, in form: Form) {
    switch key {
    case .escape, .control("c"): perform(.close)
    case .control("s"): perform(.save)
    case .enter where !form.takesLineBreaks: perform(.save)
    default: changeForm { form, width in form.press(key, width: width) }
    }
  }

  mutating func press(_ key: Key, in sheet: Sheet) {
    let page = page(of: sheet)
    let height = layout.bodyHeight(of: page)
    switch key {
    case .escape, "q", .control("c"): perform(.close)
    case .arrow(.up), "k", .backTab: moveCursor(by: -1)
    case .arrow(.down), "j", .tab: moveCursor(by: 1)
    case .pageUp: scrollDialog(by: -height)
    case .pageDown: scrollDialog(by: height)
    case .home, "g": scrollDialog(by: -page.rowCount)
    case .end, "G": scrollDialog(by: page.rowCount)
    case .enter, " ":
      if let row = sheet.cursor, row < page.rowCount, let action = page.row(row).action {
        perform(action)
      } else if key == .enter, sheet.kind == .noProject {
        perform(.show(.settings))
      }
    default: if let button = page.buttons.first(where: { $0.key == key }) { perform(button.action) }
    }
  }

  mutating func changeForm(_ change: (inout Form, _ width: Int) -> Void) {
    guard case .form(var form) = dialogs.last else { return }
    form.isAboutToDiscard = false
    change(&form, layout.dialogContentWidth)
    dialogs[dialogs.count - 1] = .form(form)
    revealFocus()
  }

  /// Scrolls a form so that the place being typed in shows.
  mutating func revealFocus() {
    guard case .form(var form) = dialogs.last else { return }
    let page = page(of: form)
    form.firstRow = min(page.focusRow, max(form.firstRow, page.focusRow - layout.bodyHeight(of: page) + 1))
    dialogs[dialogs.count - 1] = .form(form)
  }

  /// Goes to the next row that does something if that is in view or just beyond, and otherwise scrolls. With 0, goes to
  /// the first.
  mutating func moveCursor(by step: Int) {
    guard case .sheet(var sheet) = dialogs.last else { return }
    let page = page(of: sheet)
    let visible = layout.visibleRows(of: page, from: sheet.firstRow)
    let near = max(0, visible.lowerBound + min(0, step))..<min(page.rowCount, visible.upperBound + max(0, step))
    let rows = near.filter { page.row($0).action != nil }
    let cursor = sheet.cursor
    guard let next = step < 0 ? rows.last(where: { $0 < cursor ?? .max }) : rows.first(where: { $0 > cursor ?? -1 })
    else { return scrollDialog(by: step) }
    sheet.cursor = next
    sheet.firstRow = min(next, max(visible.lowerBound, next - visible.count + 1))
    dialogs[dialogs.count - 1] = .sheet(sheet)
  }

  mutating func scrollDialog(by rows: Int) {
    func scrolled(_ page: Page, from first: Int) -> Range<Int> {
      layout.visibleRows(of: page, from: layout.visibleRows(of: page, from: first).lowerBound + rows)
    }
    switch dialogs.last {
    case .form(var form):
      form.firstRow = scrolled(page(of: form), from: form.firstRow).lowerBound
      dialogs[dialogs.count - 1] = .form(form)
    case .sheet(var sheet):
      let page = page(of: sheet)
      let visible = scrolled(page, from: sheet.firstRow)
      sheet.firstRow = visible.lowerBound
      // Enter must never act on a row that is out of sight.
      if let cursor = sheet.cursor, !visible.contains(cursor) {
        let rows = visible.filter { page.row($0).action != nil }
        sheet.cursor = cursor < visible.lowerBound ? rows.first : rows.last
      }
      dialogs[dialogs.count - 1] = .sheet(sheet)
    case nil: break
    }
  }

  func page(of form: Form) -> Page { form.page(width: layout.dialogContentWidth) }
}
