import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// The top bar and the bottom line.
extension BoardState {
  func drawTopBar(in frame: inout Frame) {
    let isRoomy = width >= 56
    func pill(_ key: Key, _ label: String, _ action: Action) -> Line {
      (" " + (isRoomy ? Button(key, label, action).line : Line(label)) + " ").restyled {
        ($0.isTinted, $0.isOnGrey) = (true, true)
      }
    }
    var row = Row()
    row.append(
      pill("f", chosenProjects.isEmpty ? "Filter" : "Filter (\(chosenProjects.count))", .show(.filter)), .show(.filter))
    row.append(Line("│", Style(dim: true, tinted: true)))
    row.append(pill("a", "Add", .add), .add)
    row.append(isRoomy ? "  " : " ")
    row.append(pill(",", "Settings", .show(.settings)), .show(.settings))
    let x = max(9, width - 1 - row.line.width)
    frame.canvas.draw(Line("Transit", .bold), x: 1, y: 0)
    frame.draw(row, x: x, y: 0, width: width - x)
  }

  func drawBottomLine(in frame: inout Frame) {
    guard height > 1 else { return }
    let (y, status) = (height - 1, syncLine.truncated(to: width - 10))
    let room = width - status.width - 4
    frame.canvas.draw(.spaces(width), x: 0, y: y)
    frame.draw(Row(status, action: .sync), x: width - 1 - status.width, y: y, width: status.width)
    guard isSearching || !query.text.isEmpty else { return frame.draw(keys(fitting: room), x: 1, y: y, width: room) }
    let (rows, cursor) = query.layout(width: max(2, room - 2))
    var row = Row(Line("/ ", .accent) + Line(rows[cursor.y]), action: .search)
    row.append("   ")
    row.append(Button(.escape, "clear", .clearSearch).line, .clearSearch)
    frame.draw(row, x: 1, y: y, width: room)
    if isSearching { frame.canvas.cursor = Point(x: 3 + cursor.x, y: y) }
  }

  /// As many keys as fit. Help is the last to go.
  private func keys(fitting room: Int) -> Row {
    let move = (line: Line("H L", .accent) + " move", action: Action.show(.help))
    let open = selectedTask.map { [Button(.enter, "open", .open($0.id)), Button("e", "edit", .edit)] } ?? []
    let buttons =
      open + [
        Button("/", "search", .search), Button("s", "sync", .sync), Button("u", "undo", .undo),
        Button("q", "quit", .quit),
      ]
    var parts: [(line: Line, action: Action)] =
      (open.isEmpty ? [] : [move]) + (buttons + [Button("?", "help", .show(.help))]).map { ($0.line, $0.action) }
    while parts.count > 1, parts.reduce(-2, { $0 + $1.line.width + 2 }) > room { parts.remove(at: parts.count - 2) }
    return Row.flowing(parts, width: .max, gap: 2)[0]
  }

  private var syncLine: Line {
    if isQuitting, !pending.isEmpty { return Line("finishing… q leaves now", Style(.yellow)) }
    if pending.contains(where: { $0.write.isSync }) { return Line("syncing…", Style(.blue)) }
    guard let state = syncState else { return Line() }
    let counts = [
      (state.waiting, Line("↓ \(state.waiting) waiting", Style(.magenta, bold: true))),
      (state.uncommitted, Line("● \(state.uncommitted) uncommitted", Style(.yellow))),
      (state.unpushed, Line("↑ \(state.unpushed) to push", Style(.blue))),
      (state.hidden, Line("⚠ \(state.hidden) hidden from git", Style(.red))),
    ].filter { $0.0 > 0 }.map(\.1)
    let standing =
      !state.isOn
      ? Line("sync off", .dim)
      : fetchObstacle != nil
        ? Line("offline", Style(.red))
        : state.upstream == nil ? Line("local only", .dim) : counts.isEmpty ? Line("✓ in sync", Style(.green)) : Line()
    let problems = catalog.otherProblems.isEmpty ? Line() : Line("⚠ run transit doctor", Style(.red))
    return Line(joining: counts + [standing, problems], separator: "  ")
  }
}
