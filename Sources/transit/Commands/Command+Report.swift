import TransitKit
import TransitOperations

extension Command {
  static let report = Command(
    name: "report", group: .tasks, summary: "Sum up what was completed and abandoned",
    options: [since, until, Filter.project],
    examples: [
      "report --since 2w", "report --since monday --project Web",
      "report --since 2027-01-01 --until 2027-03-31 > q1.md",
    ],
    details:
      "Piped, the report is Markdown. On a terminal it has a chart of the weeks. Both days count, and a weekday or a span such as 2w goes back from today."
  ) { invocation, session in
    let (today, zone) = (session.context.today, session.context.zone)
    let days = try [since, until].map {
      try invocation.value($0).map { try Day(typed: $0, today: today, going: .back) }
    }
    if let first = days[0], let last = days[1], first > last {
      throw TransitError(
        .invalidInput, "--since \(first) is after --until \(last).", fix: "Give the earlier day first.")
    }
    let tracker = try session.tracker("Reading tasks")
    let listing = try tracker.tasks(matching: TaskQuery(invocation, in: tracker, includingClosed: true))
    session.console.warn(of: listing.problems)
    let report = Report(of: listing.tasks, since: days[0], until: days[1], today: today, zone: zone)
    try session.longResult(JSON(report), from: tracker) {
      let page = ReportPage(report: report, zone: zone)
      return session.width.map(page.lines) ?? page.markdown
    }
  }

  private static let since = Option("since", value: .date, help: "From this day on")
  private static let until = Option("until", value: .date, help: "Up to and including this day")
}

extension JSON {
  fileprivate init(_ report: Report) {
    let leadTime = Report.LeadTime(of: report.done).map { time -> JSON in
      ["median": .number(time.median), "mean": .number(time.mean), "longest": .number(time.longest)]
    }
    self = [
      "since": JSON(report.since?.description), "until": JSON(report.until?.description),
      "completed": .number(report.done.count), "abandoned": .number(report.abandoned.count),
      "secondsToDone": leadTime ?? .null,
      "weeks": .array(
        report.weeks.map {
          ["start": .string($0.monday.description), "completed": .number($0.done), "abandoned": .number($0.abandoned)]
        }),
      "projects": .array(
        report.sections.map {
          [
            "projectId": JSON($0.project?.id.description), "name": JSON($0.project?.name), "completed": JSON($0.done),
            "abandoned": JSON($0.abandoned),
          ]
        }),
    ]
  }
}
