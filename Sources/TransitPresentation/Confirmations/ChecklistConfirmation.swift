import Markdown
import Terminal
import TransitKit

extension TaskChange {
  /// What happened to the checklist: `T-42 [x] Write tests (2 of 3 done)  Fix login redirect`.
  package var checklistLine: Line {
    let items = after.checklist
    let changed = Self.items(of: items, notIn: before.checklist)
    let progress = Line(" (\(items.count(where: \.isChecked)) of \(items.count) done)", .dim)
    return after.confirmation(Self.summary(of: changed) + progress)
  }

  private static func summary(of changed: [ChecklistItem]) -> Line {
    let mostListed = 3
    if changed.isEmpty { return Line("unchanged", .dim) }
    if changed.count > mostListed { return Line("\(changed.count) items changed") }
    return Line(joining: changed.map { .checkbox($0.isChecked) + Line(" " + $0.text) }, separator: ", ")
  }

  /// The items that are new or have another state. Equal items are paired off one for one.
  private static func items(of later: [ChecklistItem], notIn earlier: [ChecklistItem]) -> [ChecklistItem] {
    struct State: Hashable {
      let text: String
      let isChecked: Bool
    }
    var unpaired: [State: Int] = [:]
    for item in earlier { unpaired[State(text: item.text, isChecked: item.isChecked), default: 0] += 1 }
    var changed: [ChecklistItem] = []
    for item in later {
      let state = State(text: item.text, isChecked: item.isChecked)
      if let count = unpaired[state], count > 0 {
        unpaired[state] = count - 1
      } else {
        changed.append(item)
      }
    }
    return changed
  }
}
