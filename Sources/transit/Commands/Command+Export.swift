import TransitExchange
import TransitKit

extension Command {
  static let export = Command(
    name: "export", group: .exchange, summary: "Write the tasks as a backup, a spreadsheet or Markdown",
    options: [format] + Filter.options,
    examples: [
      "export > backup.json", "export --format csv --project Web > web.csv", "export --format markdown >> README.md",
    ],
    details:
      "Closed tasks are included. JSON is the backup that `transit import` restores; with a filter it is marked partial."
  ) { invocation, session in
    let format = try invocation.choice(format) ?? ExportFormat.json
    guard format == .json || !session.wantsJSON else {
      throw UsageError(cause: "--json contradicts --format \(format.rawValue).", fix: "Give one of them.")
    }
    let tracker = try session.tracker("Reading tasks")
    let query = try Filter.query(from: invocation, session: session, includingClosed: true)
    try format.write(query, of: tracker, to: session.console.write(document:))
  }

  private static let format = Option(
    "format", "f", value: .one("FORMAT", of: ExportFormat.self), help: "json (the default), csv or markdown")
}
