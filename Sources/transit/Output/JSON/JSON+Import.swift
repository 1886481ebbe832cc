import TransitExchange
import TransitKit
import TransitOperations

/// What `import` prints under `--json`.
extension JSON {
  init(_ summary: Import.Summary, isDryRun: Bool) {
    let result = summary.result
    let statuses = summary.mappings.map { mapping -> JSON in
      [
        "source": .string(mapping.source),
        "archived": .bool(mapping.isArchived),
        "status": .string(mapping.status.rawValue),
        "known": .bool(mapping.isKnown),
        "count": .number(mapping.count),
      ]
    }
    self = [
      "format": .string(summary.format.rawValue),
      "dryRun": .bool(isDryRun),
      "created": .number(result.created.count),
      "updated": .number(result.updated),
      "abandoned": .number(result.abandoned),
      "skipped": .number(summary.skippedCount),
      "unmapped": .number(summary.unmapped.count),
      "renumbered": .number(result.renumbered),
      "comments": .number(result.comments),
      "newProjects": JSON(result.newProjects.map(\.name)),
      "parents": .number(summary.parentCount),
      "blockers": .number(summary.blockerCount),
      "linked": .number(result.linked),
      "columns": .array(summary.columns.map { ["source": .string($0.source), "field": JSON($0.field)] }),
      "statuses": .array(statuses),
      "warnings": JSON(summary.warnings),
    ]
  }
}
