import TransitExchange
import TransitKit
import TransitOperations
import UnicodeText

extension Command {
  static let importTasks = Command(
    name: "import", group: .exchange, summary: "Bring in another tracker's tasks, or restore a backup",
    operands: [Operand(.path("PATH"))],
    options: [from, intoProject, map, column, mode, dryRun],
    examples: [
      #"import board.json --map "QA=ready-for-review""#, "import backlog --dry-run",
      #"import tasks.csv --column "Headline=name" --column "Phase=milestone""#,
      "import - --project Home < todo.txt", "import backup.json --mode overwrite",
    ],
    details:
      "The whole input is checked before anything is written, and one undo takes the import back. Importing again adds only what is "
      + "new, and leaves your edits alone. PATH may be - for standard input."
  ) { invocation, session in
    var job = Import()
    job.format = try invocation.choice(from)
    job.mode = try invocation.choice(mode)
    job.project = invocation.value(intoProject)
    job.isDryRun = invocation.has(dryRun)
    job.statusMap = try invocation.values(map).map(statusMapping)
    job.columnChoices = try invocation.values(column).map(ColumnChoice.init)

    let path = invocation.operands[0]
    let tracker = try session.tracker("Reading \(path.printable)")
    let summary = try job.run(ImportSource(reading: path, in: session.context), into: tracker)
    try session.result(JSON(summary, isDryRun: job.isDryRun)) {
      ImportPage(summary: summary, isDryRun: job.isDryRun).lines
    }
    warn(of: summary, isDryRun: job.isDryRun, on: session.console)
  }

  private static let from = Option(
    "from", value: .one("FORMAT", of: ImportFormat.self),
    help: ImportFormat.allCases.map(\.rawValue).listed("or") + "; usually detected")
  private static let intoProject = Option(
    "project", "p", value: .project, help: "Put every task in this project, which is added if need be")
  private static let map = Option(
    "map", value: "SOURCE=STATUS", repeats: true, help: "What one of the source's statuses or lists means")
  private static let column = Option(
    "column", value: "SOURCE=FIELD", repeats: true,
    help: "Which field one of a spreadsheet's columns fills, or metadata")
  private static let mode = Option(
    "mode", value: .one("MODE", of: Backup.Mode.self),
    help: "For a backup: merge lets the later write win; overwrite makes the tracker match it")
  private static let dryRun = Option("dry-run", "n", help: "Show what would happen, and change nothing")

  /// Reads `SOURCE=STATUS`. It splits at the last `=`, because only the source's name can have one.
  private static func statusMapping(_ pair: String) throws -> (source: String, status: Status) {
    guard let equals = pair.lastIndex(of: "=") else {
      throw TransitError(
        .invalidInput, "\(pair.quoted) is not SOURCE=STATUS.", fix: #"Write it like --map "In QA=ready-for-review"."#)
    }
    return (pair[..<equals].trimmed, try Status(typed: pair[equals...].dropFirst().trimmed))
  }

  private static func warn(of summary: Import.Summary, isDryRun: Bool, on console: Console) {
    for value in summary.unmapped.prefix(5) {
      console.warn("\(value) could not be mapped, and stays in the task's file as text.")
    }
    if summary.unmapped.count > 5 {
      console.warn("The same goes for values of \((summary.unmapped.count - 5).counting("more task")).")
    }
    for warning in summary.warnings { console.warn(warning) }
    if let reason = summary.result.whyProvisional {
      console.warn("The tasks are provisional until a later add, commit, push or sync. \(reason)")
    }
    if let unknown = summary.mappings.first(where: { !$0.isKnown }), !summary.result.created.isEmpty {
      let steps = isDryRun ? "import" : "run `transit undo`, then import"
      let mapping = unknown.source + "=STATUS"
      console.hint("To choose a status, \(steps) with --map \(mapping.quoted).")
    }
  }
}
