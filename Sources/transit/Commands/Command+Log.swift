import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

extension Command {
  static let log = Command(
    name: "log", group: .tasks, summary: "Show how a task, or every task, has changed",
    operands: [Operand(.task, count: .optional)], options: [Filter.limit],
    examples: ["log T-42", "log --limit 20"],
    details: "The history comes from git, newest first, after any changes that are not committed yet."
  ) { invocation, session in
    let (tracker, limit) = (try session.tracker("Reading history"), try invocation.limit())
    let task = try invocation.operands.first.map(tracker.task)
    let steps =
      try task.map { Array(try tracker.history(of: $0).prefix(limit ?? .max)) } ?? tracker.history(limit: limit)
    try session.longResult(.array(steps.map(JSON.init)), from: tracker) {
      if steps.isEmpty { session.console.note(Line("No history yet.", .dim)) }
      let rows = steps.map { step in
        [
          Line(session.dates.exact(step.date), .dim),
          step.commit.map { Line(String($0.prefix(7)), Style(.yellow)) } ?? Line(),
          step.author.map { Line($0) } ?? Line("not committed", Style(.yellow)),
          task == nil ? step.after.numberLine + " " + step.line + Line("  " + step.after.name, .dim) : step.line,
        ]
      }
      let table = Table(
        columns: [.init(""), .init("", .drops(rank: 0)), .init("", .shrinks(to: 13)), .init("", .shrinks(to: 40))],
        rows: rows)
      let title = task.map { [($0.numberLine + "  " + $0.nameLine).truncated(to: session.width ?? .max)] } ?? []
      return (session.width == nil ? [] : title) + table.lines(fitting: session.width, withHeader: false)
    }
  }
}

extension JSON {
  fileprivate init(_ step: HistoryEntry) {
    func change(_ field: String, _ old: String?, _ new: String?) -> JSON {
      ["field": .string(field), "from": JSON(old), "to": JSON(new)]
    }
    let (old, new) = (step.before?.status?.rawValue, step.after.status?.rawValue)
    let fields = (step.before.map(step.after.changes(from:)) ?? []).map {
      change($0.subject.rawValue + ($0.key.map { "." + $0 } ?? ""), $0.old, $0.new)
    }
    self = [
      "date": JSON(step.date), "author": JSON(step.author), "commit": JSON(step.commit),
      "taskId": .string(step.after.id.description),
      "displayId": JSON(step.after.number), "name": .string(step.after.name),
      "event": step.isDeletion ? "deleted" : step.before == nil ? "added" : "changed",
      "changes": .array((old == new ? [] : [change("status", old, new)]) + fields),
    ]
  }
}
