import JSONText
import TransitKit
import UnicodeText

/// The intents for laying out a plan and taking the next step in it. Approving is left to people, and has none.
extension Intent {
  static let onlyApproved = Parameter.flag("approved")
  private static let key = Parameter.text("key")
  private static let milestoneName = Parameter.text("name")
  private static let milestoneDue = Parameter.clearable("due", "YYYY-MM-DD")
  private static let entries = Parameter<[JSON]>(
    name: "tasks", schema: Schema.array(of: Schema.of(.object)), expected: "an array of objects", read: \.items)

  static let createTasks = Intent(
    name: "create-tasks", toolName: "create_tasks",
    description:
      "Add several tasks, all or none. Each entry has the fields of create_task, and may have a key that other entries "
      + "name in parent or blockedBy.",
    effect: .adds, parameters: [entries.required], outputSchema: Schema.wrapping("tasks")
  ) { arguments, tracker in
    var drafts: [TaskDraft] = []
    for (number, entry) in zip(1..., try arguments.value(entries)) {
      do {
        let fields = try Arguments(entry, for: createParameters + [key.optional])
        var draft = try draft(from: fields, in: tracker)
        draft.key = try fields.given(key)
        drafts.append(draft)
      } catch let error as TransitError {
        throw error.located(at: "Task \(number)")
      }
    }
    let added = try tracker.add(all: drafts)
    if let reason = added.lazy.compactMap(\.whyProvisional).first {
      tracker.context.warn("The tasks are provisional. \(reason)")
    }
    let list = JSON.array(zip(added, drafts).map { JSON(brief: $0.task).adding(["key": JSON($1.key)]) })
    return Output(value: list, wrapped: ["tasks": list])
  }

  static let nextTask = Intent(
    name: "next-task", toolName: "next_task",
    description:
      "The best task to start (or limit of them), without claiming it. Takes the filters of query_tasks. With none, the counts say what stands in the way.",
    effect: .reads,
    parameters: FilterParameters.fewListed + [onlyApproved.optional, limit.optional, TaskList.brief.optional],
    outputSchema: Schema.wrapping("tasks")
  ) { arguments, tracker in
    var query = try FilterParameters.query(from: arguments, today: tracker.context.today)
    query.limit = try arguments.given(limit) ?? 1
    let next = try tracker.reader.next(among: query, onlyApproved: arguments.given(onlyApproved) == true)
    let list = try TaskList(from: arguments, in: tracker.context).json(next.tasks) { JSON(offered: $0) }
    let wrapped: JSON = ["tasks": list, "total": .number(next.readyCount), "counts": JSON(countsOf: next)]
    return Output(value: list, wrapped: wrapped)
  }

  static let queryMilestones = Intent(
    name: "query-milestones", toolName: "query_milestones", description: "List the milestones, with their progress.",
    effect: .reads, parameters: [], outputSchema: Schema.wrapping("milestones")
  ) { _, tracker in
    let milestones = try tracker.milestones()
    let list = TaskList.bounded(milestones.map(JSON.init), in: tracker.context)
    return Output(value: list, wrapped: ["milestones": list, "total": .number(milestones.count)])
  }

  static let createMilestone = Intent(
    name: "create-milestone", toolName: "create_milestone", description: "Add a milestone.", effect: .adds,
    parameters: [milestoneName.required, milestoneDue.optional, Parameter.description.optional],
    outputSchema: Schema.object(["name": Schema.of(.string)], required: ["name"])
  ) { arguments, tracker in
    var values = try MilestoneEdit(name: arguments.value(milestoneName), description: arguments.given(.description))
    if let due = try arguments.given(milestoneDue), !due.isEmpty {
      values.due = try TaskEdit.DueChange(typed: due, today: tracker.context.today)
    }
    return Output(value: JSON(try tracker.addMilestone(values)))
  }
}
