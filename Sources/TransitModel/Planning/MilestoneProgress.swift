import UnicodeText

/// A milestone with its tasks.
public struct MilestoneProgress: Sendable {
  public let milestone: Milestone
  /// By number, closed ones included.
  public private(set) var tasks: [TransitTask] = []

  package init(_ milestone: Milestone, tasks: [TransitTask] = []) {
    self.milestone = milestone
    self.tasks = tasks
  }

  public var doneCount: Int { tasks.count { $0.status == .done } }
  public var abandonedCount: Int { tasks.count { $0.status == .abandoned } }
  public var openCount: Int { tasks.count(where: \.isOpen) }
  public var blockedCount: Int { tasks.count(where: \.isBlocked) }

  /// Each milestone that has a file, and each other name that a task uses.
  ///
  /// Open ones come first, and among those the ones that are due soonest.
  package static func all(of milestones: [Milestone], tasks: [TransitTask]) -> [MilestoneProgress] {
    var all = milestones.map { MilestoneProgress($0) }
    var positions = Dictionary(zip(milestones.map(\.name.itemKey), 0...)) { first, _ in first }
    for task in tasks {
      guard let name = task[.milestone] else { continue }
      let position = positions[name.itemKey] ?? all.count
      if position == all.count {
        positions[name.itemKey] = position
        all.append(MilestoneProgress(Milestone(name: name, stem: nil)))
      }
      all[position].tasks.append(task)
    }
    return all.sorted { $0.sortKey < $1.sortKey }
  }

  /// How many of its tasks existed at a moment, and how many of those were done. Abandoned ones no longer count.
  package func counts(at time: Timestamp) -> (scope: Int, done: Int) {
    var scope = 0
    var done = 0
    for task in tasks where (task.creationDate ?? .distantPast) <= time {
      let wasClosed = !task.isOpen && (task.completionDate ?? .distantPast) <= time
      if wasClosed, task.status == .abandoned { continue }
      scope += 1
      if wasClosed { done += 1 }
    }
    return (scope, done)
  }

  private var sortKey: (closedLast: Int, due: Int, name: String) {
    (milestone.isClosed ? 1 : 0, milestone.due?.ordinal ?? .max, milestone.name.searchFolded)
  }
}
