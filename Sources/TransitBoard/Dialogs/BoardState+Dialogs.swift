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
    default:
      if let action = page.buttons.first(where: { $0.key == key })?.action ?? action(of: key, in: sheet) {
        perform(action)
      }
    }
  }

  mutating func press(_ key: Key, in picker: Picker) {
    switch key {
    case .escape, .control("c"): perform(.close)
    case .enter: perform(.pick(picker.cursor))
    default: changePicker { $0.press(key) }
    }
  }

  /// The open card takes more keys than it has buttons for.
  private func action(of key: Key, in sheet: Sheet) -> Action? {
    guard case .detail = sheet.kind else { return nil }
    return key == "K" ? .step(by: -1) : Self.taskBindings[key]
  }

  func page(of form: Form) -> Page { form.page(width: layout.dialogContentWidth) }

  mutating func replaceTopDialog(with dialog: Dialog) { dialogs[dialogs.count - 1] = dialog }

  /// Changes the form on top, if there is one, and keeps its focus in view.
  mutating func changeForm(_ change: (inout Form, _ width: Int) -> Void) {
    guard case .form(var form) = dialogs.last else { return }
    form.isAboutToDiscard = false
    change(&form, layout.dialogContentWidth)
    replaceTopDialog(with: .form(form))
    revealFocus()
  }

  /// Scrolls a form so that the place being typed in shows.
  mutating func revealFocus() {
    guard case .form(var form) = dialogs.last else { return }
    let page = page(of: form)
    form.firstRow = Self.firstRow(nearest: form.firstRow, showing: page.focusRow, height: layout.bodyHeight(of: page))
    replaceTopDialog(with: .form(form))
  }

  /// Moves a sheet's cursor to the next row that has an action, or scrolls if no such row is in view or just beyond.
  ///
  /// - Parameter step: -1 goes up and 1 goes down. 0 puts the cursor of a new sheet on the first such row in view.
  mutating func moveCursor(by step: Int) {
    guard case .sheet(var sheet) = dialogs.last else { return }
    let page = page(of: sheet)
    let visible = layout.visibleRows(of: page, from: sheet.firstRow)
    let next: Int?
    if step < 0 {
      let reach = max(0, visible.lowerBound + step)..<visible.upperBound
      next = page.rowsWithActions(in: reach).last { $0 < sheet.cursor ?? .max }
    } else {
      let reach = visible.lowerBound..<min(page.rowCount, visible.upperBound + step)
      next = page.rowsWithActions(in: reach).first { $0 > sheet.cursor ?? .min }
    }
    guard let next else { return scrollDialog(by: step) }
    sheet.cursor = next
    sheet.firstRow = Self.firstRow(nearest: visible.lowerBound, showing: next, height: visible.count)
    replaceTopDialog(with: .sheet(sheet))
  }

  mutating func scrollDialog(by rows: Int) {
    switch dialogs.last {
    case .form(var form):
      form.firstRow = visibleRows(of: page(of: form), from: form.firstRow, scrolledBy: rows).lowerBound
      replaceTopDialog(with: .form(form))
    case .sheet(var sheet):
      let page = page(of: sheet)
      let visible = visibleRows(of: page, from: sheet.firstRow, scrolledBy: rows)
      sheet.firstRow = visible.lowerBound
      // Enter must never act on a row that is out of sight.
      if let cursor = sheet.cursor, !visible.contains(cursor) {
        let candidates = page.rowsWithActions(in: visible)
        sheet.cursor = cursor < visible.lowerBound ? candidates.first : candidates.last
      }
      replaceTopDialog(with: .sheet(sheet))
    case .picker: changePicker { $0.moveCursor(by: rows.signum()) }
    case nil: break
    }
  }

  private func visibleRows(of page: Page, from firstRow: Int, scrolledBy rows: Int) -> Range<Int> {
    // The page may have shrunk since it was scrolled, so the count starts at the row that is really at the top.
    let top = layout.visibleRows(of: page, from: firstRow).lowerBound
    return layout.visibleRows(of: page, from: top + rows)
  }

  /// The row to have at the top so that `row` is in view, with as little scrolling as that takes.
  private static func firstRow(nearest current: Int, showing row: Int, height: Int) -> Int {
    min(row, max(current, row - height + 1))
  }
}
