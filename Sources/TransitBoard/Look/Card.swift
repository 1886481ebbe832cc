import Terminal
import TransitKit
import TransitPresentation

/// A task in a box of its project's colour.
struct Card {
  let task: TransitTask
  let dates: RelativeDates
  /// Whether the terminal can show badges on a wash of their colour.
  var isTinted = false
  var isSelected = false

  static let narrowest = 22

  func lines(width: Int) -> [Line] {
    let inner = width - 4
    var border = task.project?.style ?? .plain
    border.isDim = task.status == .abandoned

    border.isBold = isSelected
    let name = task.nameLine.restyled { $0.isBold = isSelected }.wrapped(to: inner, atMost: 3)
    let box = isSelected ? Box.heavy : .rounded
    let content = [heading(width: inner)] + name + badges(width: inner)
    return box.around(
      task.status == .abandoned ? content.map { $0.restyled { $0.isDim = true } } : content, width: width, style: border
    )
  }

  /// What a handoff waits for. Nil for any other status.
  static func handoff(of task: TransitTask) -> Line? {
    task.status.flatMap { status in status.handoffLabel.map { Line("▶ " + $0, status.style) } }
  }

  static func progress(of task: TransitTask) -> Line {
    let items = task.checklist
    guard !items.isEmpty else { return Line() }
    let done = items.count(where: \.isChecked)
    return Line("✓ \(done)/\(items.count)", done == items.count ? Style(.green) : .dim)
  }

  private func heading(width: Int) -> Line {
    Line(task.project?.name ?? "", .dim).spread(from: task.numberLine, over: width)
  }

  /// The badges, as many to a line as fit.
  private func badges(width: Int) -> [Line] {
    let problem = task.problems.isEmpty ? Line() : task.flagLine + Line(" problem", Style(.red))
    let badges =
      [task.typeLine.badge(isTinted), Self.progress(of: task), task.dueLine(dates)] + task.tagsLine.wrapped(to: width)
      + [problem]
    let gap = isTinted ? 1 : 2
    var lines: [Line] = []
    for badge in badges where !badge.isEmpty {
      if let last = lines.last, last.width + gap + badge.width <= width {
        lines[lines.count - 1] = last + .spaces(gap) + badge
      } else {
        lines.append(badge)
      }
    }
    return lines + [Self.handoff(of: task)?.badge(isTinted)].compactMap(\.self)
  }
}

extension Line {
  /// The text on a wash of its own colour, where the terminal can show one.
  func badge(_ isTinted: Bool) -> Line {
    guard isTinted else { return self }
    let color = firstStyle.color
    return (" " + self + " ").restyled { ($0.color, $0.isTinted) = (color, true) }
  }
}
