import Terminal
import TransitKit
import TransitPresentation

/// A task in a box of its project's colour.
struct Card {
  let task: TransitTask
  let progress: ChecklistProgress
  let dates: RelativeDates
  /// Whether the terminal can show badges on a wash of their colour.
  var isTinted = false
  var isSelected = false
  var isMarked = false
  /// For how long its holder has not been heard of.
  var silence: String?

  static let narrowest = 22

  func lines(width: Int) -> [Line] {
    // A border and a space lie on each side.
    let innerWidth = width - 4
    let name = task.nameLine.restyled { $0.isBold = isSelected }.wrapped(to: innerWidth, atMost: 3)
    var content = [heading(width: innerWidth)] + name + badgeLines(width: innerWidth)
    if let handoff { content.append(handoff.badge(isTinted: isTinted)) }
    if task.status == .abandoned { content = content.map(\.dimmed) }
    let box = isSelected ? Box.heavy : Box.rounded
    return box.around(content, width: width, style: borderStyle)
  }

  private var borderStyle: Style {
    var style = task.project?.style ?? .plain
    style.isDim = task.status == .abandoned
    style.isBold = isSelected
    return style
  }

  /// What a handoff waits for. It is nil for a task that waits for nobody.
  private var handoff: Line? {
    if task.awaitsMerge { return task.mergeLine }
    guard task.waitsForPerson, let status = task.status, let label = status.handoffLabel else { return nil }
    return Line("▶ " + label, status.style)
  }

  private func heading(width: Int) -> Line {
    let start = Line(joining: [isMarked ? .mark : Line(), Line(task.project?.name ?? "", .dim)])
    return start.spread(from: task.numberLine, over: width)
  }

  /// The badges, as many to a line as fit.
  private func badgeLines(width: Int) -> [Line] {
    var badges = [task.typeLine.badge(isTinted: isTinted), progress.line, task.dueLine(dates)]
    badges += task.planBadges(silence: silence).map { $0.truncated(to: width) }
    badges += task.tagsLine.wrapped(to: width)
    if !task.problems.isEmpty { badges.append(task.flagLine + Line(" problem", Style(.red))) }

    let gap = isTinted ? 1 : 2
    var lines: [Line] = []
    for badge in badges where !badge.isEmpty {
      if let last = lines.last, last.width + gap + badge.width <= width {
        lines[lines.count - 1] = last + .spaces(gap) + badge
      } else {
        lines.append(badge)
      }
    }
    return lines
  }
}
