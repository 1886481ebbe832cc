import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

/// Marks, pickers, and the actions that apply to several cards at once.
extension BoardState {
  /// The tasks that an action applies to: the open card's, else the marked ones, else the selected one.
  var targets: [TransitTask] {
    guard taskInDetail == nil, !marked.isEmpty else { return [subject].compactMap(\.self) }
    return marked.compactMap(catalog.task)
  }

  mutating func toggleMark() {
    guard let id = selectedTask?.id else { return }
    if marked.contains(id) { marked.removeAll { $0 == id } } else { marked.append(id) }
    select(selectedColumn, row: selectedRows[selectedColumn] + 1)
  }

  mutating func openPicker(_ subject: Picker.Subject) {
    guard !targets.isEmpty else { return }
    dialogs.append(.picker(Picker(subject, for: targets, in: catalog)))
  }

  mutating func changePicker(_ change: (inout Picker) -> Void) {
    guard case .picker(var picker) = dialogs.last else { return }
    change(&picker)
    replaceTopDialog(with: .picker(picker))
  }

  mutating func pick(_ index: Int) {
    guard case .picker(let picker) = dialogs.last else { return }
    do {
      guard let write = try picker.write(choosing: index, today: dates.today) else { return }
      dialogs.removeLast()
      picker.subject == .status ? settle(picker.tasks, by: write) : request(write)
    } catch {
      show(Notice(error))
    }
  }

  mutating func abandonOrRestore() {
    let tasks = targets
    let isRestoring = tasks.allSatisfy { $0.status == .abandoned }
    settle(tasks, by: .move(tasks.map(\.id), to: isRestoring ? .idea : .abandoned))
  }

  /// Asks for a write that is done with these cards. The selection stays in its column, on the next card.
  mutating func settle(_ tasks: [TransitTask], by write: BoardWrite) {
    guard !tasks.isEmpty else { return }
    let settled = Set(tasks.map(\.id))
    let stage = selectedColumn
    let row = selectedRows[stage]
    let others = shown.columns[stage].enumerated().filter { !settled.contains(catalog.tasks[$1].id) }
    let next = others.first { $0.offset >= row } ?? others.last
    if let next { select(stage, row: next.offset) }
    marked.removeAll(where: settled.contains)
    request(write)
    if next == nil { select(stage) }
  }

  /// Shows the next or the previous card of the column in the open detail.
  mutating func stepDetail(by step: Int) {
    guard let shownID = taskInDetail?.id, case .sheet = dialogs.last else { return }
    // After a change of status the selection has moved on already.
    let isAhead = step > 0 && selectedTask?.id != shownID
    if !isAhead { select(selectedColumn, row: selectedRows[selectedColumn] + step) }
    guard let task = selectedTask, task.id != shownID else { return }
    dialogs.removeLast()
    perform(.open(task.id))
  }

  /// Shows a quick view, or leaves it if it is shown already.
  mutating func toggle(_ view: QuickView) {
    query = TextField(query.text == view.query ? "" : view.query)
    search()
  }

  mutating func setCompact(_ isOn: Bool) {
    isCompact = isOn
    for stage in Board.Stage.allCases { scroll(stage, by: 0) }
    revealSelection()
  }
}
