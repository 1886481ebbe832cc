import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

extension Table {
  /// The versions that lost a merge, one to a row.
  init(conflicts: [Conflict], dates: RelativeDates) {
    let columns: [Table.Column] = [
      .init("Task"), .init("Name", .shrinks(to: 20)), .init("Overwritten", .shrinks(to: 20)),
      .init("Merged", .drops(rank: 0)), .init("Version"),
    ]
    let rows = conflicts.map { conflict in
      [
        conflict.task?.numberLine ?? Line(),
        Line(conflict.task?.name ?? conflict.path),
        Line(conflict.overwrittenFields.joined(separator: ", ")),
        Line(dates.text(conflict.time), .dim),
        Line(conflict.isSettled ? "\(conflict.id) settled" : conflict.id, .dim),
      ]
    }
    self.init(columns: columns, rows: rows)
  }
}

extension Conflict {
  /// The task, or the file if it holds none, and what happened to it.
  func confirmation(_ what: Line) -> Line { task?.confirmation(what) ?? Line(path + " ") + what }

  /// The file and the lost version in full, with the lines that only one has marked.
  func comparison(dates: RelativeDates) -> [Line] {
    var lines = [
      Line("- \(path) now", Style(.red, bold: true)),
      Line("+ the version overwritten \(dates.text(time))", Style(.green, bold: true)),
      Line(),
    ]
    let current = currentText.trimmed.lines
    var position = 0
    for hunk in LineHunk.all(from: current, to: lostText.trimmed.lines) {
      lines += current[position..<hunk.range.lowerBound].map { Line("  " + $0) }
      lines += current[hunk.range].map { Line("- " + $0, Style(.red)) }
      lines += hunk.lines.map { Line("+ " + $0, Style(.green)) }
      position = hunk.range.upperBound
    }
    lines += current[position...].map { Line("  " + $0) }
    return lines
  }
}
