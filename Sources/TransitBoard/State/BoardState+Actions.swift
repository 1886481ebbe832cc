import Terminal
import TransitKit
import TransitPresentation

extension BoardState {
  /// - Parameter offset: Where in its target a click fell.
  mutating func perform(_ action: Action, at offset: Point = Point(x: 0, y: 0)) {
    switch action {
    case .open(let id):
      guard let task = catalog.task(id) else { return }
      dialogs.append(.sheet(Sheet(.detail(id))))
      effects.append(.loadNotes(of: task))
    case .showColumn(let stage): select(stage)
    case .show(let kind):
      dialogs.append(.sheet(Sheet(kind)))
      moveCursor(by: 0)
    case .add:
      let project = chosenProjects.count == 1 ? chosenProjects.first : usualProject ?? selectedTask?.project?.id
      dialogs.append(
        catalog.projects.isEmpty ? .sheet(Sheet(.noProject)) : .form(Form(addingTo: project, among: catalog.projects)))
    case .edit: if let subject { dialogs.append(.form(Form(editing: subject, among: catalog.projects))) }
    case .comment: if let subject { dialogs.append(.form(Form(commentingOn: subject))) }
    case .openEditor: if let subject { effects.append(.openEditor(subject.id)) }
    case .abandonOrRestore:
      if let subject { start(.move(subject.id, to: subject.status == .abandoned ? .idea : .abandoned)) }
    case .tick(let position):
      guard let subject, let item = subject.checklist.dropFirst(position).first else { return }
      let items = [ChecklistEdit.Item.seen(item.text, at: position)]
      start(.checklist(subject.id, item.isChecked ? ChecklistEdit(uncheck: items) : ChecklistEdit(check: items)))
    case .search: isSearching = true
    case .clearSearch:
      (query, isSearching) = (TextField(), false)
      refilter()
    case .sync: if !pending.contains(where: { $0.write.isSync }) { start(.sync) }
    case .undo: start(.undo)
    case .quit:
      if pending.isEmpty || isQuitting { effects.append(.quit) }
      isQuitting = true
    case .toggleProject(let id):
      chosenProjects.formSymmetricDifference([id])
      refilter()
    case .clearFilter:
      chosenProjects = []
      refilter()
    case .addProject: dialogs.append(.form(Form(project: nil, among: catalog.projects)))
    case .editProject(let id):
      guard let project = catalog.projects.first(where: { $0.id == id }) else { return }
      dialogs.append(.form(Form(project: project, among: catalog.projects)))
    case .toggleSync: if let syncState { start(.setSync(!syncState.isOn)) }
    case .form(let touch): changeForm { form, width in form.touch(touch, at: offset, width: width) }
    case .save: save()
    case .close: close()
    }
  }

  private mutating func save() {
    guard case .form(var form) = dialogs.last else { return }
    dialogs.removeLast()
    do {
      if let write = try form.write(today: dates.today) { start(write, from: form) }
    } catch {
      form.error = error
      dialogs.append(.form(form))
    }
  }

  private mutating func close() {
    guard case .form(var form) = dialogs.popLast(), form.isChanged, !form.isAboutToDiscard else { return }
    form.isAboutToDiscard = true
    dialogs.append(.form(form))
  }
}
