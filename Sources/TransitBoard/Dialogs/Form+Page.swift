import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// How a form looks.
extension Form {
  /// A form's rows so far, and where among them the user is typing.
  private struct Body {
    var rows: [Row] = []
    var focusRow = 0
    var caret: Int?
  }

  func page(width: Int) -> Page {
    var body = Body()
    // A map's value is drawn beside its key.
    for (index, control) in controls.enumerated() where !control.role.isValue {
      let label = label(of: index)
      let hasLabelColumn = labelWidth(in: width) > 0
      if !label.isEmpty, !hasLabelColumn { body.rows.append(Row(label)) }
      if !label.isEmpty, hasLabelColumn, index > 0 { body.rows.append(Row()) }
      let margin = { (row: Int) in (row == 0 ? label : Line()).fitted(to: labelWidth(in: width)) }
      if control.takesText {
        addBoxes(of: index, width: width, margin: margin, to: &body)
      } else {
        addOptions(of: index, width: width, margin: margin, to: &body)
      }
    }
    var page = Page(title: title, rows: body.rows)
    page.focusRow = body.focusRow
    page.caret = body.caret
    page.buttons = buttons
    page.pinned = message.wrapped(to: width, atMost: 5).filter { !$0.isEmpty }
    return page
  }

  /// The cells that text has in a control.
  func inputWidth(of role: Role, in width: Int) -> Int {
    var room = width - labelWidth(in: width)
    if role.isKey || role.isValue {
      // A pair has a space after each box, and then its ✕.
      let shared = room - 3
      let keyRoom = shared * 2 / 5
      room = role.isKey ? keyRoom : shared - keyRoom
    }
    // One cell is the box's edge.
    return max(2, room - 1)
  }

  /// With little room, labels go above their controls.
  private func labelWidth(in width: Int) -> Int { width < 48 || controls.count == 1 ? 0 : 13 }

  /// It is empty for a control that continues the one above it.
  private func label(of index: Int) -> Line {
    let role = controls[index].role
    let continuesMap = role.isKey && index >= 2 && controls[index - 2].role == role
    let isFocused = focus == index || (role.isKey && focus == index + 1)
    return Line(continuesMap ? "" : role.label, isFocused ? .accent : .dim)
  }

  private func addOptions(of index: Int, width: Int, margin: (Int) -> Line, to body: inout Body) {
    let rows = Row.flowing(chips(of: index), width: width, gap: 0, margin: margin)
    if focus == index {
      let chosen = Action.form(.option(control: index, index: controls[index].chosen ?? 0))
      let rowOfChosen = rows.firstIndex { row in row.targets.contains { $0.action == chosen } }
      body.focusRow = body.rows.count + (rowOfChosen ?? 0)
    }
    body.rows += rows
  }

  private func addBoxes(of index: Int, width: Int, margin: (Int) -> Line, to body: inout Body) {
    let isPair = controls[index].role.isKey
    let boxes = (isPair ? [index, index + 1] : [index]).map { (control: $0, box: box(of: $0, in: width)) }
    let height = boxes.map(\.box.lines.count).max() ?? 0
    for y in 0..<height {
      var row = Row(margin(y))
      for (control, box) in boxes {
        if control == focus, box.cursor.y == y {
          body.focusRow = body.rows.count
          body.caret = row.line.width + 1 + box.cursor.x
        }
        let line = y < box.lines.count ? box.lines[y] : .spaces(box.lines[0].width)
        row.append(line, .form(.text(control: control, row: y)))
        if isPair { row.append(" ") }
      }
      if y == 0, isInRemovablePair(index) { row.append(Line("✕", .dim), .form(.removePair(control: index))) }
      body.rows.append(row)
    }
  }

  private func chips(of index: Int) -> [(line: Line, action: Action)] {
    let control = controls[index]
    let bracket = focus == index ? Style.accent : .plain
    // Swatches and projects are told apart by their colours, so they keep them.
    let keepsColors = control.role == .swatch || control.role == .field(TaskField.project.field)
    return control.options.enumerated().map { option, line in
      let action = Action.form(.option(control: index, index: option))
      guard option == control.chosen else {
        return (" " + (keepsColors ? line : line.restyled { $0 = .dim }) + " ", action)
      }
      let bold = line.restyled { style in
        style.isBold = true
        style.isDim = false
      }
      return (Line("[", bracket) + bold + Line("]", bracket), action)
    }
  }

  private func box(of index: Int, in width: Int) -> (lines: [Line], cursor: Point) {
    let control = controls[index]
    let width = inputWidth(of: control.role, in: width)
    let (rows, cursor) = control.input.layout(width: width)
    var lines = control.input.text.isEmpty ? [Line(control.placeholder, .dim)] : rows.map { Line($0) }
    if control.input.isMultiline { lines += repeatElement(Line(), count: max(0, 3 - lines.count)) }
    let edge = Line("▏", focus == index ? .accent : .dim)
    return (lines.map { (edge + $0.fitted(to: width)).onGrey }, cursor)
  }

  private var title: Line {
    switch purpose {
    case .add: Line("New task", .bold)
    case .edit(let task, _): Line("Edit ", .bold) + task.numberLine
    case .comment(let tasks, let isRejecting):
      Line(isRejecting ? "Send back " : "", .bold)
        + (tasks.count == 1
          ? tasks[0].numberLine + Line(" " + tasks[0].name) : Line(tasks.count.counting("task"), .bold))
    case .project(let project): Line(project == nil ? "New project" : "Edit project", .bold)
    }
  }

  private var buttons: [Button] {
    var buttons = [Button(takesLineBreaks ? .control("s") : .enter, "Save", .save)]
    if isInRemovablePair(focus) {
      buttons.append(Button(.control("x"), "Remove pair", .form(.removePair(control: focus))))
    }
    buttons.append(Button(.escape, isAboutToDiscard ? "Discard" : "Cancel", .close))
    return buttons
  }

  private var message: Line {
    if isAboutToDiscard { return Line("Press esc again to discard your changes.", Style(.yellow)) }
    return Line(error?.description ?? "", Style(.red))
  }
}
