import TransitKit
import TransitOperations

extension Command {
  static let status = Command(
    name: "status", group: .git, summary: "Say what waits for you and who is at work, on all branches",
    options: [fetchFirst], examples: ["status", "status --fetch"],
    details: "It goes by what this clone has fetched. Each line that asks for action gives the command."
  ) { invocation, session in
    let tracker = try session.tracker("Reading branches", mayPrompt: invocation.has(fetchFirst))
    if invocation.has(fetchFirst), let obstacle = try tracker.fetcher.fetch(mayPrompt: session.console.isInteractive) {
      session.console.warn("This may be out of date. \(obstacle)")
    }
    let report = try tracker.statusReader.report()
    session.console.warn(of: report.next.problems)
    try session.longResult(JSON(report), from: tracker) {
      StatusPage(report: report, hasFetched: invocation.has(fetchFirst), dates: session.dates, width: session.width)
        .lines
    }
  }

  static let prime = Command(
    name: "prime", group: .automation, summary: "Print what an agent needs to start", examples: ["prime --as ann"],
    details: "That is how to claim a task and hand it over, the agent's own claims, and what is ready."
  ) { _, session in
    let tracker = try session.tracker("Reading branches")
    let page = PrimePage(report: try tracker.statusReader.report(), context: tracker.context)
    try session.result(["text": .string(page.text)]) { page.lines }
  }

  private static let fetchFirst = Option("fetch", help: "Fetch the remote's branches and claims first")
}
