import Terminal
import TransitKit

extension TaskChange {
  /// What happened to the checklist: `T-42 [x] Write tests (2 of 3 done)  Fix login redirect`.
  package var checklistLine: Line {
    let items = after.checklist.items
    let changed = Self.items(of: items, notIn: before.checklist.items)
    let progress = Line(" (\(items.count(where: \.isChecked)) of \(items.count) done)", .dim)
    return after.confirmation(Self.summary(of: changed) + progress)
  }

  private static func summary(of changed: [Checklist.Item]) -> Line {
    let mostListed = 3
    if changed.isEmpty { return Line("unchanged", .dim) }
    if changed.count > mostListed { return Line("\(changed.count) items changed") }
    return Line(joining: changed.map { .checkbox($0.isChecked) + Line(" " + $0.text) }, separator: ", ")
  }

  /// The items that are new or have another state. Equal items are paired off one for one.
  private static func items(of later: [Checklist.Item], notIn earlier: [Checklist.Item]) -> [Checklist.Item] {
    var unpaired: [Checklist.Item: Int] = [:]
    for item in earlier { unpaired[item, default: 0] += 1 }
    var changed: [Checklist.Item] = []
    for item in later {
      if let count = unpaired[item], count > 0 {
        unpaired[item] = count - 1
      } else {
        changed.append(item)
      }
    }
    return changed
  }
}
