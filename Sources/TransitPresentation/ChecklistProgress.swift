import Terminal
import TransitKit

/// How much of a task's checklist is done.
package struct ChecklistProgress: Sendable {
  package let done: Int
  package let total: Int

  /// The progress of a task that has no checklist.
  package init() {
    done = 0
    total = 0
  }

  /// Counts a task's items. This parses its description, so keep the result rather than ask again.
  package init(of task: TransitTask) {
    let checklist = task.checklist
    done = checklist.checkedCount
    total = checklist.items.count
  }

  /// `✓ 2/3`. It is empty if there is no checklist.
  package var line: Line {
    guard total > 0 else { return Line() }
    return Line("✓ \(done)/\(total)", done == total ? Style(.green) : .dim)
  }
}
