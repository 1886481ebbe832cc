/// Changes one task's name, description, status and fields.
struct TaskEditor {
  let pipeline: WritePipeline
  let rescue: TypingRescue

  func edit(_ reference: String, _ edit: TaskEdit) throws -> TaskChange {
    try edit.validate()
    return try pipeline.perform { transaction in
      let entry = try transaction.snapshot.find(reference)
      var edit = edit
      edit.project = try Self.newProject(in: edit, for: entry.task, among: transaction.snapshot.projects.all)?.stem
      edit.description = try rescue.description(of: edit, mergedWith: entry)
      transaction.summary = "Edit \(entry.task.label)"
      return TaskChange(before: entry.task, after: try transaction.apply(edit, to: entry))
    }
  }

  /// Nil if the project stays the same. The file then keeps its own spelling of it.
  private static func newProject(in edit: TaskEdit, for task: TransitTask, among projects: [Project]) throws -> Project?
  {
    let given = edit.newValue(of: TaskField.project.key)
    guard let reference = given?.projectReference ?? given?.project?.id.description else { return nil }
    let project = try projects.find(reference)
    return project == task.project ? nil : project
  }
}
