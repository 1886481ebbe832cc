import JSONText
import TransitKit
import UnicodeText

/// The intents that add and change tasks.
extension Intent {
  private static let taskName = Parameter.text("name")
  private static let ifStatus = Parameter.status("ifStatus")
  private static let moveComment = Parameter.text("comment")

  static let createTask = Intent(
    name: "create-task", toolName: "create_task",
    description:
      "Add a task, as an idea. Needs project (a name) or projectId, unless a default is set. displayId is null while offline: use taskId then.",
    effect: .adds, parameters: createParameters, outputSchema: Schema.briefTask, showsBoard: true
  ) { arguments, tracker in
    let added = try tracker.add(draft(from: arguments, in: tracker))
    if let reason = added.whyProvisional { tracker.context.warn("The task is provisional. \(reason)") }
    return Output(value: JSON(brief: added.task), subject: .added(added.task))
  }

  static let updateStatus = Intent(
    name: "update-status", toolName: "update_task_status",
    description:
      "Move a task: idea, planning, spec, in-progress, done. Two statuses hand it to a person, so stop there: "
      + "ready-for-implementation (spec awaits approval) and ready-for-review (work awaits review).",
    effect: .changes,
    parameters: [
      Parameter.task.required, Parameter.status().required, ifStatus.optional, moveComment.optional, force.optional,
    ],
    outputSchema: Schema.object([
      "displayId": Schema.of(.integer, nullable: true), "previousStatus": Schema.of(.string, nullable: true),
      "status": Schema.of(.string),
    ])
  ) { arguments, tracker in
    let status = try Status(typed: arguments.value(.status()))
    let expected = try arguments.given(ifStatus).map(Status.init(typed:))
    let change = try tracker.overridingClaims(arguments.given(force) == true).mover.move(
      [arguments.value(.task)], to: status, ifStatus: expected, comment: arguments.given(moveComment))[0]
    var value: JSON = [
      "displayId": JSON(change.after.number), "previousStatus": JSON(change.before.status?.rawValue),
      "status": JSON(change.after.status?.rawValue),
    ]
    // An agent does not see standard error, so what a person would read there is in the answer.
    if !change.unblocked.isEmpty {
      value = value.adding(["unblocked": .array(change.unblocked.map(JSON.init(brief:)))])
    }
    if let parent = change.parentWithoutOpenChildren { value = value.adding(["closableParent": JSON(brief: parent)]) }
    if let warning = change.warningOfOrder { value = value.adding(["warning": .string(warning)]) }
    return Output(value: value)
  }

  static let updateTask = Intent(
    name: "update-task", toolName: "update_task",
    description:
      "Change the given fields. tags and blockedBy replace all; null clears a field or removes a metadata key.",
    effect: .sets, parameters: [Parameter.task.required] + changeableParts, outputSchema: Schema.briefTask
  ) { arguments, tracker in
    guard arguments.count > 1 else { throw nothingToChange(changeableParts) }
    var edit = try FieldParameters.updating.request(from: arguments, today: tracker.context.today).edit
    edit.name = try arguments.given(taskName)
    return Output(value: JSON(described: try tracker.edit(arguments.value(.task), edit).after))
  }

  static let updateMetadata = Intent(
    name: "update-metadata", toolName: "update_metadata",
    description: "Set metadata keys, such as git.branch or agent.id. null removes a key; other keys stay.",
    effect: .sets, parameters: [Parameter.task.required, Parameter.entries("metadata", nullable: true).required],
    outputSchema: Schema.briefTask
  ) { arguments, tracker in
    var request = EditRequest(today: tracker.context.today)
    try FieldParameters.updating.read(TaskField.metadata.field, from: arguments, into: &request)
    return Output(value: JSON(described: try tracker.edit(arguments.value(.task), request.edit).after))
  }

  /// Unlike a person, a program must name its task's project even if there is only one, or rely on the default.
  static func draft(from arguments: Arguments, in tracker: Tracker) throws -> TaskDraft {
    let namesProject = try arguments.reference(TaskField.project.field) != nil
    guard try namesProject || tracker.sharedSettings.value(of: .defaultProject) != nil else {
      throw TransitError(
        .invalidInput, "The input names no project.",
        fix: "Give \"projectId\" or \"project\", or set one with `transit config defaultProject NAME`.")
    }
    let request = try FieldParameters.creating.request(from: arguments, today: tracker.context.today)
    return try request.draft(named: arguments.value(taskName))
  }

  /// Unlike a person, a program must say what type its task is.
  static var createParameters: [ParameterUse] {
    var fields = FieldParameters.creating.all
    for index in fields.indices { fields[index].isRequired = fields[index].name == TaskField.type.key.rawValue }
    return [taskName.required, Parameter.description.optional] + fields
  }

  private static var changeableParts: [ParameterUse] {
    [taskName.optional, Parameter.description.optional] + FieldParameters.updating.all
  }

  static func nothingToChange(_ parameters: [ParameterUse]) -> TransitError {
    TransitError(.invalidInput, "Nothing to change was given.", fix: "Add \(parameters.map(\.name).listed("or")).")
  }
}
