import Terminal
import TransitKit

/// Where input goes, and what keys do on the board itself.
extension BoardState {
  private static let bindings: [Key: Action] = [
    "a": .add, "e": .edit, "E": .openEditor, "c": .comment, "x": .abandonOrRestore, "f": .show(.filter), "/": .search,
    ",": .show(.settings), "o": .show(.older), "s": .sync, "u": .undo, "?": .show(.help), "q": .quit,
    "t": .take, "b": .toggleBranches, .control("c"): .quit, .escape: .clearSearch,
  ]

  mutating func handle(_ input: Input) {
    switch input {
    case .focused: effects.append(.fetch)
    case .background(let color): palette.background = color
    case .key(.control("z")): effects.append(.suspend)
    case .key(let key): press(key)
    case .paste(let text): paste(text)
    case .mouse(let action, let point): handle(action, at: point)
    }
  }

  /// Moves a task to another column, where it takes that column's base status.
  mutating func move(_ id: UniqueID, to stage: Board.Stage) {
    guard let task = catalog.task(id), stage != Board.Stage(of: task) else { return }
    request(.move(id, to: stage.baseStatus))
  }

  private mutating func press(_ key: Key) {
    notice = nil
    grab = nil
    switch dialogs.last {
    case .form(let form): press(key, in: form)
    case .sheet(let sheet): press(key, in: sheet)
    case nil: isSearching ? pressInSearch(key) : pressOnBoard(key)
    }
  }

  private mutating func paste(_ text: String) {
    if case .form = dialogs.last {
      changeForm { form, _ in form.insert(text) }
    } else if dialogs.isEmpty, isSearching {
      query.insert(text)
      search()
    }
  }

  private mutating func pressOnBoard(_ key: Key) {
    let row = selectedRows[selectedColumn]
    switch key {
    case .arrow(.up), "k": select(selectedColumn, row: row - 1)
    case .arrow(.down), "j": select(selectedColumn, row: row + 1)
    case .arrow(.left), "h", .backTab: selectColumn(by: -1)
    case .arrow(.right), "l", .tab: selectColumn(by: 1)
    case .pageUp: select(selectedColumn, row: row - layout.cardsPerPage)
    case .pageDown: select(selectedColumn, row: row + layout.cardsPerPage)
    case .home, "g": select(selectedColumn, row: 0)
    case .end, "G": select(selectedColumn, row: .max)
    case .shiftArrow(.left), "H": moveSelectedTask(by: -1)
    case .shiftArrow(.right), "L": moveSelectedTask(by: 1)
    case .enter: if let task = selectedTask { perform(.open(task.id)) }
    default: if let action = Self.bindings[key] { perform(action) }
    }
  }

  /// A key that the search field has no use for, such as an arrow up or down, goes to the board.
  private mutating func pressInSearch(_ key: Key) {
    switch key {
    case .enter: isSearching = false
    case .escape, .control("c"): perform(.clearSearch)
    default:
      let isTaken = query.handle(key, width: .max)
      isTaken ? search() : pressOnBoard(key)
    }
  }

  private mutating func search() {
    refilter()
    if selectedTask == nil { selectFirstCard(among: visibleStages + Board.Stage.allCases) }
  }

  private mutating func moveSelectedTask(by columns: Int) {
    guard let task = selectedTask, let stage = selectedColumn.advanced(by: columns) else { return }
    move(task.id, to: stage)
  }
}
