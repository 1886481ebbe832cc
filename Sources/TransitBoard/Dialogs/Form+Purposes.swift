import Terminal
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

/// The controls that each form has, and the write that they make.
extension Form {
  /// The project comes first, because that is usually right already. What is chosen comes before what is typed.
  init(addingTo project: UniqueID?, among projects: [Project], values: [FieldKey: FieldValue] = [:]) {
    let usual = projects.first { $0.id == project } ?? projects.first
    var controls = Self.controls(for: TaskField.project.field, value: usual.map(FieldValue.project), projects: projects)
    controls.append(Control(.name, placeholder: "What needs doing?"))
    controls.append(Control(.description, placeholder: "Optional, in Markdown"))
    let fields = Field.all.filter { $0.kind != .project }.flatMap { field in
      Self.controls(for: field, value: values[field.key] ?? field.defaultValue, projects: projects)
    }
    controls += fields.filter { !$0.takesText } + fields.filter(\.takesText)
    self.init(.add(projects), controls: controls)
  }

  /// What is chosen comes before the status, and what is typed after it.
  init(editing task: TransitTask, among projects: [Project]) {
    let fields = Field.all.flatMap { Self.controls(for: $0, value: task.typedValue(of: $0), projects: projects) }
    let chosenStatus = Status.allCases.firstIndex { $0 == task.status }
    var controls = [Control(.name, task.name), Control(.description, task.description)]
    controls += fields.filter { !$0.takesText }
    controls.append(Control(.status, options: Status.allCases.map(\.line), chosen: chosenStatus))
    controls += fields.filter(\.takesText)
    self.init(.edit(task, projects), controls: controls)
  }

  init(commentingOn tasks: [TransitTask], isRejecting: Bool) {
    let placeholder = isRejecting ? "What has to change?" : "In Markdown"
    self.init(.comment(tasks, isRejecting: isRejecting), controls: [Control(.comment, placeholder: placeholder)])
  }

  /// - Parameter project: Nil for a new one.
  init(project: Project?, among projects: [Project]) {
    let colors = ProjectColor.suggestions
    let unusedColor = colors.first { color in !projects.contains { $0.color.rgb == color.rgb } }
    let color = project?.color ?? unusedColor ?? colors[0]
    let swatches = colors.map { Line("█", Style(.rgb($0.rgb))) }
    self.init(
      .project(project),
      controls: [
        Control(.name, project?.name ?? ""),
        Control(.description, project?.description ?? "", placeholder: "What it is"),
        Control(.swatch, options: swatches, chosen: colors.firstIndex { $0.rgb == color.rgb }),
        Control(.color, color.description, placeholder: "A name, or hex such as #ff8800"),
        Control(.gitRepo, project?.gitRepo ?? "", placeholder: "Optional"),
      ])
  }

  /// Nil if there is nothing to save.
  func write(today: Day) throws(TransitError) -> BoardWrite? {
    switch purpose {
    case .add(let projects):
      return .add(try draft(among: projects, today: today))
    case .edit(let task, let projects):
      let edit = try edit(of: task, among: projects, today: today)
      return edit == TaskEdit() ? nil : .edit([task.id], edit)
    case .comment(let tasks, isRejecting: true):
      return .reject(tasks.map(\.id), comment: text(.comment))
    case .comment(let tasks, isRejecting: false):
      return text(.comment).isBlank ? nil : .comment(tasks.map(\.id), text(.comment))
    case .project(let project):
      return try write(of: project)
    }
  }

  private func draft(among projects: [Project], today: Day) throws(TransitError) -> TaskDraft {
    var request = EditRequest(today: today)
    request.edit.description = text(.description)
    for field in Field.all { try readChange(to: field, of: nil, projects: projects, into: &request) }
    return try request.draft(named: text(.name).trimmed)
  }

  private func edit(of task: TransitTask, among projects: [Project], today: Day) throws(TransitError) -> TaskEdit {
    var request = EditRequest(today: today, seen: task)
    for field in Field.all { try readChange(to: field, of: task, projects: projects, into: &request) }
    var edit = request.edit
    edit.name = changedText(.name)?.trimmed
    edit.status = changedChoice(.status).map { Status.allCases[$0] }
    if let description = changedText(.description) {
      edit.description = description
      edit.descriptionBase = task.description
    }
    try edit.validate()
    return edit
  }

  private func write(of project: Project?) throws(TransitError) -> BoardWrite? {
    try TaskEdit.validate(name: text(.name), of: "project")
    let color = try ProjectColor(text(.color))
    guard let project else {
      return .addProject(
        ProjectEdit(name: text(.name), description: text(.description), color: color, gitRepo: text(.gitRepo)))
    }
    var edit = ProjectEdit(
      name: changedText(.name), description: changedText(.description), gitRepo: changedText(.gitRepo))
    if color != project.color { edit.color = color }
    return edit == ProjectEdit() ? nil : .editProject(project.id, edit)
  }
}
