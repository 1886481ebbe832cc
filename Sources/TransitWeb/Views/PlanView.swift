import JSONText
import TransitKit
import TransitOperations
import TransitPresentation

/// Milestones with their burn-ups, the graph of blockers, and how much was finished each week.
struct PlanView {
  let catalog: Catalog
  let context: Context

  private static let mostSamples = 60
  /// A graph of more tasks could not be read.
  private static let mostNodes = 80
  private static let weekCount = 12

  var json: JSON {
    let milestones = MilestoneProgress.all(of: catalog.viewpoint.milestones, tasks: catalog.tasks)
    return [
      "milestones": .array(milestones.map { JSON($0).adding(["burnUp": burnUp(of: $0)]) }), "graph": graph,
      "weeks": weeks,
    ]
  }

  private func burnUp(of progress: MilestoneProgress) -> JSON {
    guard let days = progress.chartedDays(today: context.today, zone: context.zone) else { return [] }
    let count = min(days.count, Self.mostSamples)
    return .array(
      (0..<count).map { sample in
        let day = Day(ordinal: days.lowerBound + sample * (days.count - 1) / (count - 1))
        let counts = progress.counts(atEndOf: day, in: context.zone)
        return ["day": .string(day.description), "scope": .number(counts.scope), "done": .number(counts.done)]
      })
  }

  /// The open tasks that have blockers, with those blockers. Each edge leads from a blocker to what it blocks.
  private var graph: JSON {
    let waiting = catalog.tasks.filter { $0.isOpen && $0.blockers.contains { $0.foundID != nil } }
      .sorted { $0.number ?? .max < $1.number ?? .max }
    var nodes: [UniqueID] = []
    var edges: [JSON] = []
    var drawnCount = 0
    for task in waiting where nodes.count < Self.mostNodes {
      let blockers = task.blockers.compactMap(\.foundID)
      for id in blockers + [task.id] where !nodes.contains(id) { nodes.append(id) }
      edges += blockers.map { ["from": .string($0.description), "to": .string(task.id.description)] }
      drawnCount += 1
    }
    return [
      "cards": .array(nodes.compactMap(catalog.task).map { CardView($0, context: context).json }),
      "edges": .array(edges), "omitted": .number(waiting.count - drawnCount),
    ]
  }

  private var weeks: JSON {
    let today = context.today
    let firstMonday = today.adding(days: -today.weekday - 7 * (Self.weekCount - 1))
    let report = Report(of: catalog.tasks, since: firstMonday, until: today, today: today, zone: context.zone)
    return .array(
      report.weeks.map {
        ["day": .string($0.monday.description), "done": .number($0.done), "abandoned": .number($0.abandoned)]
      })
  }
}
