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

  /// "blocked by T-39". A task that is blocked only through its parent or a cycle has no blocker of its own to name.
  package var blockedText: String? {
    guard isBlocked else { return nil }
    return openBlockerLabels.isEmpty ? "blocked" : "blocked by \(openBlockerLabels.listedInBrief())"
  }

  /// The priority, unless it is the usual one.
  package var unusualPriority: Priority? { self[.priority] == .medium ? nil : self[.priority] }

  /// All of the above, for a card.
  ///
  /// - Parameter silence: For how long the holder has not been heard of.
  package func planBadges(silence: String? = nil) -> [Line] {
    [
      unusualPriority?.line ?? Line(), blockedText.map { Line("⊘ " + $0, Style(.red)) } ?? Line(), approvedLine,
      childrenLine, parentLine, assigneeLine, milestoneLine, holderLine, Line(silence ?? "", .dim), branchLine,
    ]
  }

  /// "silent 3h", for a task that someone holds. Nil if they were heard of in the last few minutes.
  package func silence(since lastSign: Timestamp?, at now: Timestamp) -> String? {
    guard let lastSign, let claim, claim.state != .handedOver else { return nil }
    let minutes = (now.seconds - lastSign.seconds) / 60
    if minutes < 5 { return nil }
    if minutes < 60 { return "silent \(minutes)m" }
    return minutes < 48 * 60 ? "silent \(minutes / 60)h" : "silent \(minutes / (24 * 60))d"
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
  package var line: Line { Line("\(sign) \(rawValue)", style) }

  package var sign: String {
    switch self {
    case .urgent, .high: "▲"
    case .medium: "■"
    case .low: "▼"
    }
  }

  private var style: Style {
    switch self {
    case .urgent: Style(.red, bold: true)
    case .high: Style(.yellow)
    case .medium: .plain
    case .low: .dim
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
    linkedSections(of: task, width: width).map { ($0.title, $0.lines.map(\.line)) }
  }

  /// A line, and the task that it names if that is there.
  package typealias LinkedLine = (line: Line, task: TransitTask?)

  /// The same for a page on which a line can lead to its task.
  package func linkedSections(of task: TransitTask, width: Int?) -> [(title: String, lines: [LinkedLine])] {
    func fitted(_ line: Line) -> Line { width.map(line.truncated) ?? line }
    func lines(of tasks: [TransitTask]) -> [LinkedLine] {
      tasks.map { (fitted(Line(joining: [$0.summaryLine, $0.blockedLine, $0.assigneeLine], separator: "  ")), $0) }
    }
    var blockerLines: [LinkedLine] = []
    for blocker in blockers {
      var line = blocker.task?.summaryLine ?? blocker.link.brokenLine
      if blocker.owner.id != task.id { line = line + Line("  through \(blocker.owner.label)", .dim) }
      blockerLines.append((fitted(line), blocker.task))
      if task.isOpen, let advice = blocker.advice {
        blockerLines += Line(advice, .dim).hanging(after: "  ", width: width).map { ($0, nil) }
      }
    }
    let parentLine = parent?.summaryLine ?? task.parent?.brokenLine
    return [
      ("Part of", parentLine.map { [(fitted($0), parent)] } ?? []),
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
