import UnicodeText

/// One term of a query. It holds if any of its alternatives does or, if it is negated, if none does.
package struct Condition: Equatable, Sendable {
  package enum Alternative: Equatable, Sendable {
    case field(Field, FieldFilter)
    /// The task has no value in the field.
    case absent(Field)
    case status(Status)
    case state(TaskState)
    /// The word is in the task's label, name, description or fields.
    case word(SearchText)
  }

  package let alternatives: [Alternative]
  package let isNegated: Bool

  package init(_ alternatives: [Alternative], isNegated: Bool = false) {
    self.alternatives = alternatives
    self.isNegated = isNegated
  }

  /// Whether it asks for tasks by their status, as a query for closed tasks does.
  var asksForStatus: Bool {
    alternatives.contains { alternative in
      switch alternative {
      case .status: !isNegated
      case .state(let state): state == (isNegated ? .open : .closed)
      case .field, .absent, .word: false
      }
    }
  }
}

/// Something that is worked out about a task, and that a query can ask for.
public struct TaskState: Hashable, Sendable, CaseIterable {
  /// The word after `is:` in a query's text.
  public let name: String

  public static let open = TaskState(name: "open")
  public static let closed = TaskState(name: "closed")
  public static let blocked = TaskState(name: "blocked")
  /// What `next` would offer.
  public static let ready = TaskState(name: "ready")
  public static let approved = TaskState(name: "approved")
  public static let overdue = TaskState(name: "overdue")
  /// Handed over to a person, or done on a branch that has yet to be merged.
  public static let waiting = TaskState(name: "waiting")
  /// Open, and assigned to whoever is asking or claimed by them.
  public static let mine = TaskState(name: "mine")

  public static let allCases: [TaskState] = [.blocked, .ready, .approved, .overdue, .open, .closed, .waiting, .mine]

  func holds(for task: TransitTask, from viewpoint: Viewpoint) -> Bool {
    switch self {
    case .blocked: task.isBlocked
    case .ready: viewpoint.readiness.isReady(task)
    case .approved: task.isApproved
    case .overdue: task.isOverdue(on: viewpoint.today)
    case .waiting: task.handoffStatus != nil
    case .mine: task.isOwn(of: viewpoint.readiness.actor)
    case .closed: !task.isOpen
    default: task.isOpen
    }
  }
}
