import Terminal
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

extension Command {
  static let show = Command(
    name: "show", group: .tasks, summary: "Show a task, with the commits that mention it", operands: [.task],
    examples: ["show T-42", "show 42 --json"]
  ) { invocation, session in
    let tracker = try session.tracker("Reading history")
    let detail = try tracker.detail(of: invocation.operands[0])
    session.console.warn(of: detail.task.problems)
    if let error = detail.task.checklistError { session.console.warn("\(error.cause) \(error.fix)") }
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
    let title = Line(task.name, .bold).hanging(
      after: Line(joining: [task.numberLine, task.flagLine]) + "  ", width: width)
    let description = MarkdownLine.all(in: task.description, width: width).map(\.line)
    let blocks = [title, fields, description, metadata, comments, commits]
    return Array(blocks.filter { !$0.isEmpty }.joined(separator: [Line()]))
  }

  private var fields: [Line] {
    let items = task.checklist
    return Line.pairs(
      [
        (
          "Status",
          task.statusLine + (detail.abandonedFrom.map { " from " + $0.line } ?? Line())
            + Line(task.lastStatusChangeDate.map { "  changed \(dates.text($0))" } ?? "", .dim)
        ),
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
      ].filter { !$1.isEmpty }, width: width)
  }

  private var metadata: [Line] {
    section("Metadata", Line.pairs(task.metadata.sorted(by: <).map { ($0, Line($1)) }, width: indentedWidth))
  }

  private var comments: [Line] {
    section("Comments", detail.comments.flatMap { $0.lines(width: indentedWidth, dates: dates) })
  }

  private var commits: [Line] {
    let rows = detail.commits.map {
      [
        Line(String($0.hash.prefix(7)), Style(.yellow)), Line($0.subject),
        Line("\($0.author), \(dates.text($0.date))", .dim),
      ]
    }
    let table = Table(columns: [.init(""), .init("", .shrinks(to: 30)), .init("", .drops(rank: 0))], rows: rows)
    return section("Commits", table.lines(fitting: indentedWidth, withHeader: false))
  }

  private func section(_ title: String, _ body: [Line]) -> [Line] {
    body.isEmpty ? [] : [Line(title, .bold)] + body.map { "  " + $0 }
  }

  private func moment(_ time: Timestamp?) -> Line {
    time.map { Line(dates.exact($0)) + Line("  " + dates.text($0), .dim) } ?? Line()
  }

  private var indentedWidth: Int? { width.map { $0 - 2 } }
}
