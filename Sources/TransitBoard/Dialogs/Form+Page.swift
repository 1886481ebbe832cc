import Terminal
import TransitKit
import TransitPresentation

/// How a form looks.
extension Form {
  func page(width: Int) -> Page {
    var (rows, focusRow, caret) = ([Row](), 0, Int?.none)
    for (index, field) in fields.enumerated() where field.role != .value {
      let isFirstOfKind = index == 0 || fields[index - 1].role != .value
      let isFocused = focus == index || (field.role == .key && focus == index + 1)
      let label = Line(isFirstOfKind ? field.role.rawValue : "", isFocused ? .accent : .dim)
      if index > 0, isFirstOfKind, field.role != .color, labelWidth(in: width) > 0 { rows.append(Row()) }
      if labelWidth(in: width) == 0, !label.isEmpty { rows.append(Row(label)) }
      let margin = { (row: Int) in (row == 0 ? label : Line()).fitted(to: labelWidth(in: width)) }
      guard field.options.isEmpty else {
        let options = Row.flowing(chips(of: index), width: width, gap: 0, margin: margin)
        let chosen = Action.form(.option(field: index, index: field.chosen ?? 0))
        if isFocused {
          focusRow = rows.count + (options.firstIndex { $0.targets.contains { $0.action == chosen } } ?? 0)
        }
        rows += options
        continue
      }
      let boxes = (field.role == .key ? [index, index + 1] : [index]).map { (field: $0, box: box(of: $0, in: width)) }
      for line in 0..<(boxes.map(\.box.lines.count).max() ?? 0) {
        var row = Row(margin(line))
        for (field, box) in boxes {
          if field == focus, box.cursor.y == line {
            (focusRow, caret) = (rows.count, row.line.width + 1 + box.cursor.x)
          }
          row.append(
            line < box.lines.count ? box.lines[line] : .spaces(box.lines[0].width),
            .form(.text(field: field, row: line)))
          if boxes.count > 1 { row.append(" ") }
        }
        if field.role == .key, line == 0, index + 2 < fields.count {
          row.append(Line("✕", .dim), .form(.removePair(field: index)))
        }
        rows.append(row)
      }
    }
    var page = Page(title: title, rows: rows)
    (page.focusRow, page.caret) = (focusRow, caret)
    page.buttons = buttons
    page.pinned = message.wrapped(to: width, atMost: 5).filter { !$0.isEmpty }
    return page
  }

  /// The cells that text has in a field.
  func inputWidth(of role: Role, in width: Int) -> Int {
    let room = width - labelWidth(in: width)
    let key = (room - 3) * 2 / 5
    return max(2, (role == .key ? key : role == .value ? room - 3 - key : room) - 1)
  }

  /// With little room, labels go above their fields.
  private func labelWidth(in width: Int) -> Int { width < 48 || fields.count == 1 ? 0 : 13 }

  private var title: Line {
    switch purpose {
    case .add: Line("New task", .bold)
    case .edit(let task, _): Line("Edit ", .bold) + task.numberLine
    case .comment(let task): task.numberLine + Line(" " + task.name)
    case .project(let project): Line(project == nil ? "New project" : "Edit project", .bold)
    }
  }

  private var buttons: [Button] {
    let isOnPair = [.key, .value].contains(fields[focus].role) && focus + 2 < fields.count
    return [Button(takesLineBreaks ? .control("s") : .enter, "Save", .save)]
      + (isOnPair ? [Button(.control("x"), "Remove pair", .form(.removePair(field: focus)))] : [])
      + [Button(.escape, isAboutToDiscard ? "Discard" : "Cancel", .close)]
  }

  private var message: Line {
    if isAboutToDiscard { return Line("Press esc again to discard your changes.", Style(.yellow)) }
    return Line(error?.description ?? "", Style(.red))
  }

  private func chips(of index: Int) -> [(line: Line, action: Action)] {
    let field = fields[index]
    return field.options.enumerated().map { option, line in
      let bracket = focus == index ? Style.accent : .plain
      let chip =
        option == field.chosen
        ? Line("[", bracket) + line.restyled { ($0.isBold, $0.isDim) = (true, false) } + Line("]", bracket)
        : " " + (field.role == .swatch || field.role == .project ? line : line.restyled { $0 = .dim }) + " "
      return (chip, .form(.option(field: index, index: option)))
    }
  }

  private func box(of index: Int, in width: Int) -> (lines: [Line], cursor: Point) {
    let field = fields[index]
    let width = inputWidth(of: field.role, in: width)
    let (rows, cursor) = field.input.layout(width: width)
    var lines = field.input.text.isEmpty ? [Line(field.placeholder, .dim)] : rows.map { Line($0) }
    if field.input.isMultiline { lines += repeatElement(Line(), count: max(0, 3 - lines.count)) }
    let edge = Line("▏", focus == index ? .accent : .dim)
    return (lines.map { (edge + $0.fitted(to: width)).restyled { ($0.isTinted, $0.isOnGrey) = (true, true) } }, cursor)
  }
}
