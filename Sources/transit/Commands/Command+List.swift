import Terminal
import TransitAPI
import TransitBoard
import TransitKit
import UnicodeText

extension Command {
  static let list = Command(
    name: "list", group: .tasks, summary: "List tasks", options: Filter.all,
    examples: ["list", "list --type bug --project Web", "list --status done --sort changed --limit 10"],
    details: "Only open tasks are listed unless --all or --status says otherwise. Repeats of a flag are alternatives; "
      + "different flags must all hold."
  ) { invocation, session in
    let tracker = try session.tracker("Reading tasks")
    let contents = try tracker.contents()
    let tasks = try TaskQuery(invocation, projects: contents.projects, today: session.surroundings.today).run(
      on: contents.tasks)
    session.console.warn(of: contents.problems)
    try session.longResult(JSON(tasks), from: tracker) {
      if tasks.isEmpty {
        session.console.note(Line(emptyNote(isFiltered: invocation.hasOwnOptions, contents: contents), .dim))
      }
      return tasks.isEmpty
        ? [] : table(of: tasks, dates: session.dates).lines(fitting: session.width, withHeader: session.width != nil)
    }
  }

  private static func emptyNote(isFiltered: Bool, contents: Tracker.Contents) -> String {
    if contents.tasks.isEmpty { return "No tasks yet. Add one with `transit add \"Its name\"`." }
    return isFiltered
      ? "No task matches." : "No open tasks. `transit list --all` shows the \(contents.tasks.count) closed."
  }

  private static func table(of tasks: [TransitTask], dates: RelativeDates) -> Table {
    Table(
      columns: [
        .init("Task"), .init("Status"), .init("Type", .drops(rank: 3)), .init("Project", .drops(rank: 2)),
        .init("Name", .shrinks(to: 28)), .init("Tags", .drops(rank: 1)), .init("Due", .drops(rank: 4)),
        .init("Changed", .drops(rank: 0)),
      ],
      rows: tasks.map { task in
        [
          task.numberLine, task.statusLine, task.typeLine, task.project?.line ?? Line(),
          Line(joining: [task.flagLine, task.nameLine]),
          task.tagsLine, task.dueLine(dates, labelled: false),
          Line(task.lastStatusChangeDate.map(dates.text) ?? "", .dim),
        ]
      })
  }
}

/// The flags that choose and order tasks.
enum Filter {
  static let closed = Option("all", "a", help: "Include done and abandoned tasks")
  static let status = Option("status", "s", value: "STATUS", repeats: true, help: "Only this status")
  static let project = Option("project", "p", value: "PROJECT", repeats: true, help: "Only this project")
  static let type = Option("type", "t", value: "TYPE", repeats: true, help: "Only this type")
  static let tag = Option("tag", value: "TAG", repeats: true, help: "Only with this tag")
  static let meta = Option(
    "meta", value: "KEY[=VALUE]", repeats: true, help: "Only with this metadata key, or key and value")
  static let dueBefore = Option("due-before", value: "DATE", help: "Only due before this day")
  static let sort = Option("sort", value: "FIELD", help: TaskQuery.Order.allCases.map(\.rawValue).listed("or"))
  static let limit = Option("limit", "n", value: "N", help: "At most this many")

  static let all = [closed, status, project, type, tag, meta, dueBefore, sort, limit]
}

extension TaskQuery {
  fileprivate init(_ invocation: Invocation, projects known: [Project], today: Day) throws {
    self.init()
    includesClosed = invocation.has(Filter.closed)
    statuses = try invocation.values(Filter.status).map(Status.init(typed:))
    types = try invocation.values(Filter.type).map(TaskType.init(typed:))
    projects = try invocation.values(Filter.project).map(known.find)
    tags = invocation.values(Filter.tag).map(\.trimmed)
    metadata = invocation.values(Filter.meta).map(\.keyAndValue).map(MetadataFilter.init)
    dueBefore = try invocation.value(Filter.dueBefore).map { try Day(typed: $0, today: today) }
    order = try invocation.choice(Filter.sort) ?? .number
    limit = try invocation.value(Filter.limit).map { text in
      if let count = Int(text), count >= 0 { return count }
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a count for --limit.", fix: "Give a whole number, such as 10.")
    }
  }
}
