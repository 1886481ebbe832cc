import TransitKit
import UnicodeText

/// The flags that choose and order tasks, shared by `list`, `search` and `export`.
enum Filter {
  static let closed = Option("all", "a", help: "Include done and abandoned tasks")
  static let status = Option("status", "s", value: .status, repeats: true, help: "Only this status")
  static let project = Option("project", "p", value: .project, repeats: true, help: "Only this project")
  static let type = Option("type", "t", value: .type, repeats: true, help: "Only this type")
  static let tag = Option("tag", value: .tag, repeats: true, help: "Only with this tag")
  static let meta = Option(
    "meta", value: "KEY[=VALUE]", repeats: true, help: "Only with this metadata key, or key and value")
  static let dueBefore = Option("due-before", value: .date, help: "Only due before this day")
  static let sort = Option(
    "sort", value: .one("FIELD", of: TaskQuery.Order.self), help: TaskQuery.Order.allCases.map(\.rawValue).listed("or"))
  static let limit = Option("limit", "n", value: "N", help: "At most this many")

  static let all = [closed, status, project, type, tag, meta, dueBefore, sort, limit]
  /// Those that can leave a task out.
  static let narrowing = all.filter { $0 != closed && $0 != sort }
}

extension TaskQuery {
  init(_ invocation: Invocation, in tracker: Tracker, includingClosed: Bool = false) throws {
    self.init()
    includesClosed = includingClosed || invocation.has(Filter.closed)
    statuses = try invocation.values(Filter.status).map(Status.init(typed:))
    types = try invocation.values(Filter.type).map(TaskType.init(typed:))
    projects = try invocation.projects(in: tracker)
    tags = invocation.values(Filter.tag).map(\.trimmed)
    metadata = invocation.values(Filter.meta).map(\.keyAndValue).map(MetadataFilter.init)
    dueBefore = try invocation.value(Filter.dueBefore).map { try Day(typed: $0, today: tracker.context.today) }
    order = try invocation.choice(Filter.sort) ?? .number
    limit = try invocation.limit()
  }
}

extension Invocation {
  func projects(in tracker: Tracker) throws -> [Project] {
    has(Filter.project) ? try values(Filter.project).map(tracker.projects().find) : []
  }

  func limit() throws -> Int? {
    try value(Filter.limit).map { text in
      if let count = Int(text), count >= 0 { return count }
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a count for --limit.", fix: "Give a whole number, such as 10.")
    }
  }
}
