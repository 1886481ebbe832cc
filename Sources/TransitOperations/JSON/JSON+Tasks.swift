@_exported import JSONText
import Platform
import TransitKit

/// The shapes that programs rely on. A key may be added, but none may go or change its meaning.
extension JSON {
  /// A task as lists show it.
  package init(_ task: TransitTask) {
    var pairs: [(key: String, value: JSON)] = []
    pairs.reserveCapacity(Self.keysInTask)
    pairs.append(("taskId", .string(task.id.description)))
    pairs.append(("displayId", JSON(task.number)))
    pairs.append(("name", .string(task.name)))
    pairs.append(("status", JSON(task.status?.rawValue)))
    for field in Field.all { Self.append(field, of: task, to: &pairs) }
    pairs.append(("blocked", .bool(task.isBlocked)))
    pairs.append(("children", JSON(task.children)))
    pairs.append(("approved", .bool(task.isApproved)))
    pairs.append(("claim", task.claim.map(JSON.init) ?? .null))
    pairs.append(("elsewhere", task.elsewhere.map { .array($0.map(JSON.init)) } ?? .null))
    pairs.append(("creationDate", JSON(task.creationDate)))
    pairs.append(("lastStatusChangeDate", JSON(task.lastStatusChangeDate)))
    pairs.append(("completionDate", JSON(task.completionDate)))
    pairs.append(("path", .string(task.path)))
    pairs.append(("problems", .array(task.problems.map { JSON(Finding($0)) })))
    pairs.append(("notices", .array(task.notices.map { JSON(Finding($0)) })))
    self = .object(pairs)
  }

  /// Just enough to go on with a task.
  init(brief task: TransitTask) {
    self = [
      "taskId": .string(task.id.description), "displayId": JSON(task.number), "status": JSON(task.status?.rawValue),
    ]
  }

  package init(_ tasks: [TransitTask]) { self = .array(tasks.parallelMap { JSON($0) }) }

  /// A task with its description.
  package init(described task: TransitTask) {
    self = JSON(task).adding(["description": task.description.isEmpty ? .null : .string(task.description)])
  }

  package init(_ detail: TaskDetail) {
    self = JSON(described: detail.task).adding([
      "abandonedFrom": JSON(detail.abandonedFrom?.rawValue),
      "checklist": JSON(detail.checklist),
      "checklistProblem": JSON(detail.checklist.problem?.description),
      "comments": .array(detail.comments.map { JSON($0) }),
      "commits": .array(detail.commits.map { JSON($0) }),
      "commentsElsewhere": .array(detail.commentsElsewhere.map { JSON($0.value).adding(JSON($0.place)) }),
      "commitsElsewhere": .array(detail.commitsElsewhere.map { JSON($0.value).adding(JSON($0.place)) }),
    ])
  }

  package init(_ checklist: Checklist) {
    self = .array(checklist.items.map { ["text": .string($0.text), "checked": .bool($0.isChecked)] })
  }

  package init(_ comment: TaskComment) {
    self = [
      "author": JSON(comment.author),
      "date": JSON(comment.date),
      "agent": .bool(comment.isFromAgent),
      "text": .string(comment.text),
    ]
  }

  /// - Parameters:
  ///   - limit: How many tasks of each column to list. Its count is of all.
  ///   - entries: Turns a column's tasks into JSON.
  package init(_ board: Board, limit: Int = .max, entries: ([TransitTask]) -> JSON = { JSON($0) }) {
    let columns = board.columns.map { column -> JSON in
      [
        "name": .string(column.stage.rawValue),
        "count": .number(column.tasks.count),
        "tasks": entries(Array(column.tasks.prefix(limit))),
      ]
    }
    self = ["columns": .array(columns)]
  }

  private init(_ commit: TaskDetail.Commit) {
    self = [
      "hash": .string(commit.hash),
      "subject": .string(commit.subject),
      "author": .string(commit.author),
      "date": JSON(commit.date),
    ]
  }

  /// Fifteen keys are not fields, and the project takes two.
  private static let keysInTask = Field.all.count + 16

  private static func append(_ field: Field, of task: TransitTask, to pairs: inout [(key: String, value: JSON)]) {
    let key = field.key.rawValue
    let value = task.fields[field.key]
    switch field.kind {
    case .choice, .text, .day:
      pairs.append((key, JSON(value?.summary)))
    case .project:
      pairs.append((field.idKey, JSON(value?.project?.id.description)))
      pairs.append((field.nameKey, JSON(value?.project?.name)))
    case .link:
      pairs.append((key, task.links(in: field).first.map(JSON.init) ?? .null))
    case .links:
      pairs.append((key, .array(task.links(in: field).filter { $0.target != .unusable }.map(JSON.init))))
    case .set, .map:
      // An empty collection says that there is nothing in it, which is not known of one that could not be read.
      if value == nil, task.hasProblem(with: field.key) { return pairs.append((key, .null)) }
      pairs.append((key, field.kind == .set ? JSON(value?.items ?? []) : JSON(value?.entries ?? [:])))
    }
  }
}

extension Field {
  /// The keys in JSON of the id and the name of what a reference points to.
  package var idKey: String { key.rawValue + "Id" }
  var nameKey: String { key.rawValue + "Name" }
}
