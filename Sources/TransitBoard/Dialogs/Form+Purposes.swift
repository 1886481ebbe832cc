import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// The fields that each form has, and the write that they make.
extension Form {
  init(addingTo project: UniqueID?, among projects: [Project]) {
    self.init(
      .add(projects),
      fields: [
        Field(.project, options: projects.map(\.line), chosen: projects.firstIndex { $0.id == project } ?? 0),
        Field(.name, placeholder: "What needs doing?"), Field(.description, placeholder: "Optional, in Markdown"),
        Self.typeField(.standard),
      ])
  }

  init(editing task: TransitTask, among projects: [Project]) {
    let project = Field(.project, options: projects.map(\.line), chosen: projects.firstIndex { $0 == task.project })
    let fields = [
      [Field(.name, task.name), Field(.description, task.description), Self.typeField(task.type)],
      projects.isEmpty ? [] : [project],
      [
        Field(.status, options: Status.allCases.map(\.line), chosen: Status.allCases.firstIndex { $0 == task.status }),
        Field(.tags, task.tags.joined(separator: ", "), placeholder: "auth, ui"),
        Field(.due, task.due?.description ?? "", placeholder: "2027-01-15, friday or 2w"),
      ],
      task.metadata.sorted(by: <).flatMap(Self.pair), Self.pair("", ""),
    ]
    self.init(.edit(task, projects), fields: fields.flatMap(\.self))
  }

  init(commentingOn task: TransitTask) {
    self.init(.comment(task), fields: [Field(.comment, placeholder: "In Markdown")])
  }

  init(project: Project?, among projects: [Project]) {
    let colors = ProjectColor.suggestions
    let color =
      project?.color ?? colors.first { color in !projects.contains { $0.color.rgb == color.rgb } } ?? colors[0]
    self.init(
      .project(project),
      fields: [
        Field(.name, project?.name ?? ""), Field(.description, project?.description ?? "", placeholder: "What it is"),
        Field(
          .swatch, options: colors.map { Line("█", Style(.rgb($0.rgb))) },
          chosen: colors.firstIndex { $0.rgb == color.rgb }),
        Field(.color, color.description, placeholder: "A name, or hex such as #ff8800"),
        Field(.gitRepo, project?.gitRepo ?? "", placeholder: "Optional"),
      ])
  }

  /// Nil if there is nothing to save.
  func write(today: Day) throws(TransitError) -> Write? {
    switch purpose {
    case .add(let projects):
      var draft = TaskDraft(
        name: text(.name).trimmed, type: choice(.type, of: TaskType.allCases) ?? .standard,
        project: choice(.project, of: projects)?.id.description)
      draft.description = text(.description)
      try draft.edit.validate()
      return .add(draft)
    case .edit(let task, let projects):
      let edit = try edit(of: task, among: projects, today: today)
      try edit.validate()
      return edit == TaskEdit() ? nil : .edit(task.id, edit)
    case .comment(let task):
      return text(.comment).isBlank ? nil : .comment(task.id, text(.comment))
    case .project(let project):
      try TaskEdit.validate(name: text(.name), of: "project")
      let color = try ProjectColor(text(.color))
      guard let project else {
        return .addProject(
          ProjectEdit(name: text(.name), description: text(.description), color: color, gitRepo: text(.gitRepo)))
      }
      let edit = ProjectEdit(
        name: changedText(.name), description: changedText(.description), color: color == project.color ? nil : color,
        gitRepo: changedText(.gitRepo))
      return edit == ProjectEdit() ? nil : .editProject(project.id, edit)
    }
  }

  private func edit(of task: TransitTask, among projects: [Project], today: Day) throws(TransitError) -> TaskEdit {
    func changed<Value: Equatable>(_ new: Value?, from old: Value?) -> Value? { new == old ? nil : new }
    var edit = TaskEdit()
    edit.name = changedText(.name)?.trimmed
    edit.description = changedText(.description)
    edit.descriptionBase = edit.description == nil ? nil : task.description
    edit.type = changed(choice(.type, of: TaskType.allCases), from: task.type)
    edit.project = changed(choice(.project, of: projects), from: task.project)?.id.description
    edit.status = changed(choice(.status, of: Status.allCases), from: task.status)
    if let due = changedText(.due) {
      edit.due = try TaskEdit.DueChange(typed: due.isBlank ? "none" : due, today: today)
    }
    if let text = changedText(.tags) {
      // A tag that holds a comma stays whole as long as its text is there.
      let whole = task.tags.filter { $0.contains(",") && text.contains($0) }
      let tags =
        whole
        + whole.reduce(text) { $0.replacing($1, with: "") }.split(separator: ",").map(\.trimmed).filter { !$0.isEmpty }
      edit.tagsToAdd = tags.filter { !task.tags.contains($0) }
      edit.tagsToRemove = task.tags.filter { !tags.contains($0) }
    }
    var metadata: [String: String] = [:]
    for (key, value) in zip(fields, fields.dropFirst()) where key.role == .key {
      let name = task.metadata[key.input.text] == nil ? key.input.text.trimmed : key.input.text
      guard !name.isEmpty || !value.input.text.isEmpty else { continue }
      guard metadata.updateValue(value.input.text, forKey: name) == nil else {
        throw TransitError(.invalidInput, "The metadata key \(name.quoted) is given twice.", fix: "Remove one of them.")
      }
    }
    edit.metadataToSet = metadata.filter { task.metadata[$0] != $1 }
    edit.metadataToRemove = task.metadata.keys.filter { metadata[$0] == nil }.sorted()
    return edit
  }

  private static func typeField(_ type: TaskType?) -> Field {
    Field(.type, options: TaskType.allCases.map(\.line), chosen: TaskType.allCases.firstIndex { $0 == type })
  }

  private func text(_ role: Role) -> String { fields.first { $0.role == role }?.input.text ?? "" }

  private func changedText(_ role: Role) -> String? {
    text(role) == original.first { $0.role == role }?.input.text ? nil : text(role)
  }

  private func choice<Value>(_ role: Role, of values: [Value]) -> Value? {
    fields.first { $0.role == role }?.chosen.map { values[$0] }
  }
}
