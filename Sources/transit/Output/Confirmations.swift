import Terminal
import TransitBoard
import TransitKit
import UnicodeText

extension TaskChange {
  /// One line that says what happened: `T-42 spec → in-progress  Fix login redirect`.
  var line: Line {
    let fields: [(String, Bool)] = [
      ("name", before.name != after.name), ("description", before.description != after.description),
      ("type", before.type != after.type), ("project", before.project != after.project),
      ("tags", before.tags != after.tags),
      ("due date", before.due != after.due), ("metadata", before.metadata != after.metadata),
    ]
    let changed = fields.filter(\.1).map(\.0)
    let parts = [
      before.status == after.status ? Line() : before.statusLine + " → " + after.statusLine,
      changed.isEmpty ? Line() : Line("\(changed.listed()) changed"),
    ]
    let what = Line(joining: parts, separator: ", ")
    return after.confirmation(what.isEmpty ? Line(isChange ? "updated" : "unchanged", .dim) : what)
  }
}

extension TransitTask {
  /// The task's number, what happened to it, and its name.
  func confirmation(_ what: Line) -> Line { numberLine + " " + what + "  " + Line(name) }

}

extension [TransitTask] {
  /// A line for each task that has just got its number, or one for all if they are many.
  var numberedLines: [Line] {
    guard count > 10, let first, let last else {
      return map { $0.confirmation(Line("numbered (was \($0.id.short))", .dim)) }
    }
    return [Line("\(count) tasks numbered, \(first.label) to \(last.label)")]
  }
}
