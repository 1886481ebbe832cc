import Terminal
import TransitKit

/// A task in a box of its project's colour.
struct Card {
  let task: TransitTask
  let dates: RelativeDates

  func lines(width: Int) -> [Line] {
    let inner = width - 4
    var border = task.project?.style ?? .plain
    border.isDim = task.status == .abandoned

    var name = task.nameLine.wrapped(to: inner)
    if name.count > 3 { name = name[..<2] + [Line(joining: Array(name[2...])).truncated(to: inner)] }
    let content = [heading(width: inner)] + name + badges(width: inner)
    let rule = { (left: String, right: String) in
      Line(left + String(repeating: "─", count: max(0, width - 2)) + right, border)
    }
    return [rule("╭", "╮")]
      + content.map { Line("│", border) + " " + $0.truncated(to: inner).padded(to: inner) + " " + Line("│", border) }
      + [rule("╰", "╯")]
  }

  /// What a handoff waits for. Nil for any other status.
  static func handoff(of task: TransitTask) -> Line? {
    guard let status = task.status, status.isHandoff else { return nil }
    return Line(status == .readyForReview ? "▶ ready for review" : "▶ ready to build", status.style)
  }

  static func progress(of task: TransitTask) -> Line {
    let items = task.checklist
    guard !items.isEmpty else { return Line() }
    let done = items.count(where: \.isChecked)
    return Line("✓ \(done)/\(items.count)", done == items.count ? Style(.green) : .dim)
  }

  private func heading(width: Int) -> Line {
    let number = task.numberLine
    let project = Line(task.project?.name ?? "", .dim).truncated(to: width - number.width - 1)
    return project.padded(to: width - number.width) + number
  }

  /// The badges, as many to a line as fit.
  private func badges(width: Int) -> [Line] {
    let problem = task.problems.isEmpty ? Line() : task.flagLine + Line(" problem", Style(.red))
    let badges =
      [task.typeLine, Self.progress(of: task), task.dueLine(dates)] + task.tagsLine.wrapped(to: width) + [problem]
    var lines: [Line] = []
    for badge in badges where !badge.isEmpty {
      if let last = lines.last, last.width + 2 + badge.width <= width {
        lines[lines.count - 1] = last + "  " + badge
      } else {
        lines.append(badge)
      }
    }
    return lines + [Self.handoff(of: task)].compactMap(\.self)
  }
}
