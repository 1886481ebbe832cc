import Terminal
import TransitKit
import UnicodeText

// What the commands and the board say when a task has been added or changed.

extension TaskChange {
  /// One line that says what happened: `T-42 spec → in-progress  Fix login redirect`.
  package var line: Line {
    let differences = after.differences(from: before)
    guard differences.isEmpty else { return after.confirmation(differences) }
    return after.confirmation(Line(isChange ? "updated" : "unchanged", .dim))
  }
}

extension TransitTask {
  /// The task's number, what happened to it, and its name.
  package func confirmation(_ what: Line) -> Line { numberLine + " " + what + "  " + Line(name) }

  /// `spec → in-progress`. It is empty if the status is the same.
  package func statusChange(from before: TransitTask) -> Line {
    before.status == status ? Line() : before.statusLine + " → " + statusLine
  }

  /// `spec → in-progress, tags changed`. It is empty if no field differs.
  fileprivate func differences(from before: TransitTask) -> Line {
    var fieldNames: [String] = []
    let changes = changes(from: before)
    for change in changes where change.subject != .approval {
      let name = change.subject.noun
      if !fieldNames.contains(name) { fieldNames.append(name) }
    }
    var parts = [statusChange(from: before)]
    if changes.contains(where: { $0.subject == .approval }) { parts.append(Line("approved", Style(.green))) }
    if !fieldNames.isEmpty { parts.append(Line("\(fieldNames.listed()) changed")) }
    return Line(joining: parts, separator: ", ")
  }
}

extension [TransitTask] {
  /// A line for each task that has just got its number, or one for all if they are many.
  package var numberedLines: [Line] {
    let mostListed = 10
    if count > mostListed, let first, let last {
      return [Line("\(count) tasks numbered, \(first.label) to \(last.label)")]
    }
    return map { $0.confirmation(Line("numbered (was \($0.id.short))", .dim)) }
  }
}

extension AddedTask {
  package var line: Line { task.confirmation(task.typeLine + Line(" added to \(task.project?.name ?? "")")) }

  /// Why the task has no number yet. It is nil if the task has one, or if the user has been told before.
  package var warning: String? {
    guard let whyProvisional, !isRefusedAgain else { return nil }
    return "The task is provisional, and gets its number at a later add, commit, push or sync. \(whyProvisional)"
  }
}
