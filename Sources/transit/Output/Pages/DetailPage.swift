import Terminal
import TransitKit
import TransitPresentation

/// A task laid out for reading.
struct DetailPage {
  let detail: TaskDetail
  /// The hashes of the commits to leave out.
  let hiddenCommits: Set<String>
  let dates: RelativeDates
  /// The width to fit. Nil cuts and wraps nothing.
  let width: Int?

  var lines: [Line] {
    Line.stacking([title, fields, notices, elsewhere, description] + plan + [metadata, comments, commits])
  }

  private var task: TransitTask { detail.task }

  private var indentedWidth: Int? { width.map { $0 - 2 } }

  private var title: [Line] {
    let label = Line(joining: [task.numberLine, task.flagLine]) + "  "
    return Line(task.name, .bold).hanging(after: label, width: width)
  }

  private var fields: [Line] {
    var fields: [(label: String, value: Line)] = [
      ("Status", status), ("Version", task.versionLine), ("Claim", task.claimLine(dates)),
    ]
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

  private var elsewhere: [Line] {
    let versions = task.elsewhereLines(dates, width: indentedWidth)
    guard !versions.isEmpty else { return [] }
    var advice = "`transit take \(task.label)` copies the latest here"
    advice += task.presence == .here ? ", and `--all-branches` shows it." : "."
    return section("Later elsewhere", versions + Line(advice, .dim).hanging(after: Line(), width: indentedWidth))
  }

  private var plan: [[Line]] { detail.related.sections(of: task, width: indentedWidth).map(section) }

  private var metadata: [Line] { section("Metadata", task.metadataLines(width: indentedWidth)) }

  private var comments: [Line] {
    let lines = detail.allComments.flatMap { comment, place in
      let heading = Line(joining: [comment.heading(dates: dates), Self.line(of: place)], separator: "  ")
      return [heading] + comment.body(width: indentedWidth)
    }
    return section("Comments", lines)
  }

  private static func line(of place: OtherVersion.Place?) -> Line { place.map { .branch($0.name) } ?? Line() }

  private var commits: [Line] {
    let all = detail.commitsElsewhere.map { ($0.value, Optional($0.place)) } + detail.commits.map { ($0, nil) }
    let rows = all.filter { !hiddenCommits.contains($0.0.hash) }.map { commit, place in
      let signature = Line("\(commit.author), \(dates.text(commit.date))", .dim)
      return [Line.commit(commit.hash), Line(commit.subject), Self.line(of: place), signature]
    }
    let columns: [Table.Column] = [
      .init(""), .init("", .shrinks(to: 30)), .init("", .shrinks(to: 16)), .init("", .drops(rank: 0)),
    ]
    let table = Table(columns: columns, rows: rows)
    return section("Commits", table.lines(fitting: indentedWidth, withHeader: false))
  }

  /// The body indented under its title, or nothing if it is empty.
  private func section(_ title: String, _ body: [Line]) -> [Line] {
    guard !body.isEmpty else { return [] }
    return [Line(title, .bold)] + body.map { "  " + $0 }
  }
}
