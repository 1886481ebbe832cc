import JSONText
import TransitKit

extension Intent {
  /// How many tasks an agent is given unless it asks for more, to spare its context.
  private static let agentsLimit = 50

  static let queryTasks = Intent(
    name: "query-tasks", toolName: "query_tasks",
    description:
      "List tasks, closed ones too, \(agentsLimit) at a time, with the total. All filters must hold; search finds words in any text.",
    effect: .reads,
    parameters: [Parameter.status().optional, Parameter.projectID.optional, Parameter.type.optional]
      + ["project", "tag", "search"].map { Parameter.text($0).optional }
      + ["limit", "offset"].map { Parameter.count($0).optional },
    outputSchema: .objectSchema(
      ["tasks": .arraySchema(of: .briefTaskSchema), "total": .type("integer")], required: ["tasks", "total"]),
    showsBoard: true
  ) { arguments, tracker in
    let limit = try arguments.given(.count("limit")) ?? (tracker.context.caller == .agent ? agentsLimit : .max)
    let (offset, search) = (try arguments.given(.count("offset")) ?? 0, try arguments.given(.text("search")))
    var query = try query(arguments, tracker)
    query.tags = try arguments.given(.text("tag")).map { [$0] } ?? []
    query.statuses = try arguments.given(.status()).map { [$0] } ?? []
    query.types = try arguments.given(.type).map { [$0] } ?? []
    let tasks =
      try search.map { try tracker.search($0, among: query).matches.map(\.task) }
      ?? tracker.tasks(matching: query).tasks
    let page = Array(tasks.dropFirst(offset).prefix(limit))
    let list = JSON(page)
    return Output(value: list, wrapped: ["tasks": list, "total": .number(tasks.count)], subject: .list(page))
  }

  static let getTask = Intent(
    name: "get-task", toolName: "get_task",
    description: "Read a task in full: description, checklist, comments and commits.",
    effect: .reads, parameters: [Parameter.task.required], outputSchema: .taskSchema, showsBoard: true
  ) { arguments, tracker in
    let detail = try tracker.detail(of: arguments.value(.task))
    return Output(value: JSON(detail), subject: .detail(detail))
  }

  static let queryProjects = Intent(
    name: "query-projects", toolName: "query_projects", description: "List the projects.", effect: .reads,
    parameters: [],
    outputSchema: .objectSchema(["projects": .arraySchema(of: .projectSchema)], required: ["projects"])
  ) { _, tracker in
    let list = JSON.array(try tracker.projectsWithOpenCounts().projects.map(JSON.init))
    return Output(value: list, wrapped: ["projects": list])
  }

  static let getBoard = Intent(
    name: nil, toolName: "get_board",
    description: "Show the kanban: each column's count and its first \(agentsLimit) tasks (or limit), handoffs first.",
    effect: .reads,
    parameters: [Parameter.projectID.optional, Parameter.text("project").optional, Parameter.count("limit").optional],
    outputSchema: .objectSchema(
      [
        "columns": .arraySchema(
          of: .objectSchema(["name": .type("string"), "count": .type("integer"), "tasks": .type("array")]))
      ],
      required: ["columns"]), showsBoard: true
  ) { arguments, tracker in
    let limit = try arguments.given(.count("limit")) ?? agentsLimit
    let board = try tracker.board(of: query(arguments, tracker).projects).board
    return Output(value: JSON(board, limit: limit), subject: .board(board, limit: limit))
  }

  private static func query(_ arguments: Arguments, _ tracker: Tracker) throws -> TaskQuery {
    var query = TaskQuery.everything
    query.projects = try arguments.project().map { [try tracker.projects().find($0)] } ?? []
    return query
  }
}
