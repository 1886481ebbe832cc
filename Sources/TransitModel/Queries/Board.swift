/// The tasks arranged in columns. Every kind of board shows this one model.
package struct Board: Sendable {
  package enum Stage: String, CaseIterable, Sendable {
    case idea = "Idea"
    case planning = "Planning"
    case spec = "Spec"
    case inProgress = "In Progress"
    case closed = "Done / Abandoned"

    /// The name where there is little room.
    package var shortName: String {
      switch self {
      case .idea, .spec: rawValue
      case .planning: "Plan"
      case .inProgress: "Active"
      case .closed: "Done"
      }
    }

    /// What a card becomes when it is moved here: never a handoff, and never abandoned.
    package var baseStatus: Status {
      switch self {
      case .idea: .idea
      case .planning: .planning
      case .spec: .spec
      case .inProgress: .inProgress
      case .closed: .done
      }
    }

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
  /// How many tasks are left off because they were completed too long ago.
  package let olderCount: Int
  private let tasks: [TransitTask]
  private let cutoff: Timestamp

  /// The moment before which a completed task is left off.
  package static func cutoff(at now: Timestamp) -> Timestamp { now.adding(seconds: -recentHours * 3600) }

  /// - Parameter omitted: How many older tasks the caller has left out of `tasks` already.
  package init(tasks: [TransitTask], now: Timestamp, omitted: Int = 0) {
    let cutoff = Self.cutoff(at: now)
    let visible = tasks.indices.filter { !Self.isOld(tasks[$0], cutoff: cutoff) }
    (self.tasks, self.cutoff) = (tasks, cutoff)
    let ranked = visible.map { (rank: Rank(tasks[$0]), stage: Stage(tasks[$0].status), index: $0) }.sorted {
      $0.rank > $1.rank
    }
    columns = Stage.allCases.map { stage in
      Column(stage: stage, tasks: ranked.filter { $0.stage == stage }.map { tasks[$0.index] })
    }
    olderCount = omitted + tasks.count - visible.count
  }

  /// The tasks that are left off, the latest completed first.
  package var older: [TransitTask] {
    tasks.filter { Self.isOld($0, cutoff: cutoff) }.sorted {
      ($0.completionDate ?? cutoff, $0.id) > ($1.completionDate ?? cutoff, $1.id)
    }
  }

  /// A task with a problem stays in view however old it is, or nobody would come to mend it.
  private static func isOld(_ task: TransitTask, cutoff: Timestamp) -> Bool {
    !task.isOpen && task.problems.isEmpty && task.completionDate ?? cutoff < cutoff
  }

  package var isEmpty: Bool { olderCount == 0 && columns.allSatisfy(\.tasks.isEmpty) }

  package static func isAbove(_ left: TransitTask, _ right: TransitTask) -> Bool { Rank(left) > Rank(right) }

  /// Handoffs first and abandoned tasks last; within each, the latest status change first.
  private struct Rank: Comparable {
    let group: Int
    let changed: Int64
    let number: Int
    let id: UniqueID

    init(_ task: TransitTask) {
      group = task.status?.isHandoff == true ? 2 : task.status == .abandoned ? 0 : 1
      (changed, number, id) = (task.lastStatusChangeDate?.milliseconds ?? .min, task.number ?? .max, task.id)
    }

    static func < (left: Rank, right: Rank) -> Bool {
      (left.group, left.changed, left.number, left.id) < (right.group, right.changed, right.number, right.id)
    }
  }
}
