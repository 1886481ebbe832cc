import Markdown
import TransitKit
import UnicodeText

/// Tasks as a Markdown page, with a heading for each column of the board.
enum MarkdownExport {
  static func text(of tasks: [TransitTask]) -> String {
    // Seen from the distant past, no task is too old for the board.
    Board(tasks: tasks, now: .distantPast).columns.map(section).joined(separator: "\n")
  }

  private static func section(of column: Board.Column) -> String {
    let heading = "## \(column.stage.rawValue) (\(column.tasks.count))\n\n"
    return heading + (column.tasks.isEmpty ? "No tasks.\n" : column.tasks.map(item).joined())
  }

  private static func item(of task: TransitTask) -> String {
    let box = task.isOpen ? "[ ]" : "[x]"
    var name = task.name.escapedForMarkdown
    if task.status == .abandoned { name = "~~\(name.trimmed)~~" }
    return "- \(box) **\(task.label)** \(name) (\(facts(of: task).joined(separator: ", ").escapedForMarkdown))\n"
  }

  private static func facts(of task: TransitTask) -> [String] {
    var facts: [String] = []
    if let project = task.project { facts.append(project.name) }
    if let type = task.type { facts.append(type.rawValue) }
    if let due = task.due { facts.append("due \(due)") }
    if task.isApproved {
      facts.append("approved")
    } else if let handoff = task.status?.handoffLabel {
      facts.append(handoff)
    }
    if task.status == .abandoned { facts.append("abandoned") }
    return facts + task.tags.map { "#" + $0.trimmingPrefix("#") }
  }
}
