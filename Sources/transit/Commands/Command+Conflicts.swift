import Terminal
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

extension Command {
  static let conflictsList = Command(
    name: "conflicts list", group: .git, summary: "List the versions that lost a merge", options: [settledToo],
    isDefault: true,
    examples: ["conflicts"],
    details:
      "The clone that made a merge keeps its losers for 90 days. In the commands that follow, REF is a task, meaning its "
      + "latest loser, or the id of a version in this list."
  ) { invocation, session in
    let tracker = try session.tracker()
    let conflicts = try tracker.conflicts().filter { !$0.isSettled || invocation.has(settledToo) }
    try session.longResult(.array(conflicts.map(JSON.init)), from: tracker) {
      guard !conflicts.isEmpty else {
        session.console.note(Line("No overwritten versions.", .dim))
        return []
      }
      let rows = conflicts.map { conflict in
        [
          conflict.task?.numberLine ?? Line(), Line(conflict.task?.name ?? conflict.path),
          Line(conflict.overwrittenFields.joined(separator: ", ")),
          Line(session.dates.text(conflict.time), .dim),
          Line(conflict.id + (conflict.isSettled ? " settled" : ""), .dim),
        ]
      }
      let columns: [Table.Column] = [
        .init("Task"), .init("Name", .shrinks(to: 20)), .init("Overwritten", .shrinks(to: 20)),
        .init("Merged", .drops(rank: 0)), .init("Version"),
      ]
      return Table(columns: columns, rows: rows).lines(fitting: session.width, withHeader: session.width != nil)
    }
  }

  static let conflictsShow = Command(
    name: "conflicts show", group: .git, summary: "Compare a lost version with the file", operands: [.task],
    examples: ["conflicts show T-42"]
  ) { invocation, session in
    let tracker = try session.tracker()
    let conflict = try tracker.conflict(invocation.operands[0])
    try session.longResult(
      JSON(conflict).adding(["lost": .string(conflict.lostText), "current": .string(conflict.currentText)]),
      from: tracker
    ) {
      [
        Line("- \(conflict.path) now", Style(.red, bold: true)),
        Line("+ the version overwritten \(session.dates.text(conflict.time))", Style(.green, bold: true)), Line(),
      ]
        + comparison(of: conflict.currentText, with: conflict.lostText)
    }
  }

  static let conflictsRestore = Command(
    name: "conflicts restore", group: .git, summary: "Bring a lost version back whole", operands: [.task],
    examples: ["conflicts restore T-42"]
  ) { invocation, session in
    let conflict = try session.tracker().restoreConflict(invocation.operands[0])
    try session.result(JSON(conflict)) { [conflict.confirmation("restored to the overwritten version")] }
  }

  static let conflictsCombine = Command(
    name: "conflicts combine", group: .git, summary: "Merge a lost version in, field by field", operands: [.task],
    examples: ["conflicts combine T-42"],
    details:
      "Where both versions changed the same field or line, the file stays as it is. If that is all that was lost, this "
      + "fails, and `conflicts restore` brings it back."
  ) { invocation, session in
    let combination = try session.tracker().combineConflict(invocation.operands[0])
    let conflict = combination.conflict
    let text = combination.failure == nil ? [conflict.confirmation("combined with the overwritten version")] : []
    try session.result(
      JSON(conflict).adding(["kept": JSON(combination.kept)]), text: text, failure: combination.failure)
    if !combination.kept.isEmpty {
      session.console.warn(
        "Both versions changed \(combination.kept.listed()), where the later one stays. "
          + "`transit conflicts restore \(conflict.id)` brings the other back whole.")
    }
  }

  private static let settledToo = Option("all", "a", help: "Include versions that you have restored or combined")

  /// Both texts in full, with the lines that only one has marked.
  private static func comparison(of old: String, with new: String) -> [Line] {
    let (left, right) = (old.trimmed.lines, new.trimmed.lines)
    var (lines, position) = ([Line](), 0)
    for hunk in LineHunk.all(from: left, to: right) {
      lines += left[position..<hunk.range.lowerBound].map { Line("  " + $0) }
      lines += left[hunk.range].map { Line("- " + $0, Style(.red)) } + hunk.lines.map { Line("+ " + $0, Style(.green)) }
      position = hunk.range.upperBound
    }
    return lines + left[position...].map { Line("  " + $0) }
  }
}

extension Conflict {
  fileprivate func confirmation(_ what: Line) -> Line { task?.confirmation(what) ?? Line(path + " ") + what }
}

extension JSON {
  fileprivate init(_ conflict: Conflict) {
    self = [
      "version": .string(conflict.id), "taskId": JSON(conflict.task?.id.description),
      "displayId": JSON(conflict.task?.number),
      "name": JSON(conflict.task?.name), "path": .string(conflict.path),
      "fields": .array(conflict.overwrittenFields.map(JSON.string)),
      "date": JSON(conflict.time), "settled": .bool(conflict.isSettled),
    ]
  }
}
