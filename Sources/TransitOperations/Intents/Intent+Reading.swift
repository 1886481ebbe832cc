import JSONText
import TransitKit

extension Intent {
  /// How many tasks an agent is given unless it asks for more, to spare its context.
  private static let agentsLimit = 50

  static let limit = Parameter.count("limit")
  private static let offset = Parameter.count("offset")
  private static let search = Parameter.text("search")
  private static let includesArchived = Parameter.flag("all")
  private static let onlyOpen = Parameter.flag("open")

  static let queryTasks = Intent(
    name: "query-tasks", toolName: "query_tasks",
    description: "List tasks, closed ones too unless open, \(agentsLimit) at a time, with the total. "
      + "All filters must hold, and any value of one will do; search finds words in any text.",
    effect: .reads,
    parameters: FilterParameters.all
      + [onlyOpen.optional, search.optional, Parameter.sort.optional, limit.optional, offset.optional],
    outputSchema: Schema.object(
      ["tasks": Schema.array(of: Schema.briefTask), "total": Schema.of(.integer)], required: ["tasks", "total"]),
    showsBoard: true
  ) { arguments, tracker in
    var query = try FilterParameters.query(from: arguments, today: tracker.context.today)
    query.includesClosed = try arguments.given(onlyOpen) != true
    query.order = try arguments.given(.sort) ?? .number
    let tasks: [TransitTask]
    if let words = try arguments.given(search) {
      tasks = try tracker.search(words, among: query).map(\.task)
    } else {
      tasks = try tracker.tasks(matching: query)
    }

    let usualLimit = tracker.context.caller == .agent ? agentsLimit : .max
    let rest = tasks.dropFirst(try arguments.given(offset) ?? 0)
    let page = Array(rest.prefix(try arguments.given(limit) ?? usualLimit))
    let list = JSON(page)
    return Output(value: list, wrapped: ["tasks": list, "total": .number(tasks.count)], subject: .list(page))
  }

  static let getTask = Intent(
    name: "get-task", toolName: "get_task",
    description: "Read a task in full: description, checklist, comments and commits.",
    effect: .reads, parameters: [Parameter.task.required], outputSchema: Schema.task, showsBoard: true
  ) { arguments, tracker in
    let detail = try tracker.details.detail(of: arguments.value(.task))
    return Output(value: JSON(detail), subject: .detail(detail))
  }

  static let queryProjects = Intent(
    name: "query-projects", toolName: "query_projects", description: "List the projects, archived ones too if all.",
    effect: .reads,
    parameters: [includesArchived.optional],
    outputSchema: Schema.object(["projects": Schema.array(of: Schema.project)], required: ["projects"])
  ) { arguments, tracker in
    let counted = try tracker.reader.projectsWithOpenCounts(
      includingArchived: arguments.given(includesArchived) == true)
    let list = JSON.array(counted.projects.map(JSON.init))
    return Output(value: list, wrapped: ["projects": list])
  }

  static let getBoard = Intent(
    name: nil, toolName: "get_board",
    description: "Show the kanban: each column's count and its first \(agentsLimit) tasks (or limit), handoffs first.",
    effect: .reads, parameters: FilterParameters.all + [Parameter.sort.optional, limit.optional],
    outputSchema: Schema.object(["columns": Schema.array(of: columnSchema)], required: ["columns"]), showsBoard: true
  ) { arguments, tracker in
    let query = try FilterParameters.query(from: arguments, today: tracker.context.today)
    let board = try tracker.reader.board(of: query, order: arguments.given(.sort)).board
    let count = try arguments.given(limit) ?? agentsLimit
    return Output(value: JSON(board, limit: count), subject: .board(board, limit: count))
  }

  private static let columnSchema = Schema.object([
    "name": Schema.of(.string), "count": Schema.of(.integer), "tasks": Schema.of(.array),
  ])
}
