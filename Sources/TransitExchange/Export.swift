import JSONText
import Markdown
import TransitKit

/// What `export` writes.
package enum ExportFormat: String, CaseIterable, Sendable {
  case json, csv, markdown

  /// The tasks that a query picks, in this format.
  ///
  /// - Parameter isPartial: Whether the query can leave a task out.
  package func text(of query: TaskQuery, isPartial: Bool, in tracker: Tracker) throws -> String {
    guard self != .json else { return try BackupWriter.text(of: isPartial ? query : nil, in: tracker) }
    let listing = try tracker.tasks(matching: query)
    for problem in listing.problems.prefix(10) { tracker.context.warn(problem.description) }
    guard self == .csv else { return Self.markdown(of: Board(tasks: listing.tasks, now: .distantPast)) }
    let rows = listing.tasks.map { task in CSVColumn.allCases.map { Self.cell($0, of: task) ?? "" } }
    return ([CSVColumn.allCases.map(\.rawValue)] + rows).map(CSVTable.line).joined()
  }

  private static func cell(_ column: CSVColumn, of task: TransitTask) -> String? {
    switch column {
    case .displayId: task.number.map(String.init)
    case .name: task.name
    case .status: task.status?.rawValue
    case .type: task.type?.rawValue
    case .project: task.project?.name
    case .tags:
      task.tags.allSatisfy { $0.allBytes { !",;[".utf8.contains($0) } }
        ? task.tags.joined(separator: ", ") : JSON(task.tags).text
    case .due: task.due?.description
    case .description: task.description
    case .creationDate: task.creationDate?.wholeSeconds
    case .lastStatusChangeDate: task.lastStatusChangeDate?.wholeSeconds
    case .completionDate: task.completionDate?.wholeSeconds
    case .modificationDate: task.modificationDate?.wholeSeconds
    case .metadata: task.metadata.isEmpty ? nil : JSON(task.metadata).text
    case .taskId: task.id.description
    }
  }

  private static func markdown(of board: Board) -> String {
    board.columns.map { column in
      let items = column.tasks.map { task in
        let name = task.name.escapedForMarkdown
        let facts = [
          task.project?.name, task.type?.rawValue, task.due.map { "due \($0)" }, task.status?.handoffLabel,
          task.status == .abandoned ? "abandoned" : nil,
        ]
        let details = (facts.compactMap(\.self) + task.tags.map { "#" + $0.trimmingPrefix("#") }).joined(
          separator: ", "
        ).escapedForMarkdown
        return
          "- [\(task.isOpen ? " " : "x")] **\(task.label)** \(task.status == .abandoned ? "~~\(name.trimmed)~~" : name) (\(details))\n"
      }
      return "## \(column.stage.rawValue) (\(items.count))\n\n" + (items.isEmpty ? "No tasks.\n" : items.joined())
    }.joined(separator: "\n")
  }
}
