import Terminal
import TransitAPI
import TransitBoard
import TransitKit
import UnicodeText

extension Command {
  static let show = Command(
    name: "show", group: .tasks, summary: "Show a task, with the commits that mention it", operands: [.task],
    examples: ["show T-42", "show 42 --json"]
  ) { invocation, session in
    let tracker = try session.tracker("Reading history")
    let detail = try tracker.detail(of: invocation.operands[0])
    session.console.warn(of: detail.task.problems)
    try session.longResult(JSON(detail), from: tracker) {
      DetailPage(detail: detail, dates: session.dates, width: session.width).lines
    }
  }
}

/// A task laid out for reading.
private struct DetailPage {
  let detail: TaskDetail
  let dates: RelativeDates
  let width: Int?

  private var task: TransitTask { detail.task }

  var lines: [Line] {
    let title = fitted(Line(joining: [task.numberLine, task.flagLine, Line(task.name, .bold)], separator: "  "))
    let blocks = [title, fields, paragraphs(task.description), metadata, comments, commits]
    return Array(blocks.filter { !$0.isEmpty }.joined(separator: [Line()]))
  }

  private var fields: [Line] {
    let items = task.checklist
    return pairs(
      [
        ("Status", task.statusLine + Line(task.lastStatusChangeDate.map { "  changed \(dates.text($0))" } ?? "", .dim)),
        ("Type", task.typeLine),
        ("Project", task.project?.line ?? Line()),
        ("Tags", task.tagsLine),
        ("Due", task.due.map { Line("\($0)  ") + task.dueLine(dates, labelled: false) } ?? Line()),
        ("Checklist", items.isEmpty ? Line() : Line("\(items.count(where: \.isChecked)) of \(items.count) done")),
        ("Created", moment(task.creationDate)),
        ("Completed", moment(task.completionDate)),
        ("Modified", moment(task.modificationDate)),
        ("ID", Line(task.id.description)),
        ("File", Line(task.path)),
      ].filter { !$1.isEmpty })
  }

  private var metadata: [Line] {
    section("Metadata", pairs(task.metadata.sorted(by: <).map { ($0, Line($1)) }, indent: 2))
  }

  private var comments: [Line] {
    section(
      "Comments",
      detail.comments.flatMap { comment in
        let author = Line(comment.author ?? "Unknown", .bold) + Line(comment.isFromAgent ? " (agent)" : "")
        return ["  " + author + Line(comment.date.map { "  " + dates.text($0) } ?? "", .dim)]
          + paragraphs(comment.text, indent: 4)
      })
  }

  private var commits: [Line] {
    let rows = detail.commits.map {
      [
        Line(String($0.hash.prefix(7)), Style(.yellow)), Line($0.subject),
        Line("\($0.author), \(dates.text($0.date))", .dim),
      ]
    }
    let table = Table(columns: [.init(""), .init("", .shrinks(to: 30)), .init("", .drops(rank: 0))], rows: rows)
    return section("Commits", table.lines(fitting: width.map { $0 - 2 }, withHeader: false).map { "  " + $0 })
  }

  private func section(_ title: String, _ body: [Line]) -> [Line] { body.isEmpty ? [] : [Line(title, .bold)] + body }

  private func moment(_ time: Timestamp?) -> Line {
    time.map { Line(dates.exact($0)) + Line("  " + dates.text($0), .dim) } ?? Line()
  }

  private func pairs(_ pairs: [(String, Line)], indent: Int = 0) -> [Line] {
    let column = min(30, pairs.map(\.0.displayWidth).max() ?? 0)
    return pairs.flatMap { key, value in
      fitted(value, after: .spaces(indent) + Line(key, .dim).padded(to: column) + "  ")
    }
  }

  private func paragraphs(_ text: String, indent: Int = 0) -> [Line] {
    let lines = text.lines.drop(while: \.isBlank).reversed().drop(while: \.isBlank).reversed()
    return lines.flatMap { fitted(Line(String($0.replacing("\t", with: "    "))), after: .spaces(indent)) }
  }

  /// The text after `label`, wrapped under itself on a terminal.
  private func fitted(_ text: Line, after label: Line = Line()) -> [Line] {
    let lines = width.map { text.wrapped(to: max(10, $0 - label.width)) } ?? [text]
    return lines.enumerated().map { ($0 == 0 ? label : .spaces(label.width)) + $1 }
  }
}
