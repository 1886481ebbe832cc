import Terminal
import TransitKit
import TransitOperations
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
    let conflicts = try tracker.conflicts.all().filter { !$0.isSettled || invocation.has(settledToo) }
    try session.longResult(.array(conflicts.map(JSON.init)), from: tracker) {
      guard !conflicts.isEmpty else {
        session.console.note(Line("No overwritten versions.", .dim))
        return []
      }
      return session.lines(of: Table(conflicts: conflicts, dates: session.dates))
    }
  }

  static let conflictsShow = Command(
    name: "conflicts show", group: .git, summary: "Compare a lost version with the file", operands: [.task],
    examples: ["conflicts show T-42"]
  ) { invocation, session in
    let tracker = try session.tracker()
    let conflict = try tracker.conflicts.find(invocation.operands[0])
    let texts: JSON = ["lost": .string(conflict.lostText), "current": .string(conflict.currentText)]
    try session.longResult(JSON(conflict).adding(texts), from: tracker) { conflict.comparison(dates: session.dates) }
  }

  static let conflictsRestore = Command(
    name: "conflicts restore", group: .git, summary: "Bring a lost version back whole", operands: [.task],
    examples: ["conflicts restore T-42"]
  ) { invocation, session in
    let conflict = try session.tracker().conflicts.restore(invocation.operands[0])
    try session.result(JSON(conflict)) { [conflict.confirmation("restored to the overwritten version")] }
  }

  static let conflictsCombine = Command(
    name: "conflicts combine", group: .git, summary: "Merge a lost version in, field by field", operands: [.task],
    examples: ["conflicts combine T-42"],
    details:
      "Where both versions changed the same field or line, the file stays as it is. If that is all that was lost, this "
      + "fails, and `conflicts restore` brings it back."
  ) { invocation, session in
    let combination = try session.tracker().conflicts.combine(invocation.operands[0])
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
}
