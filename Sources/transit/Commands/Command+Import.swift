import Terminal
import TransitExchange
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

extension Command {
  static let importTasks = Command(
    name: "import", group: .exchange, summary: "Bring in another tracker's tasks, or restore a backup",
    operands: [Operand(.path("PATH"))],
    options: [from, intoProject, map, mode, dryRun],
    examples: [
      #"import board.json --map "QA=ready-for-review""#, "import backlog --dry-run",
      "import - --project Home < todo.txt", "import backup.json --mode overwrite",
    ],
    details:
      "The whole input is checked before anything is written, and one undo takes the import back. Importing again adds only what is "
      + "new, and leaves your edits alone. PATH may be - for standard input."
  ) { invocation, session in
    var job = Import()
    (job.format, job.mode) = (try invocation.choice(from), try invocation.choice(mode))
    (job.project, job.isDryRun) = (invocation.value(intoProject), invocation.has(dryRun))
    job.statusMap = try invocation.values(map).map { pair in
      guard let equals = pair.lastIndex(of: "=") else {
        throw TransitError(
          .invalidInput, "\(pair.quoted) is not SOURCE=STATUS.", fix: #"Write it like --map "In QA=ready-for-review"."#)
      }
      return (pair[..<equals].trimmed, try Status(typed: pair[equals...].dropFirst().trimmed))
    }
    let tracker = try session.tracker("Reading \(invocation.operands[0].printable)")
    let summary = try job.run(ImportSource(reading: invocation.operands[0], in: session.context), into: tracker)
    try session.result(JSON(summary, isDryRun: job.isDryRun)) { summary.lines(isDryRun: job.isDryRun) }

    for line in summary.unmapped.prefix(5) {
      session.console.warn("\(line) could not be mapped, and stays in the metadata.")
    }
    for warning in summary.warnings { session.console.warn(warning) }
    if let reason = summary.result.whyProvisional {
      session.console.warn("The tasks are provisional until a later add, commit, push or sync. \(reason)")
    }
    if let unknown = summary.mappings.first(where: { !$0.isKnown }), !summary.result.created.isEmpty {
      session.console.hint(
        "To choose a status, \(job.isDryRun ? "" : "run `transit undo`, then ")import with --map \((unknown.source + "=STATUS").quoted)."
      )
    }
  }

  private static let from = Option(
    "from", value: .one("FORMAT", of: ImportFormat.self),
    help: ImportFormat.allCases.map(\.rawValue).listed("or") + "; usually detected")
  private static let intoProject = Option(
    "project", "p", value: .project, help: "Put every task in this project, which is added if need be")
  private static let map = Option(
    "map", value: "SOURCE=STATUS", repeats: true, help: "What one of the source's statuses or lists means")
  private static let mode = Option(
    "mode", value: .one("MODE", of: Backup.Mode.self),
    help: "For a backup: merge lets the later write win; overwrite makes the tracker match it")
  private static let dryRun = Option("dry-run", "n", help: "Show what would happen, and change nothing")
}

extension Import.Summary {
  fileprivate func lines(isDryRun: Bool) -> [Line] {
    let numbers = result.created.compactMap(\.number).sorted()
    let range = Set(numbers.prefix(1) + numbers.suffix(1)).sorted().map(TaskNumber.label).joined(separator: " to ")
    let counts = [
      "\(result.created.count) created" + (range.isEmpty || isDryRun ? "" : " (\(range))"),
      result.updated > 0 ? "\(result.updated) updated" : nil,
      result.abandoned > 0 ? "\(result.abandoned) abandoned" : nil, "\(skippedCount) skipped",
      format == .transit ? nil : "\(unmapped.count) not fully mapped",
    ]
    let skipped =
      (result.skipped > 0 ? ["\(result.skipped) already here"] : [])
      + passedOver.sorted(by: <).map { $1.counting($0) }
    let facts: [(String, Line)] = [
      ("New projects", Line(joining: result.newProjects.map(\.line), separator: ", ")),
      ("Comments", Line(result.comments > 0 ? "\(result.comments) added" : "")),
      ("Renumbered", Line(result.renumbered > 0 ? "\(result.renumbered), whose numbers were taken" : "")),
      ("Skipped", Line(skipped.listed())),
    ]
    let rows = mappings.map { mapping in
      [
        (mapping.source.isEmpty ? Line("  no status", .dim) : Line("  " + mapping.source))
          + Line(mapping.isArchived ? ", archived" : "", .dim), "→ " + mapping.status.line,
        Line(mapping.count.counting("task"), .dim) + Line(mapping.isKnown ? "" : "  unknown status", Style(.yellow)),
      ]
    }
    return [
      Line("\(isDryRun ? "Would import" : "Imported") from \(format.rawValue): ", .bold)
        + Line(counts.compactMap(\.self).joined(separator: ", "))
    ]
      + Line.pairs(facts.filter { !$1.isEmpty }, width: nil).map { "  " + $0 }
      + (rows.isEmpty ? [] : [Line("Statuses", .bold)])
      + Table(columns: [.init(""), .init(""), .init("")], rows: rows).lines(fitting: nil, withHeader: false)
  }
}

extension JSON {
  fileprivate init(_ summary: Import.Summary, isDryRun: Bool) {
    let result = summary.result
    self = [
      "format": .string(summary.format.rawValue), "dryRun": .bool(isDryRun), "created": .number(result.created.count),
      "updated": .number(result.updated), "abandoned": .number(result.abandoned),
      "skipped": .number(summary.skippedCount),
      "unmapped": .number(summary.unmapped.count), "renumbered": .number(result.renumbered),
      "comments": .number(result.comments),
      "newProjects": JSON(result.newProjects.map(\.name)),
      "statuses": .array(
        summary.mappings.map {
          [
            "source": .string($0.source), "archived": .bool($0.isArchived), "status": .string($0.status.rawValue),
            "known": .bool($0.isKnown), "count": .number($0.count),
          ]
        }),
      "warnings": JSON(summary.warnings),
    ]
  }
}
