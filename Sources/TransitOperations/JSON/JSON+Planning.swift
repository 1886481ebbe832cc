import JSONText
import TransitKit
import TransitStore

/// The shapes of a plan. A key may be added, but none may go or change its meaning.
extension JSON {
  package init(_ link: TaskLink) { self = ["taskId": JSON(link.id?.description), "displayId": JSON(link.number)] }

  init(_ counts: ChildCounts) { self = counts.total == 0 ? Self.noChildren : Self.object(of: counts) }

  /// Most tasks have none, and can share this.
  private static let noChildren = object(of: ChildCounts())

  private static func object(of counts: ChildCounts) -> JSON {
    ["total": .number(counts.total), "done": .number(counts.done), "abandoned": .number(counts.abandoned)]
  }

  package init(_ milestone: Milestone) {
    self = [
      "name": .string(milestone.name),
      "status": .string(milestone.statusName),
      "due": JSON(milestone.due?.description),
      "description": milestone.description.isEmpty ? .null : .string(milestone.description),
    ]
  }

  package init(_ progress: MilestoneProgress) {
    self = JSON(progress.milestone).adding([
      "path": JSON(progress.milestone.stem.map { Layout.path(of: .milestone, stem: $0) }),
      "total": .number(progress.tasks.count),
      "open": .number(progress.openCount),
      "blocked": .number(progress.blockedCount),
      "done": .number(progress.doneCount),
      "abandoned": .number(progress.abandonedCount),
    ])
  }

  /// How many open tasks are ready, and how many each obstacle keeps back.
  init(countsOf next: NextTasks) {
    let kept = Readiness.Obstacle.allCases.map { ($0.rawValue, JSON.number(next.keptBack[$0]?.count ?? 0)) }
    self = .object([("ready", .number(next.readyCount))] + kept)
  }
}
