@_exported import JSONText
import Platform
import TransitKit

/// The shapes that programs rely on. A key may be added, but none may go or change its meaning.
extension JSON {
  package init(_ time: Timestamp?) { self.init(time?.wholeSeconds) }

  /// A task as lists show it.
  package init(_ task: TransitTask) {
    func unlessUnreadable(_ field: FieldKey, isEmpty: Bool, _ value: JSON) -> JSON {
      isEmpty && task.problems.contains { $0.field == field } ? .null : value
    }
    self = [
      "taskId": .string(task.id.description),
      "displayId": JSON(task.number),
      "name": .string(task.name),
      "status": JSON(task.status?.rawValue),
      "type": JSON(task.type?.rawValue),
      "projectId": JSON(task.project?.id.description),
      "projectName": JSON(task.project?.name),
      "tags": unlessUnreadable(.tags, isEmpty: task.tags.isEmpty, .array(task.tags.map(JSON.string))),
      "due": JSON(task.due?.description),
      "metadata": unlessUnreadable(
        .metadata, isEmpty: task.metadata.isEmpty, JSON(task.metadata)),
      "creationDate": JSON(task.creationDate),
      "lastStatusChangeDate": JSON(task.lastStatusChangeDate),
      "completionDate": JSON(task.completionDate),
      "path": .string(task.path),
      "problems": .array(task.problems.map { JSON(Finding($0)) }),
    ]
  }

  package init(_ tasks: [TransitTask]) { self = .array(tasks.parallelMap { JSON($0) }) }

  /// A task with its description.
  package init(described task: TransitTask) {
    self = JSON(task).adding(["description": task.description.isEmpty ? .null : .string(task.description)])
  }

  package init(checklistOf task: TransitTask) {
    self = .array(task.checklist.map { ["text": .string($0.text), "checked": .bool($0.isChecked)] })
  }

  package init(_ comment: TaskComment) {
    self = [
      "author": JSON(comment.author), "date": JSON(comment.date), "agent": .bool(comment.isFromAgent),
      "text": .string(comment.text),
    ]
  }

  package init(_ detail: TaskDetail) {
    self = JSON(described: detail.task).adding([
      "abandonedFrom": JSON(detail.abandonedFrom?.rawValue), "checklist": JSON(checklistOf: detail.task),
      "checklistProblem": JSON(detail.task.checklistError?.description),
      "comments": .array(detail.comments.map { JSON($0) }),
      "commits": .array(
        detail.commits.map {
          [
            "hash": .string($0.hash), "subject": .string($0.subject), "author": .string($0.author),
            "date": JSON($0.date),
          ]
        }),
    ])
  }

  package init(_ project: Project, activeTaskCount: Int) {
    self = [
      "projectId": .string(project.id.description),
      "name": .string(project.name),
      "description": .string(project.description),
      "color": .string(project.color.description),
      "gitRepo": JSON(project.gitRepo),
      "activeTaskCount": .number(activeTaskCount),
    ]
  }

  /// - Parameter limit: How many tasks of each column to list. Its count is of all.
  package init(_ board: Board, limit: Int = .max) {
    self = [
      "columns": .array(
        board.columns.map {
          [
            "name": .string($0.stage.rawValue), "count": .number($0.tasks.count),
            "tasks": JSON(Array($0.tasks.prefix(limit))),
          ]
        })
    ]
  }

  package init(_ finding: Finding) {
    self = [
      "path": JSON(finding.path), "line": JSON(finding.line), "cause": .string(finding.cause),
      "fix": .string(finding.fix),
    ]
  }

  package init(_ error: TransitError) {
    self = ["error": .string(error.code.rawValue), "hint": .string(error.description)]
  }
}
