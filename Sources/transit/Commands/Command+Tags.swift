import Terminal
import TransitKit
import TransitOperations

extension Command {
  static let tags = Command(
    name: "tags", group: .planning, summary: "List the tags in use, with counts", options: Filter.conditions,
    examples: ["tags", "tags --milestone v2"],
    details: "Each tag is counted over all tasks, and over the open ones."
  ) { invocation, session in
    let tracker = try session.tracker("Reading tasks")
    let query = try Filter.query(from: invocation, session: session, includingClosed: true)
    let (uses, problems) = try tracker.reader.tags(of: query)
    session.console.warn(of: problems)
    let json = uses.map { use -> JSON in
      ["tag": .string(use.tag), "count": .number(use.count), "open": .number(use.openCount)]
    }
    try session.longResult(.array(json), from: tracker) {
      guard !uses.isEmpty else {
        session.console.note(Line("No task has a tag. `transit edit REF... --tag NAME` adds one.", .dim))
        return []
      }
      let rows = uses.map { [Line($0.tag, Style(.cyan)), Line("\($0.count)"), Line("\($0.openCount) open", .dim)] }
      return session.lines(of: Table(columns: [.init("Tag", .shrinks(to: 20)), .init("Tasks"), .init("")], rows: rows))
    }
  }
}
