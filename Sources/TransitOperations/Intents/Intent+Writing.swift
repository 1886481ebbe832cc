import JSONText
import TransitKit
import UnicodeText

extension Intent {
  private static let projectParameters = [Parameter.projectID.optional, Parameter.text("project").optional]
  private static let task = Parameter.task.required

  static let createTask = Intent(
    name: "create-task", toolName: "create_task",
    description:
      "Add a task, as an idea. Needs project (a name) or projectId. displayId is null while offline: use taskId then.",
    effect: .adds,
    parameters: [Parameter.text("name").required, Parameter.type.required] + projectParameters + [
      Parameter.description.optional, Parameter.metadata(removable: false).optional, Parameter.texts("tags").optional,
      Parameter.due.optional,
    ], outputSchema: .briefTaskSchema, showsBoard: true
  ) { arguments, tracker in
    var draft = TaskDraft(name: try arguments.value(.text("name")), project: try arguments.project())
    guard draft.project != nil else {
      throw TransitError(.invalidInput, "The input names no project.", fix: "Give \"projectId\" or \"project\".")
    }
    draft.description = try arguments.given(.description) ?? ""
    draft.metadata = try arguments.given(.metadata(removable: false))?.compactMapValues(\.self) ?? [:]
    draft.tags = try arguments.given(.texts("tags")) ?? []
    if case .set(let day) = try dueChange(arguments, tracker) { draft.due = day }
    draft.type = try arguments.value(.type)
    let added = try tracker.add(draft)
    if let reason = added.whyProvisional { tracker.context.warn("The task is provisional. \(reason)") }
    let task = added.task
    return Output(
      value: [
        "taskId": .string(task.id.description), "displayId": JSON(task.number), "status": JSON(task.status?.rawValue),
      ], subject: .added(task))
  }

  static let updateStatus = Intent(
    name: "update-status", toolName: "update_task_status",
    description:
      "Move a task: idea, planning, spec, in-progress, done. Two statuses hand it to a person, so stop there: "
      + "ready-for-implementation (spec awaits approval) and ready-for-review (work awaits review). To claim a task, set "
      + "ifStatus to the status you saw; STATUS_CHANGED means someone else took it.",
    effect: .changes,
    parameters: [
      task, Parameter.status().required, Parameter.status("ifStatus").optional, Parameter.text("comment").optional,
    ],
    outputSchema: .objectSchema([
      "displayId": .type("integer", nullable: true), "previousStatus": .type("string", nullable: true),
      "status": .type("string"),
    ])
  ) { arguments, tracker in
    let (reference, comment) = (try arguments.value(.task), try arguments.given(.text("comment")))
    let change = try tracker.move(
      [reference], to: arguments.value(.status()), ifStatus: arguments.given(.status("ifStatus")), comment: comment)[0]
    return Output(value: [
      "displayId": JSON(change.after.number), "previousStatus": JSON(change.before.status?.rawValue),
      "status": JSON(change.after.status?.rawValue),
    ])
  }

  static let updateTask = Intent(
    name: "update-task", toolName: "update_task",
    description: "Change the given fields. tags replaces all tags; null clears description or due.", effect: .sets,
    parameters: [task, Parameter.text("name").optional, Parameter.description.optional, Parameter.type.optional]
      + projectParameters + [Parameter.texts("tags").optional, Parameter.due.optional], outputSchema: .briefTaskSchema
  ) { arguments, tracker in
    guard arguments.count > 1 else { throw nothingToChange("name, description, type, projectId, project, tags or due") }
    var edit = TaskEdit()
    edit.name = try arguments.given(.text("name"))
    edit.description = try arguments.given(.description)
    edit.project = try arguments.project()
    edit.tags = try arguments.given(.texts("tags"))
    edit.due = try dueChange(arguments, tracker)
    edit.type = try arguments.given(.type)
    return Output(value: JSON(described: try tracker.edit(arguments.value(.task), edit).after))
  }

  static let updateMetadata = Intent(
    name: "update-metadata", toolName: "update_metadata",
    description: "Set metadata keys, such as git.branch or agent.id. null removes a key; other keys stay.",
    effect: .sets,
    parameters: [task, Parameter.metadata(removable: true).required], outputSchema: .briefTaskSchema
  ) { arguments, tracker in
    let metadata = try arguments.value(.metadata(removable: true))
    var edit = TaskEdit()
    edit.metadataToSet = metadata.compactMapValues(\.self)
    edit.metadataToRemove = metadata.filter { $1 == nil }.keys.sorted()
    return Output(value: JSON(described: try tracker.edit(arguments.value(.task), edit).after))
  }

  static let updateChecklist = Intent(
    name: "update-checklist", toolName: "update_checklist",
    description: "Add, tick or untick checklist items in the description, by their text.", effect: .changes,
    parameters: [task] + ["add", "check", "uncheck"].map { Parameter.texts($0).optional },
    outputSchema: .objectSchema(["checklist": .checklistSchema], required: ["checklist"])
  ) { arguments, tracker in
    guard arguments.count > 1 else { throw nothingToChange("add, check or uncheck") }
    let texts = { (name: String) in try arguments.given(.texts(name)) ?? [] }
    let edit = try ChecklistEdit(
      add: texts("add"), check: texts("check").map { .text($0) }, uncheck: texts("uncheck").map { .text($0) })
    let checklist = JSON(checklistOf: try tracker.editChecklist(of: arguments.value(.task), edit).after)
    return Output(value: checklist, wrapped: ["checklist": checklist])
  }

  static let addComment = Intent(
    name: "add-comment", toolName: "add_comment",
    description: "Leave a Markdown note on a task: progress, a decision, a question.",
    effect: .adds, parameters: [task, Parameter.text("text").required, Parameter.text("author").optional],
    outputSchema: .commentSchema
  ) { arguments, tracker in
    let added = try tracker.comment(
      on: arguments.value(.task), text: arguments.value(.text("text")), author: arguments.given(.text("author")))
    return Output(value: JSON(added.comment))
  }

  static let createProject = Intent(
    name: "create-project", toolName: "create_project", description: "Add a project. color is a name or hex.",
    effect: .adds,
    parameters: ["name", "description", "color"].map { Parameter.text($0).required } + [gitRepo.optional],
    outputSchema: .projectSchema
  ) { arguments, tracker in
    let values = try ProjectEdit(
      name: arguments.value(.text("name")), description: arguments.value(.text("description")),
      color: ProjectColor(arguments.value(.text("color"))), gitRepo: arguments.given(gitRepo))
    return Output(value: JSON(try tracker.addProject(values), activeTaskCount: 0))
  }

  private static let gitRepo = Parameter.clearable("gitRepo", "URL")

  private static func dueChange(_ arguments: Arguments, _ tracker: Tracker) throws -> TaskEdit.DueChange? {
    try arguments.given(.due).map {
      $0.isEmpty ? .clear : try TaskEdit.DueChange(typed: $0, today: tracker.context.today)
    }
  }

  private static func nothingToChange(_ fields: String) -> TransitError {
    TransitError(.invalidInput, "Nothing to change was given.", fix: "Add \(fields).")
  }
}
