import Terminal
import TransitExchange
import TransitKit
import TransitPresentation
import UnicodeText

/// What an import did, or would do.
struct ImportPage {
  let summary: Import.Summary
  let isDryRun: Bool

  var lines: [Line] { [headline] + facts + columns + statuses }

  private var result: ImportResult { summary.result }

  private var leftColumns: [String] { summary.columns.filter { $0.field == nil }.map(\.source) }

  private var headline: Line {
    var counts = [createdCount]
    if result.updated > 0 { counts.append("\(result.updated) updated") }
    if result.abandoned > 0 { counts.append("\(result.abandoned) abandoned") }
    counts.append("\(summary.skippedCount) skipped")
    // No task is fully mapped while columns are left over.
    if summary.format != .transit, !summary.unmapped.isEmpty || leftColumns.isEmpty {
      counts.append("\(summary.unmapped.count) not fully mapped")
    }
    if !leftColumns.isEmpty { counts.append("\(leftColumns.count.counting("column")) left in the metadata") }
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
    if let links { facts.append(("Links", Line(links))) }
    if result.renumbered > 0 { facts.append(("Renumbered", Line("\(result.renumbered), whose numbers were taken"))) }
    if !skipped.isEmpty { facts.append(("Skipped", Line(skipped.listed()))) }
    return Line.pairs(facts, width: nil).map { "  " + $0 }
  }

  private var links: String? {
    let counts = [(summary.parentCount, "parent"), (summary.blockerCount, "blocker")].filter { $0.0 > 0 }
    guard !counts.isEmpty else { return nil }
    let text = counts.map { count, noun in count.counting(noun) }.listed()
    return result.linked == 0 ? text : "\(text), also on \(result.linked.counting("task")) from before"
  }

  /// What each of a spreadsheet's columns became.
  private var columns: [Line] {
    guard !summary.columns.isEmpty else { return [] }
    let rows = summary.columns.compactMap { column in
      column.field.map { [Line("  " + column.source), Line("→ " + $0)] }
    }
    var lines =
      [Line("Columns", .bold)]
      + Table(columns: [.init(""), .init("")], rows: rows).lines(fitting: nil, withHeader: false)
    if !leftColumns.isEmpty {
      lines.append(Line("  Left in the metadata: ", .dim) + Line(leftColumns.joined(separator: ", ")))
    }
    return lines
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
