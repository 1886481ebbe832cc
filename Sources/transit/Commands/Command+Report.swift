import TransitKit
import TransitOperations

extension Command {
  static let report = Command(
    name: "report", group: .tasks, summary: "Sum up what was completed and abandoned",
    options: [since, until] + Filter.conditions,
    examples: [
      "report --since 2w", "report --since monday --project Web",
      "report --since 2027-01-01 --until 2027-03-31 > q1.md",
    ],
    details:
      "Piped, the report is Markdown. On a terminal it has a chart of the weeks. Both days count, and a weekday or a span such as 2w goes back from today."
  ) { invocation, session in
    let today = session.context.today
    let zone = session.context.zone
    let first = try invocation.value(since).map { try Day(typed: $0, today: today, going: .back) }
    let last = try invocation.value(until).map { try Day(typed: $0, today: today, going: .back) }
    if let first, let last, first > last {
      throw TransitError(
        .invalidInput, "--since \(first) is after --until \(last).", fix: "Give the earlier day first.")
    }
    let tracker = try session.tracker("Reading tasks")
    let query = try Filter.query(from: invocation, session: session, includingClosed: true)
    let listing = try tracker.reader.listing(of: query)
    session.console.warn(of: listing.problems)
    let report = Report(of: listing.tasks, since: first, until: last, today: today, zone: zone)
    try session.longResult(JSON(report), from: tracker) {
      let page = ReportPage(report: report, zone: zone)
      guard let width = session.width else { return page.markdown }
      return page.lines(width: width)
    }
  }

  private static let since = Option("since", value: .date, help: "From this day on")
  private static let until = Option("until", value: .date, help: "Up to and including this day")
}
