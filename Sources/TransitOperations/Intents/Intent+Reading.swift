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
  private static let allBranches = Parameter.flag("allBranches")
  private static let listOptions = [onlyOpen, TaskList.brief, allBranches].map(\.optional)

  static let queryTasks = Intent(
    name: "query-tasks", toolName: "query_tasks",
    description: "List tasks, closed ones too unless open, \(agentsLimit) at a time, with the total. "
      + "search finds words in any text.",
    effect: .reads,
    parameters: FilterParameters.all
      + listOptions + [search.optional, Parameter.sort.optional, limit.optional, offset.optional],
    outputSchema: Schema.object(
      ["tasks": Schema.array(of: Schema.briefTask), "total": Schema.of(.integer)], required: ["tasks", "total"]),
    showsBoard: true
  ) { arguments, tracker in
    var query = try FilterParameters.query(from: arguments, today: tracker.context.today)
    query.includesClosed = try arguments.given(onlyOpen) != true
    query.order = try arguments.given(.sort) ?? .number
    let reader = tracker.reader.onAllBranches(try arguments.given(allBranches) == true)
    let tasks: [TransitTask]
    if let words = try arguments.given(search) {
      tasks = try reader.search(words, among: query).matches.map(\.task)
    } else {
      tasks = try reader.listing(of: query).tasks
    }

    let usualLimit = tracker.context.caller == .agent ? agentsLimit : .max
    let rest = tasks.dropFirst(try arguments.given(offset) ?? 0)
    let page = Array(rest.prefix(try arguments.given(limit) ?? usualLimit))
    let list = try TaskList(fullUnlessAskedIn: arguments).json(page)
    return Output(value: list, wrapped: ["tasks": list, "total": .number(tasks.count)], subject: .list(page))
  }

  static let getTask = Intent(
    name: "get-task", toolName: "get_task",
    description: "Read a task in full, with what other branches have. allBranches gives its latest version.",
    effect: .reads, parameters: [Parameter.task.required, allBranches.optional], outputSchema: Schema.task,
    showsBoard: true
  ) { arguments, tracker in
    let detail = try tracker.details.detail(
      of: arguments.value(.task), showsLatest: arguments.given(allBranches) == true)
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
    description: "Show the kanban: each column's count and its first \(agentsLimit) tasks.",
    effect: .reads, parameters: FilterParameters.all + listOptions + [Parameter.sort.optional, limit.optional],
    outputSchema: Schema.object(["columns": Schema.array(of: columnSchema)], required: ["columns"]), showsBoard: true
  ) { arguments, tracker in
    var query = try FilterParameters.query(from: arguments, today: tracker.context.today)
    query.includesClosed = try arguments.given(onlyOpen) != true
    let reader = tracker.reader.onAllBranches(try arguments.given(allBranches) == true)
    let board = try reader.board(of: query, order: arguments.given(.sort)).board
    let count = try arguments.given(limit) ?? agentsLimit
    let list = try TaskList(fullUnlessAskedIn: arguments)
    return Output(value: JSON(board, limit: count) { list.json($0) }, subject: .board(board, limit: count))
  }

  private static let columnSchema = Schema.object([
    "name": Schema.of(.string), "count": Schema.of(.integer), "tasks": Schema.of(.array),
  ])
}
