import Terminal
import TransitKit
import TransitOperations

extension Command {
  static let log = Command(
    name: "log", group: .tasks, summary: "Show how a task, or every task, has changed",
    operands: [Operand(.task, count: .optional)], options: [Filter.limit],
    examples: ["log T-42", "log --limit 20"],
    details: "The history comes from git, newest first, after any changes that are not committed yet."
  ) { invocation, session in
    let tracker = try session.tracker("Reading history")
    let limit = try invocation.limit()
    let task = try invocation.operands.first.map(tracker.task)
    let steps: [HistoryEntry]
    if let task {
      steps = Array(try tracker.history.steps(of: task).prefix(limit ?? .max))
    } else {
      steps = try tracker.history.steps(limit: limit)
    }
    try session.longResult(.array(steps.map(JSON.init)), from: tracker) {
      if steps.isEmpty { session.console.note(Line("No history yet.", .dim)) }
      return LogPage(steps: steps, task: task, dates: session.dates).lines(width: session.width)
    }
  }
}
