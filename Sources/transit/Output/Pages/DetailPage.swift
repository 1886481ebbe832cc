import Terminal
import TransitKit
import TransitPresentation

/// A task laid out for reading.
struct DetailPage {
  let detail: TaskDetail
  let dates: RelativeDates
  /// The width to fit. Nil cuts and wraps nothing.
  let width: Int?

  var lines: [Line] { Line.stacking([title, fields, notices, description] + plan + [metadata, comments, commits]) }

  private var task: TransitTask { detail.task }

  private var indentedWidth: Int? { width.map { $0 - 2 } }

  private var title: [Line] {
    let label = Line(joining: [task.numberLine, task.flagLine]) + "  "
    return Line(task.name, .bold).hanging(after: label, width: width)
  }

  private var fields: [Line] {
    var fields: [(label: String, value: Line)] = [("Status", status)]
    // Maps and links have sections of their own.
    for field in Field.all where field.kind != .map && !field.holdsLinks {
      fields.append((field.label, task.line(of: field, dates: dates)))
    }
    fields += [
      ("Checklist", checklist),
      ("Created", moment(task.creationDate)),
      ("Completed", moment(task.completionDate)),
      ("Modified", moment(task.modificationDate)),
      ("ID", Line(task.id.description)),
      ("File", Line(task.path)),
    ]
    return Line.pairs(fields.filter { !$0.value.isEmpty }, width: width)
  }

  private var status: Line {
    var line = task.statusLine
    if let earlier = detail.abandonedFrom { line = line + " from " + earlier.line }
    line = Line(joining: [line, task.approvedLine, task.blockedLine], separator: "  ")
    if let change = task.lastStatusChangeDate { line = line + Line("  changed \(dates.text(change))", .dim) }
    return line
  }

  private var checklist: Line {
    let checklist = detail.checklist
    return checklist.items.isEmpty ? Line() : Line("\(checklist.checkedCount) of \(checklist.items.count) done")
  }

  private func moment(_ time: Timestamp?) -> Line {
    guard let time else { return Line() }
    return Line(dates.exact(time)) + Line("  " + dates.text(time), .dim)
  }

  private var description: [Line] { MarkdownLine.all(in: task.description, width: width).map(\.line) }

  private var notices: [Line] { task.noticeLines(width: width) }

  private var plan: [[Line]] { detail.related.sections(of: task, width: indentedWidth).map(section) }

  private var metadata: [Line] { section("Metadata", task.metadataLines(width: indentedWidth)) }

  private var comments: [Line] {
    section("Comments", detail.comments.flatMap { [$0.heading(dates: dates)] + $0.body(width: indentedWidth) })
  }

  private var commits: [Line] {
    let rows = detail.commits.map { commit in
      [Line.commit(commit.hash), Line(commit.subject), Line("\(commit.author), \(dates.text(commit.date))", .dim)]
    }
    let table = Table(columns: [.init(""), .init("", .shrinks(to: 30)), .init("", .drops(rank: 0))], rows: rows)
    return section("Commits", table.lines(fitting: indentedWidth, withHeader: false))
  }

  /// The body indented under its title, or nothing if it is empty.
  private func section(_ title: String, _ body: [Line]) -> [Line] {
    guard !body.isEmpty else { return [] }
    return [Line(title, .bold)] + body.map { "  " + $0 }
  }
}
