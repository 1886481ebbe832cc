import Terminal
import TransitKit
import TransitPresentation

/// A task on one line: its number, its name, and a sign for each thing that matters most.
struct CompactCard {
  let task: TransitTask
  let isSelected: Bool
  let isMarked: Bool

  static let narrowest = 36

  func line(width: Int) -> Line {
    let pointer = Line(isSelected ? "❯" : " ", .accent)
    let dot = isMarked ? Line.mark : Line("●", task.project?.style ?? .dim)
    let number = task.number == nil ? Line("T-•", .dim) : Line(task.label, isSelected ? .bold : .dim)
    let name = task.flaggedNameLine.restyled { $0.isBold = isSelected }
    let line = (pointer + dot + " " + number + " " + name).spread(from: signs, over: width)
    return isSelected ? line.fitted(to: width).onGrey : line
  }

  private var signs: Line {
    var signs: [Line] = []
    if task.waitsForPerson || task.awaitsMerge { signs.append(Line("▶", Style(.magenta, bold: true))) }
    if task.isBlocked { signs.append(Line("⊘", Style(.red))) }
    if task.claim != nil { signs.append(Line("⚑", task.holderLine.firstStyle)) }
    if let priority = task[.priority], priority != .medium {
      signs.append(Line(priority.sign, priority.line.firstStyle))
    }
    return Line(joining: signs)
  }
}
