import Terminal
import TransitKit
import TransitPresentation

/// A history as a table, with a row for each step.
struct LogPage {
  let steps: [HistoryEntry]
  /// The task whose history it is. It is nil for the history of all tasks.
  let task: TransitTask?
  let dates: RelativeDates

  /// - Parameter width: Nil, for a pipe, cuts nothing and leaves out the title.
  func lines(width: Int?) -> [Line] {
    let columns: [Table.Column] = [
      .init(""), .init("", .drops(rank: 0)), .init("", .shrinks(to: 13)), .init("", .shrinks(to: 40)),
    ]
    let table = Table(columns: columns, rows: steps.map(cells)).lines(fitting: width, withHeader: false)
    guard let task, let width else { return table }
    let title = task.numberLine + "  " + task.nameLine
    return [title.truncated(to: width)] + table
  }

  private func cells(of step: HistoryEntry) -> [Line] {
    let date = Line(dates.exact(step.date), .dim)
    let commit = Line.commit(step.commit ?? "")
    var author = Line("not committed", Style(.yellow))
    if let name = step.author { author = Line(name) }
    var change = step.line
    if task == nil { change = step.after.numberLine + " " + change + Line("  " + step.after.name, .dim) }
    return [date, commit, author, change]
  }
}
