import TransitKit
import TransitOperations

extension Command {
  static let show = Command(
    name: "show", group: .tasks, summary: "Show a task, with the commits that mention it", operands: [.task],
    options: [latest], examples: ["show T-42", "show 42 --json", "show T-42 --all-branches"],
    details:
      "It also lists the task's later versions on other branches, and the comments and commits that only they have."
  ) { invocation, session in
    let tracker = try session.tracker("Reading history")
    let detail = try tracker.details.detail(of: invocation.operands[0], showsLatest: invocation.has(latest))
    session.console.warn(of: detail.task.problems)
    if let error = detail.checklist.problem { session.console.warn(error.description) }
    let hiddenCommits = session.wantsJSON ? [] : try tracker.details.commitsOnlyOfTasks(in: detail)
    try session.longResult(JSON(detail), from: tracker) {
      DetailPage(detail: detail, hiddenCommits: hiddenCommits, dates: session.dates, width: session.width).lines
    }
  }

  private static let latest = Option("all-branches", help: "Show its latest version, even if that is only elsewhere")
}
