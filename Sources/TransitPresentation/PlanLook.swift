import Terminal
import TransitKit
import UnicodeText

/// How a task's place in the plan looks. Each line is empty for a task that has nothing to show.
extension TransitTask {
  package var priorityLine: Line { self[.priority]?.line ?? Line() }

  package var assigneeLine: Line { self[.assignee].map { Line("@" + $0, Style(.blue)) } ?? Line() }

  package var milestoneLine: Line { self[.milestone].map { Line("◆ " + $0, Style(.magenta)) } ?? Line() }

  package var blockedLine: Line { isBlocked ? Line("⊘ blocked", Style(.red)) : Line() }

  package var approvedLine: Line { isApproved ? Line("✓ approved", Style(.green)) : Line() }

  package var parentLine: Line { parent.map { Line("in " + $0.label, .dim) } ?? Line() }

  package var childrenLine: Line {
    guard children.total > 0 else { return Line() }
    return Line(children.summary, children.open == 0 ? Style(.green) : .dim)
  }

  /// What the other tasks mean for this one.
  package var planLine: Line { Line(joining: [blockedLine, approvedLine, childrenLine], separator: "  ") }

  /// The same for a column, where room is short.
  package var briefPlanLine: Line {
    guard isBlocked || isApproved || children.total > 0 else { return Line() }
    let counts = children.total > 0 ? Line("↳ \(children.fraction)", childrenLine.firstStyle) : Line()
    return Line(joining: [blockedLine, approvedLine, counts])
  }

  /// All of the above, for a card.
  package var planBadges: [Line] {
    [
      priorityLine, blockedLine, approvedLine, childrenLine, parentLine, assigneeLine, milestoneLine, holderLine,
      branchLine,
    ]
  }

  package func noticeLines(width: Int?) -> [Line] {
    notices.flatMap { notice in
      Line("Line \(notice.line): \(notice.cause) \(notice.fix)").hanging(
        after: Line("Notice ", Style(.yellow)), width: width)
    }
  }

  /// `T-42 spec  Fix login redirect`, where one task is named on another's page.
  package var summaryLine: Line { numberLine + " " + statusLine + "  " + flaggedNameLine }
}

extension Priority {
  package var line: Line {
    switch self {
    case .urgent: Line("▲ urgent", Style(.red, bold: true))
    case .high: Line("▲ high", Style(.yellow))
    case .medium: Line("■ medium")
    case .low: Line("▼ low", .dim)
    }
  }
}

extension TaskLink {
  /// A link that leads to no task, and why.
  package var brokenLine: Line {
    let reason =
      switch target {
      case .missing, .found: "missing"
      case .ambiguous: "could be several tasks"
      case .unusable: "not a task"
      }
    return Line(text, .bold) + " " + Line(reason, Style(.red))
  }
}

extension RelatedTasks {
  /// The titled lists that a task's page has. An empty one should be left out.
  package func sections(of task: TransitTask, width: Int?) -> [(title: String, lines: [Line])] {
    func fitted(_ line: Line) -> Line { width.map(line.truncated) ?? line }
    func lines(of tasks: [TransitTask]) -> [Line] {
      tasks.map { fitted(Line(joining: [$0.summaryLine, $0.blockedLine, $0.assigneeLine], separator: "  ")) }
    }
    var blockerLines: [Line] = []
    for blocker in blockers {
      var line = blocker.task?.summaryLine ?? blocker.link.brokenLine
      if blocker.owner.id != task.id { line = line + Line("  through \(blocker.owner.label)", .dim) }
      blockerLines.append(fitted(line))
      if task.isOpen, let advice = blocker.advice {
        blockerLines += Line(advice, .dim).hanging(after: "  ", width: width)
      }
    }
    let parentLine = parent?.summaryLine ?? task.parent?.brokenLine
    return [
      ("Part of", parentLine.map { [fitted($0)] } ?? []),
      ("Blocked by", blockerLines),
      ("Sub-tasks", lines(of: children)),
      ("Blocks", lines(of: dependents)),
    ]
  }
}

extension RelatedTasks.Blocker {
  /// Nil unless the blocker will never be done as things stand.
  fileprivate var advice: String? {
    guard link.status == nil || link.status == .abandoned else { return nil }
    let reason = link.target == .found(nil) ? "Its file has a problem, so it keeps blocking." : "It keeps blocking."
    return "\(reason) \(owner.howToRemove(link))"
  }
}

extension TaskChange {
  /// What the change means for other tasks.
  package var consequenceLines: [Line] {
    let mostListed = 10
    var lines = unblocked.prefix(mostListed).map { $0.confirmation(Line("is unblocked", Style(.green))) }
    if unblocked.count > mostListed { lines.append(Line("\(unblocked.count - mostListed) more are unblocked", .dim)) }
    if let parent = parentWithoutOpenChildren {
      let remark = Line("  `transit done \(parent.label)` closes it", .dim)
      lines.append(parent.confirmation("has no open sub-tasks left") + remark)
    }
    return lines
  }
}
