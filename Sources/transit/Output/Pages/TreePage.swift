import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// A plan as an outline: each task with its blockers, and then its children.
struct TreePage {
  let tree: PlanTree
  let dates: RelativeDates

  private static let narrowestName = 16

  /// - Parameter width: Nil cuts nothing.
  func lines(width: Int?) -> [Line] {
    var lines: [Line] = []
    for row in tree.rows {
      if row.role == .root, !lines.isEmpty { lines.append(Line()) }
      lines.append(line(of: row, width: width))
    }
    if !lines.isEmpty, tree.unlinkedCount > 0 {
      lines += [Line(), Line("Not shown: \(tree.unlinkedCount.counting("open task")) without links.", .dim)]
    }
    return lines
  }

  private func line(of row: PlanTree.Row, width: Int?) -> Line {
    let branch = Self.branch(of: row)
    switch row.subject {
    case .broken(let link):
      return branch + link.brokenLine
    case .task(let task):
      let start = branch + task.numberLine + " "
      var name = task.flaggedNameLine.restyled { $0.isBold = row.role == .root }
      if task.status == .done || row.role == .blocker { name = name.restyled { $0.isDim = true } }
      let end = "  " + Line(joining: facts(of: task, in: row), separator: "  ")
      guard let width else { return start + name + end }
      // The name gives way first, since the statuses are what the tree is for.
      let room = max(Self.narrowestName, width - start.width - end.width)
      return (start + name.truncated(to: room) + end).truncated(to: width)
    }
  }

  private func facts(of task: TransitTask, in row: PlanTree.Row) -> [Line] {
    var facts = [task.status == .done ? Line("✓ done", Style(.green)) : task.statusLine]
    if row.role == .root { facts.append(task.parentLine) }
    if row.role != .blocker || !row.continuesElsewhere { facts.append(task.planLine) }
    if task.relations.isInCycle { facts.append(Line("in a cycle", Style(.red, bold: true))) }
    if task.isOpen, row.role != .blocker { facts += [task.priorityLine, task.assigneeLine, task.dueLine(dates)] }
    if row.continuesElsewhere { facts.append(Line("…", .dim)) }
    return facts
  }

  private static func branch(of row: PlanTree.Row) -> Line {
    guard let hasLaterSibling = row.levelsContinue.last else { return Line() }
    let guides = row.levelsContinue.dropLast().map { $0 ? "│  " : "   " }.joined()
    let fork = hasLaterSibling ? "├" : "└"
    return Line(guides + fork + (row.role == .blocker ? "╌ waits for " : "─ "), .dim)
  }
}
