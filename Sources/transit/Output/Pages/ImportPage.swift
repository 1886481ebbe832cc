import Terminal
import TransitExchange
import TransitKit
import TransitPresentation
import UnicodeText

/// What an import did, or would do.
struct ImportPage {
  let summary: Import.Summary
  let isDryRun: Bool

  var lines: [Line] { [headline] + facts + statuses }

  private var result: ImportResult { summary.result }

  private var headline: Line {
    var counts = [createdCount]
    if result.updated > 0 { counts.append("\(result.updated) updated") }
    if result.abandoned > 0 { counts.append("\(result.abandoned) abandoned") }
    counts.append("\(summary.skippedCount) skipped")
    if summary.format != .transit { counts.append("\(summary.unmapped.count) not fully mapped") }
    let verb = isDryRun ? "Would import" : "Imported"
    return Line("\(verb) from \(summary.format.rawValue): ", .bold) + Line(counts.joined(separator: ", "))
  }

  /// `3 created (T-4 to T-6)`.
  private var createdCount: String {
    let count = "\(result.created.count) created"
    let numbers = result.created.compactMap(\.number)
    guard !isDryRun, let lowest = numbers.min(), let highest = numbers.max() else { return count }
    if lowest == highest { return "\(count) (\(TaskNumber.label(lowest)))" }
    return "\(count) (\(TaskNumber.label(lowest)) to \(TaskNumber.label(highest)))"
  }

  private var facts: [Line] {
    var skipped: [String] = []
    if result.skipped > 0 { skipped.append("\(result.skipped) already here") }
    skipped += summary.passedOver.sorted(by: <).map { kind, count in count.counting(kind) }

    var facts: [(label: String, value: Line)] = []
    if !result.newProjects.isEmpty {
      facts.append(("New projects", Line(joining: result.newProjects.map(\.line), separator: ", ")))
    }
    if result.comments > 0 { facts.append(("Comments", Line("\(result.comments) added"))) }
    if result.renumbered > 0 { facts.append(("Renumbered", Line("\(result.renumbered), whose numbers were taken"))) }
    if !skipped.isEmpty { facts.append(("Skipped", Line(skipped.listed()))) }
    return Line.pairs(facts, width: nil).map { "  " + $0 }
  }

  /// What each of the source's statuses became.
  private var statuses: [Line] {
    guard !summary.mappings.isEmpty else { return [] }
    let rows = summary.mappings.map { mapping in
      var source = mapping.source.isEmpty ? Line("  no status", .dim) : Line("  " + mapping.source)
      if mapping.isArchived { source = source + Line(", archived", .dim) }
      var count = Line(mapping.count.counting("task"), .dim)
      if !mapping.isKnown { count = count + Line("  unknown status", Style(.yellow)) }
      return [source, "→ " + mapping.status.line, count]
    }
    let table = Table(columns: [.init(""), .init(""), .init("")], rows: rows)
    return [Line("Statuses", .bold)] + table.lines(fitting: nil, withHeader: false)
  }
}
