import Terminal
import TransitKit
import TransitPresentation

extension BoardState {
  /// Does what a key or a click asks for.
  ///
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
    case .add: openNewTaskForm()
    case .edit:
      guard let subject else { return }
      let projects = catalog.projects.filter { !$0.isArchived || $0 == subject.project }
      dialogs.append(.form(Form(editing: subject, among: projects)))
    case .comment, .reject:
      if !targets.isEmpty { dialogs.append(.form(Form(commentingOn: targets, isRejecting: action == .reject))) }
    case .approve: settle(targets, by: .approve(targets.map(\.id)))
    case .claim: if !targets.isEmpty { start(.claim(targets.map(\.id))) }
    case .release: if !targets.isEmpty { start(.release(targets.map(\.id))) }
    case .openPicker(let subject): openPicker(subject)
    case .pick(let index): pick(index)
    case .step(let step): stepDetail(by: step)
    case .toggleMark: toggleMark()
    case .clearMarks: marked = []
    case .toggleView(let view): toggle(view)
    case .toggleCompact:
      setCompact(!isCompact)
      start(.setCompact(isCompact))
    case .togglePriorityOrder:
      sortsByPriority.toggle()
      effects.append(.sort(sortsByPriority ? .by(.priority) : nil))
    case .openEditor: if let subject { effects.append(.openEditor(subject.id)) }
    case .take(let branch):
      if case .sheet(let sheet) = dialogs.last, case .version = sheet.kind { dialogs.removeLast() }
      if let subject { start(.take(subject.id, from: branch)) }
    case .answerOffer(let taking): answerOffer(taking: taking)
    case .toggleBranches:
      showsAllBranches.toggle()
      effects.append(.show(allBranches: showsAllBranches))
    case .abandonOrRestore: abandonOrRestore()
    case .tick(let position): toggleChecklistItem(at: position)
    case .search: isSearching = true
    case .clearSearch:
      query = TextField()
      isSearching = false
      refilter()
    case .sync: if !isSyncing { start(.sync) }
    case .undo: start(.undo)
    case .quit:
      // The board waits for its writes to end, unless it is asked to quit a second time.
      if pending.isEmpty || isQuitting { effects.append(.quit) }
      isQuitting = true
    case .toggleProject(let id):
      filter.projects.formSymmetricDifference([id])
      refilter()
    case .clearFilter:
      filter = BoardFilter()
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

  private mutating func openNewTaskForm() {
    guard !catalog.projects.active.isEmpty else { return dialogs.append(.sheet(Sheet(.noProject))) }
    let project = shown.impliedValues[TaskField.project.key]?.project?.id ?? usualProject ?? selectedTask?.project?.id
    dialogs.append(.form(Form(addingTo: project, among: catalog.projects.active, values: shown.impliedValues)))
  }

  private mutating func toggleChecklistItem(at position: Int) {
    guard let subject, let item = subject.checklist.items.dropFirst(position).first else { return }
    let items = [ChecklistEdit.Selection.seen(item.text, at: position)]
    let edit = item.isChecked ? ChecklistEdit(uncheck: items) : ChecklistEdit(check: items)
    request(.checklist(subject.id, edit))
  }

  /// Starts the write that the form on top makes. If its values are refused, the form stays and says why.
  private mutating func save() {
    guard case .form(var form) = dialogs.last else { return }
    dialogs.removeLast()
    do {
      if let write = try form.write(today: dates.today) { request(write, from: form) }
    } catch {
      form.error = error
      dialogs.append(.form(form))
    }
  }

  /// Closes the dialog on top. A form with changes has to be asked twice.
  private mutating func close() {
    if case .form(var form) = dialogs.last, form.isChanged, !form.isAboutToDiscard {
      form.isAboutToDiscard = true
      replaceTopDialog(with: .form(form))
    } else if !dialogs.isEmpty {
      dialogs.removeLast()
      withdrawOffer()
    }
  }
}
