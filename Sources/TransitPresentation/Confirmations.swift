import Terminal
import TransitKit
import UnicodeText

// What the commands and the board say when something has been done.

extension TaskChange {
  /// One line that says what happened: `T-42 spec → in-progress  Fix login redirect`.
  package var line: Line {
    let what = after.changes(since: before)
    return after.confirmation(what.isEmpty ? Line(isChange ? "updated" : "unchanged", .dim) : what)
  }
}

extension TransitTask {
  /// The task's number, what happened to it, and its name.
  package func confirmation(_ what: Line) -> Line { numberLine + " " + what + "  " + Line(name) }

  /// `spec → in-progress, tags changed`. Empty if no field differs.
  func changes(since before: TransitTask) -> Line {
    var seen: Set<FieldChange.Subject> = []
    let changed = changes(from: before).map(\.subject).filter { seen.insert($0).inserted }.map {
      $0 == .due ? "due date" : $0.rawValue
    }
    let parts = [
      before.status == status ? Line() : before.statusLine + " → " + statusLine,
      changed.isEmpty ? Line() : Line("\(changed.listed()) changed"),
    ]
    return Line(joining: parts, separator: ", ")
  }
}

extension [TransitTask] {
  /// A line for each task that has just got its number, or one for all if they are many.
  package var numberedLines: [Line] {
    guard count > 10, let first, let last else {
      return map { $0.confirmation(Line("numbered (was \($0.id.short))", .dim)) }
    }
    return [Line("\(count) tasks numbered, \(first.label) to \(last.label)")]
  }
}

extension AddedTask {
  package var line: Line { task.confirmation(task.typeLine + Line(" added to \(task.project?.name ?? "")")) }

  package var warning: String? {
    guard let whyProvisional, !isRefusedAgain else { return nil }
    return "The task is provisional, and gets its number at a later add, commit, push or sync. \(whyProvisional)"
  }
}

extension HistoryEntry {
  /// What happened in this step, with the values: `idea → spec, type bug → chore`.
  package var line: Line {
    guard let before, !isDeletion else {
      return isDeletion ? Line("file deleted", Style(.red)) : "added as " + after.statusLine
    }
    let status = before.status == after.status ? Line() : before.statusLine + " → " + after.statusLine
    let fields = after.changes(from: before).map { change -> Line in
      guard change.subject != .description else { return "description changed" }
      let values = [change.old, change.new].map { $0.map { Line($0).truncated(to: 60) } ?? Line("none", .dim) }
      return Line("\(change.key ?? change.subject.rawValue) ") + values[0] + " → " + values[1]
    }
    return Line(joining: [status] + fields, separator: ", ")
  }
}

extension Undone {
  package var lines: [Line] {
    guard files.count <= 10 else {
      let counts = Dictionary(grouping: files, by: \.effect.rawValue).map { "\($1.count.counting("file")) \($0)" }
      return [Line("Undone: ", .dim) + Line("\(summary): \(counts.sorted().listed())")]
    }
    return files.map { file in
      let what: Line =
        switch (file.effect, file.task) {
        case (.deleted, let task?): task.before.confirmation("deleted")
        case (.reverted, let task?), (.abandoned, let task?): task.line
        case (.unchanged, _):
          Line(
            file.path + (file.task == nil ? " is committed or already as before, and stays" : " was already as before"))
        case (let effect, nil): Line("\(file.path) \(effect.rawValue)")
        }
      return Line(file.effect == .unchanged ? "Nothing to take back: " : "Undone: ", .dim) + what
    }
  }
}

extension Project {
  /// The project, what happened to it, and its colour and description, so that defaults are seen.
  package func confirmation(_ what: String) -> Line {
    "Project " + line + " \(what)  " + Line("\(color), \(description.trimmed.quoted)", .dim)
  }
}

extension SyncReport {
  /// A line for each task that was changed, then the summary.
  package var lines: [Line] {
    numbered.numberedLines + renumbered.map { $0.after.confirmation(Line("renumbered (was \($0.before.label))")) }
      + closed.map(\.line) + overwritten.map { Line($0.notice) } + [Line(summary)]
  }

  private var summary: String {
    if let whySkipped { return whySkipped }
    let numbers = "\(numbered.count + renumbered.count) numbered"
    guard let upstream else {
      let nothing = failure == nil ? "Nothing to commit" : "Nothing was committed"
      return "\(committed == 0 ? nothing : "Committed \(committed.counting("file"))"), \(numbers)"
    }
    let state = failure == nil ? "In sync with \(destination ?? upstream)" : "So far"
    return "\(state): \(received) received, \(sent) sent, \(numbers), \(overwritten.count) overwritten"
  }
}
