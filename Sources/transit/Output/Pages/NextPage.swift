import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// The tasks to start, each with the reasons for its place.
struct NextPage {
  let next: NextTasks
  let isFiltered: Bool
  let dates: RelativeDates

  /// - Parameter width: Nil gives one line for each task.
  func lines(width: Int?) -> [Line] {
    guard next.readyCount > 0 else { return Line(whyNone).hanging(after: Line(), width: width) }
    guard let width else { return next.tasks.map { $0.summaryLine + "  (" + reasons(for: $0, separator: ", ") + ")" } }
    let labelWidth = next.tasks.map(\.numberLine.width).max() ?? 0
    return Line.stacking(
      next.tasks.map { entry(for: $0, labelWidth: labelWidth, width: width) } + [footer(width: width)])
  }

  var whyNone: String { Self.whyNone(in: next, isFiltered: isFiltered) }

  static func whyNone(in next: NextTasks, isFiltered: Bool) -> String {
    guard !next.keptBack.isEmpty else {
      return isFiltered ? "No open task matches." : "There are no open tasks. Add one with `transit add \"Its name\"`."
    }
    let cause = "Nothing is ready to start: \(obstacles(in: next).listed())."
    guard let blocker = next.blockersDoneElsewhere.first, let place = blocker.shownVersion?.place else { return cause }
    return "\(cause) \(blocker.label) is done \(place.phrase), and blocks others until it is merged here."
  }

  private static func obstacles(in next: NextTasks) -> [String] {
    Readiness.Obstacle.allCases.compactMap { obstacle in
      guard let labels = next.keptBack[obstacle] else { return nil }
      let words =
        switch obstacle {
        case .taken: "taken"
        case .waitsForPerson: "waiting for a person"
        case .blocked: "blocked"
        case .hasOpenChildren: "with open sub-tasks"
        case .notApproved: "not approved"
        }
      // Whoever asks is often that person.
      let areNamed = obstacle == .waitsForPerson && labels.count <= 3
      return "\(labels.count) \(words)" + (areNamed ? " (\(labels.joined(separator: ", ")))" : "")
    }
  }

  private func entry(for task: TransitTask, labelWidth: Int, width: Int) -> [Line] {
    let facts = [
      task.typeLine, task.statusLine, task.project?.line ?? Line(), task.milestoneLine, task.parentLine, task.tagsLine,
      task.versionLine,
    ]
    let indent = Line.spaces(labelWidth + 2)
    return Line(task.name, .bold).hanging(after: task.numberLine.padded(to: labelWidth + 2), width: width)
      + Line(joining: facts, separator: "  ").hanging(after: indent, width: width)
      + reasons(for: task, separator: Line(", ", .dim)).hanging(after: indent + Line("Why: ", .dim), width: width)
  }

  /// In the order in which they count.
  private func reasons(for task: TransitTask, separator: Line) -> Line {
    var reasons: [Line] = []
    if let work = task.earlierWork { reasons.append(work.line) }
    if task.isApproved { reasons.append(Line("approved", Style(.green))) }
    if let inherited = task.relations.inherited {
      reasons.append(inherited.priority.wordLine + " because it holds up \(inherited.source.label)")
    } else if let priority = task[.priority] {
      reasons.append(priority.wordLine + " priority")
    }
    reasons.append(task.dueLine(dates))
    let dependents = task.relations.dependentCount
    let saidAlready = task.relations.inherited == nil ? 0 : 1
    if dependents > saidAlready { reasons.append(Line("\(dependents.counting("task")) waiting for it")) }
    if task[.assignee] != nil { reasons.append("assigned to you") }
    if task.children.total > 0 { reasons.append("its sub-tasks are closed") }
    if let created = task.creationDate { reasons.append(Line("added \(dates.text(created))", .dim)) }
    return Line(joining: reasons, separator: separator)
  }

  private func footer(width: Int) -> [Line] {
    guard let best = next.tasks.first else { return [] }
    let moreReady = next.readyCount - next.tasks.count
    let others = (moreReady > 0 ? ["\(moreReady) more ready"] : []) + Self.obstacles(in: next)
    let needsClaim = best.presence != .here || best.earlierWork != nil
    var text = "Take it with `transit \(needsClaim ? "claim" : "start") \(best.label)`."
    if best.children.total > 0 { text = "If nothing is left to do, close it with `transit done \(best.label)`." }
    if !others.isEmpty { text += " Besides: \(others.joined(separator: ", "))." }
    return Line(text, .dim).wrapped(to: width)
  }
}

extension Priority {
  fileprivate var wordLine: Line { Line(rawValue, line.firstStyle) }
}
