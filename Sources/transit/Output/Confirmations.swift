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

  var numberedLine: Line { confirmation(Line("numbered (was \(id.short))", .dim)) }
}
