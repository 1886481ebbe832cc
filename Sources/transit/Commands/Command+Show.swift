import TransitKit
import TransitOperations

extension Command {
  static let show = Command(
    name: "show", group: .tasks, summary: "Show a task, with the commits that mention it", operands: [.task],
    examples: ["show T-42", "show 42 --json"]
  ) { invocation, session in
    let tracker = try session.tracker("Reading history")
    let detail = try tracker.details.detail(of: invocation.operands[0])
    session.console.warn(of: detail.task.problems)
    if let error = detail.checklist.problem { session.console.warn(error.description) }
    try session.longResult(JSON(detail), from: tracker) {
      DetailPage(detail: detail, dates: session.dates, width: session.width).lines
    }
  }
}
