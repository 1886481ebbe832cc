import Terminal
import TransitKit
import TransitPresentation

/// Where input goes, and what keys do on the board itself.
extension BoardState {
  /// The keys that act on a task. They work on the board and in the open card.
  static let taskBindings: [Key: Action] = {
    var bindings: [Key: Action] = [
      "e": .edit, "E": .openEditor, "c": .comment, "x": .abandonOrRestore, "t": .take(from: nil),
      "m": .openPicker(.status),
      "y": .approve, "n": .reject, "w": .claim, "W": .release, "u": .undo,
    ]
    for (key, field) in Field.byBoardKey { bindings[.character(key)] = .openPicker(.field(field)) }
    return bindings
  }()

  private static let bindings: [Key: Action] = {
    var bindings: [Key: Action] = [
      "a": .add, "f": .show(.filter), "/": .search, ",": .show(.settings), "o": .show(.older), "s": .sync,
      "?": .show(.help), "q": .quit, .control("c"): .quit, "b": .toggleBranches, "z": .toggleCompact, " ": .toggleMark,
      "4": .togglePriorityOrder,
    ]
    for view in QuickView.all { bindings[.character(view.key)] = .toggleView(view) }
    return bindings.merging(taskBindings) { own, _ in own }
  }()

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

  /// Moves a task to another column, where it takes that column's base status. A marked card takes the others along.
  mutating func move(_ id: UniqueID, to stage: Board.Stage) {
    let tasks = (marked.contains(id) ? marked : [id]).compactMap(catalog.task).filter { Board.Stage(of: $0) != stage }
    if !tasks.isEmpty { request(.move(tasks.map(\.id), to: stage.baseStatus)) }
  }

  private mutating func press(_ key: Key) {
    notice = nil
    grab = nil
    switch dialogs.last {
    case .form(let form): press(key, in: form)
    case .sheet(let sheet): press(key, in: sheet)
    case .picker(let picker): press(key, in: picker)
    case nil: isSearching ? pressInSearch(key) : pressOnBoard(key)
    }
  }

  private mutating func paste(_ text: String) {
    if case .form = dialogs.last {
      changeForm { form, _ in form.insert(text) }
    } else if case .picker = dialogs.last {
      changePicker { $0.insert(text) }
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
    case .escape: perform(marked.isEmpty ? .clearSearch : .clearMarks)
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

  mutating func search() {
    refilter()
    if selectedTask == nil { selectFirstCard(among: visibleStages + Board.Stage.allCases) }
  }

  private mutating func moveSelectedTask(by columns: Int) {
    // Marking moves the selection on, so it goes back to a marked card in order to be carried along.
    if let last = marked.last, selectedTask.map({ marked.contains($0.id) }) != true { select(last) }
    guard let task = selectedTask, let stage = selectedColumn.advanced(by: columns) else { return }
    move(task.id, to: stage)
  }
}
