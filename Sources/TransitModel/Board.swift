/// The tasks arranged in columns. Every kind of board shows this one model.
package struct Board: Sendable {
  package enum Stage: String, CaseIterable, Sendable {
    case idea = "Idea"
    case planning = "Planning"
    case spec = "Spec"
    case inProgress = "In Progress"
    case closed = "Done / Abandoned"

    /// A task whose status cannot be read is shown among the ideas.
    package init(_ status: Status?) {
      self =
        switch status {
        case .idea, nil: .idea
        case .planning: .planning
        case .spec, .readyForImplementation: .spec
        case .inProgress, .readyForReview: .inProgress
        case .done, .abandoned: .closed
        }
    }
  }

  package struct Column: Sendable {
    package let stage: Stage
    package let tasks: [TransitTask]
  }

  package static let recentHours = 48

  package let columns: [Column]
  /// The tasks left off because they were completed too long ago.
  package let olderCount: Int

  package init(tasks: [TransitTask], now: Timestamp) {
    let cutoff = now.adding(seconds: -Self.recentHours * 3600)
    // A task with a problem stays in view however old it is, or nobody would come to mend it.
    let visible = tasks.filter { $0.isOpen || !$0.problems.isEmpty || $0.completionDate ?? now >= cutoff }
    let byStage = Dictionary(grouping: visible) { Stage($0.status) }
    columns = Stage.allCases.map { Column(stage: $0, tasks: byStage[$0, default: []].sorted(by: Self.isAbove)) }
    olderCount = tasks.count - visible.count
  }

  package var isEmpty: Bool { olderCount == 0 && columns.allSatisfy(\.tasks.isEmpty) }

  /// Handoffs first and abandoned tasks last; within each, the latest status change first.
  private static func isAbove(_ left: TransitTask, _ right: TransitTask) -> Bool {
    func key(_ task: TransitTask) -> (Int, Timestamp, Int, UniqueID) {
      let group = task.status?.isHandoff == true ? 2 : task.status == .abandoned ? 0 : 1
      return (group, task.lastStatusChangeDate ?? .distantPast, task.number ?? .max, task.id)
    }
    return key(left) > key(right)
  }
}
