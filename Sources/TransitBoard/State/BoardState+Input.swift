import Terminal
import TransitKit
import TransitPresentation

/// Keys and the mouse, on the board itself.
extension BoardState {
  mutating func handle(_ input: Input) {
    switch input {
    case .focused: effects.append(.fetch)
    case .background(let color): palette.background = color
    case .key(.control("z")): effects.append(.suspend)
    case .key(let key):
      (notice, grab) = (nil, nil)
      switch dialogs.last {
      case .form(let form): press(key, in: form)
      case .sheet(let sheet): press(key, in: sheet)
      case nil: if !isSearching || !pressInSearch(key) { press(key) }
      }
    case .paste(let text):
      if case .form = dialogs.last {
        changeForm { form, _ in form.insert(text) }
      } else if dialogs.isEmpty, isSearching {
        query.insert(text)
        search()
      }
    case .mouse(let action, let point): handle(action, at: point)
    }
  }

  private static let bindings: [Key: Action] = [
    "a": .add, "e": .edit, "E": .openEditor, "c": .comment, "x": .abandonOrRestore, "f": .show(.filter), "/": .search,
    ",": .show(.settings), "o": .show(.older), "s": .sync, "u": .undo, "?": .show(.help), "q": .quit,
    .control("c"): .quit, .escape: .clearSearch,
  ]

  private mutating func press(_ key: Key) {
    let page = max(1, layout.cardsHeight / 5)
    switch key {
    case .arrow(.up), "k": select(column, row: rows[column] - 1)
    case .arrow(.down), "j": select(column, row: rows[column] + 1)
    case .arrow(.left), "h", .backTab: select(column.advanced(by: -1) ?? column)
    case .arrow(.right), "l", .tab: select(column.advanced(by: 1) ?? column)
    case .pageUp: select(column, row: rows[column] - page)
    case .pageDown: select(column, row: rows[column] + page)
    case .home, "g": select(column, row: 0)
    case .end, "G": select(column, row: .max)
    case .shiftArrow(.left), "H": move(selectedTask?.id, to: column.advanced(by: -1))
    case .shiftArrow(.right), "L": move(selectedTask?.id, to: column.advanced(by: 1))
    case .enter: if let task = selectedTask { perform(.open(task.id)) }
    default: if let action = Self.bindings[key] { perform(action) }
    }
  }

  /// Returns false for a key that is the board's even while the user types a search.
  private mutating func pressInSearch(_ key: Key) -> Bool {
    switch key {
    case .enter: isSearching = false
    case .escape, .control("c"): perform(.clearSearch)
    default:
      guard query.handle(key, width: .max) else { return false }
      search()
    }
    return true
  }

  private mutating func search() {
    refilter()
    if selectedTask == nil { selectFirstCard(anywhere: true) }
  }

  private mutating func move(_ id: UniqueID?, to stage: Board.Stage?) {
    guard let task = id.flatMap(catalog.task), let stage, stage != Board.Stage(task.status) else { return }
    start(.move(task.id, to: stage.baseStatus))
  }

  private mutating func handle(_ action: MouseAction, at point: Point) {
    switch action {
    case .press:
      let hit = frame.hit(at: point)
      (notice, grab) = (nil, nil)
      guard let hit else { return }
      guard dialogs.isEmpty, case .open(let id) = hit.action else { return perform(hit.action, at: hit.offset) }
      select(id)
      grab = Grab(task: id, origin: point, offset: hit.offset)
    case .drag:
      // A hand that shakes by a cell still means a click.
      guard let old = grab, old.position != nil || abs(point.x - old.origin.x) + abs(point.y - old.origin.y) > 1 else {
        return
      }
      grab?.position = point
    case .release:
      guard let released = grab else { return }
      grab = nil
      let target = dropTarget(at: point)
      if released.position == nil, target == column {
        perform(.open(released.task))
      } else {
        move(released.task, to: target)
      }
    case .wheel(let direction):
      let step = direction == .up || direction == .left ? -1 : 1
      if !dialogs.isEmpty {
        scrollDialog(by: step * 2)
      } else if direction == .left || direction == .right {
        select(column.advanced(by: step) ?? column)
      } else if let stage = dropTarget(at: point) {
        scroll(stage, by: step)
      }
    }
  }

  /// The column at a point, or the one out of view whose arrow or segment is there.
  func dropTarget(at point: Point) -> Board.Stage? {
    columnTargets.last { $0.area.contains(point) }?.stage
  }
}
