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

    /// The status that a card gets when it is moved here. It is never a handoff, and never abandoned.
    package var baseStatus: Status {
      switch self {
      case .idea: .idea
      case .planning: .planning
      case .spec: .spec
      case .inProgress: .inProgress
      case .closed: .done
      }
    }

    /// A task that is done on a branch stays in progress until that is merged.
    package init(of task: TransitTask) { self = task.awaitsMerge ? .inProgress : Stage(task.status) }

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

  /// How long a completed task stays on the board.
  package static let recentHours = 48

  package let columns: [Column]
  /// How many tasks are left off because they were completed too long ago.
  package let olderCount: Int
  private let tasks: [TransitTask]
  private let cutoff: Timestamp

  /// The moment before which a completed task is left off.
  package static func cutoff(at now: Timestamp) -> Timestamp { now.adding(seconds: -recentHours * 3600) }

  /// - Parameters:
  ///   - order: What the viewer wants each column sorted by. Nil is the board's own order.
  ///   - omitted: How many older tasks the caller has left out of `tasks` already.
  package init(tasks: [TransitTask], now: Timestamp, order: TaskQuery.Order? = nil, omitted: Int = 0) {
    let cutoff = Self.cutoff(at: now)
    // Sorting moves these small values about, and leaves the tasks where they are.
    var cards: [(rank: Rank, stage: Stage, index: Int)] = []
    for index in tasks.indices where !Self.isOld(tasks[index], cutoff: cutoff) {
      cards.append((rank: Rank(tasks[index], order: order), stage: Stage(of: tasks[index]), index: index))
    }
    cards.sort { $0.rank > $1.rank }

    self.tasks = tasks
    self.cutoff = cutoff
    olderCount = omitted + tasks.count - cards.count
    columns = Stage.allCases.map { stage in
      let cardsOfStage = cards.filter { $0.stage == stage }
      return Column(stage: stage, tasks: cardsOfStage.map { tasks[$0.index] })
    }
  }

  /// The tasks that are left off, the latest completed first.
  package var older: [TransitTask] {
    let oldTasks = tasks.filter { Self.isOld($0, cutoff: cutoff) }
    return oldTasks.sorted { ($0.completionDate ?? cutoff, $0.id) > ($1.completionDate ?? cutoff, $1.id) }
  }

  package var isEmpty: Bool { olderCount == 0 && columns.allSatisfy(\.tasks.isEmpty) }

  /// Whether `left` comes before `right` in a column.
  package static func isAbove(_ left: TransitTask, _ right: TransitTask, order: TaskQuery.Order?) -> Bool {
    Rank(left, order: order) > Rank(right, order: order)
  }

  /// A task with a problem stays in view however old it is, so that someone notices and fixes it.
  private static func isOld(_ task: TransitTask, cutoff: Timestamp) -> Bool {
    guard !task.isOpen, !task.awaitsMerge, task.problems.isEmpty, let completed = task.completionDate else {
      return false
    }
    return completed < cutoff
  }

  /// A card's place in its column, where a greater rank is higher up.
  ///
  /// Tasks that wait for a person come first and abandoned tasks last. Within each group the viewer's order decides,
  /// and then the latest status change comes first.
  private struct Rank: Comparable {
    enum Group: Int {
      case abandoned, ordinary, handoff
    }

    let group: Group
    let key: SortKey
    let changed: Int64
    let number: Int
    let id: UniqueID

    init(_ task: TransitTask, order: TaskQuery.Order?) {
      key = order?.key(of: task) ?? .absent
      if task.waitsForPerson || task.awaitsMerge {
        group = .handoff
      } else if task.status == .abandoned {
        group = .abandoned
      } else {
        group = .ordinary
      }
      changed = task.lastStatusChangeDate?.milliseconds ?? .min
      number = task.number ?? .max
      id = task.id
    }

    static func < (left: Rank, right: Rank) -> Bool {
      if left.group != right.group { return left.group.rawValue < right.group.rawValue }
      if left.key != right.key { return left.key > right.key }
      return (left.changed, left.number, left.id) < (right.changed, right.number, right.id)
    }
  }
}
