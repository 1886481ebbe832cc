import Terminal
import TransitKit
import TransitPresentation

/// The top bar and the bottom line.
extension BoardState {
  func drawTopBar(in frame: inout Frame) {
    let isRoomy = width >= 56
    var row = Row()
    func add(_ button: Button) {
      let label = isRoomy ? button.line : Line(button.label)
      row.append((" " + label + " ").onGrey, button.action)
    }
    add(Button("f", filter.count == 0 ? "Filter" : "Filter (\(filter.count))", .show(.filter)))
    row.append(Line("│", Style(dim: true, tinted: true)))
    add(Button("a", "Add", .add))
    row.append(isRoomy ? "  " : " ")
    add(Button(",", "Settings", .show(.settings)))

    let title = Line("Transit", .bold)
    frame.canvas.draw(title, x: 1, y: 0)
    let x = max(title.width + 2, width - 1 - row.line.width)
    frame.draw(row, x: x, y: 0, width: width - x)
  }

  /// Draws the state of sync at the right, and in the room that leaves either the search or the keys.
  func drawBottomLine(in frame: inout Frame) {
    guard height > 1 else { return }
    let y = height - 1
    let status = syncLine.truncated(to: width - 10)
    frame.canvas.draw(.spaces(width), x: 0, y: y)
    frame.draw(Row(status, action: .sync), x: width - 1 - status.width, y: y, width: status.width)

    let room = width - status.width - 4
    if isSearching || !query.text.isEmpty {
      drawSearch(y: y, room: room, in: &frame)
    } else {
      frame.draw(keys(fitting: room), x: 1, y: y, width: room)
    }
  }

  private func drawSearch(y: Int, room: Int, in frame: inout Frame) {
    let prompt = Line("/ ", .accent)
    let (rows, cursor) = query.layout(width: max(2, room - prompt.width))
    let clear = Button(.escape, "clear", .clearSearch)
    var row = Row(prompt + Line(rows[cursor.y]), action: .search)
    row.append("   ")
    if let error = shown.searchError {
      row.append(Line(error.cause, Style(.yellow)))
    } else {
      row.append(clear.line, clear.action)
    }
    frame.draw(row, x: 1, y: y, width: room)
    if isSearching { frame.canvas.cursor = Point(x: 1 + prompt.width + cursor.x, y: y) }
  }

  /// As many keys as fit, and always the one for help.
  private func keys(fitting room: Int) -> Row {
    var parts: [(line: Line, action: Action)] = []
    if !marked.isEmpty {
      parts.append(
        (Line("\(marked.count) marked", .bold) + " " + Button(.escape, "unmark", .clearMarks).line, .clearMarks))
    }
    if let task = selectedTask {
      parts.append((Line("H L", .accent) + " move", .show(.help)))
      parts.append(Button(.enter, "open", .open(task.id)).part)
      parts.append(Button("m", "status", .openPicker(.status)).part)
      parts.append(Button("e", "edit", .edit).part)
    }
    parts.append(Button("/", "search", .search).part)
    parts.append(Button("s", "sync", .sync).part)
    parts.append(Button("u", "undo", .undo).part)
    parts.append(Button("q", "quit", .quit).part)

    let help = Button("?", "help", .show(.help))
    let gap = Line.spaces(2)
    var row = Row()
    for part in parts {
      guard row.line.width + part.line.width + gap.width + help.line.width <= room else { break }
      row.append(part.line, part.action)
      row.append(gap)
    }
    row.append(help.line, help.action)
    return row
  }

  private var syncLine: Line {
    if isQuitting, !pending.isEmpty { return Line("finishing… q leaves now", Style(.yellow)) }
    if isSyncing { return Line("syncing…", Style(.blue)) }
    guard let state = syncState else { return Line() }

    var parts = counts(in: state)
    if !state.isOn {
      parts.append(Line("sync off", .dim))
    } else if fetchObstacle != nil {
      parts.append(Line("offline", Style(.red)))
    } else if state.upstream == nil {
      parts.append(Line("local only", .dim))
    } else if parts.isEmpty {
      parts.append(Line("✓ in sync", Style(.green)))
    }
    if sortsByPriority { parts.insert(Line("by priority", Style(.cyan)), at: 0) }
    if !showsAllBranches { parts.insert(Line("this checkout only", Style(.cyan)), at: 0) }
    if !catalog.otherProblems.isEmpty { parts.append(Line("⚠ run transit doctor", Style(.red))) }
    return Line(joining: parts, separator: "  ")
  }

  private func counts(in state: SyncState) -> [Line] {
    var counts: [Line] = []
    if state.waiting > 0 { counts.append(Line("↓ \(state.waiting) waiting", Style(.magenta, bold: true))) }
    if state.uncommitted > 0 { counts.append(Line("● \(state.uncommitted) uncommitted", Style(.yellow))) }
    if state.unpushed > 0 { counts.append(Line("↑ \(state.unpushed) to push", Style(.blue))) }
    if state.hidden > 0 { counts.append(Line("⚠ \(state.hidden) hidden from git", Style(.red))) }
    return counts
  }
}
