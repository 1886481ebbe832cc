/// How many children a task has, and how many of them are closed.
public struct ChildCounts: Equatable, Sendable {
  public internal(set) var total = 0
  public internal(set) var done = 0
  public internal(set) var abandoned = 0

  package init() {}

  public var open: Int { total - done - abandoned }

  /// How many are done, as in `2/5`. Abandoned ones no longer count.
  package var fraction: String { "\(done)/\(total - abandoned)" }
  package var summary: String { "\(fraction) sub-tasks" }
}

/// What follows for a task from the other tasks. It is worked out on reading, and never stored.
package struct Relations: Equatable, Sendable {
  /// A priority that a task has because it holds up another.
  package struct InheritedPriority: Equatable, Sendable {
    package let priority: Priority
    /// The task whose own priority it is.
    package let source: TaskReference
  }

  var parent: TaskLink?
  /// One for each item of `blockedBy`, even if it is no reference.
  var blockers: [TaskLink] = []
  var children = ChildCounts()
  var isBlocked = false
  package internal(set) var isInCycle = false
  /// How many open tasks name this one as a blocker.
  package internal(set) var dependentCount = 0
  /// Nil unless it is higher than the task's own.
  package internal(set) var inherited: InheritedPriority?
  var notices: [Problem] = []

  package init() {}
}

extension TransitTask {
  /// The task that this one is part of.
  public var parent: TaskLink? { relations.parent }

  /// The tasks that must be done first, those that are done already too.
  public var blockers: [TaskLink] { relations.blockers.filter { $0.target != .unusable } }

  /// The labels of its own blockers that are not done.
  package var openBlockerLabels: [String] { blockers.filter { $0.status != .done }.map(\.label) }

  public var children: ChildCounts { relations.children }

  /// Whether the task is open, and either is in a cycle or has a blocker that is not done. The blockers of its
  /// ancestors count too.
  public var isBlocked: Bool { relations.isBlocked }

  /// What Transit cannot use in the task's plan, such as an unknown priority or a blocker that is not here.
  ///
  /// Unlike a problem, a notice stops nothing.
  public var notices: [Problem] { fileNotices + relations.notices }

  /// Whether a person has approved the task, and its status has not changed since.
  public var isApproved: Bool {
    guard status == .readyForImplementation, let approvalDate else { return false }
    return approvalDate >= (lastStatusChangeDate ?? .distantPast)
  }

  /// Whether the task has been handed to a person, who has not yet answered.
  public var waitsForPerson: Bool { status?.isHandoff == true && !isApproved }

  /// The priority by which `next` ranks the task.
  package var effectivePriority: Priority { relations.inherited?.priority ?? self[.priority] ?? .ordinary }

  /// What each text in a field of references leads to. It is empty for any other field.
  package func links(in field: Field) -> [TaskLink] {
    switch field.kind {
    case .link: parent.map { [$0] } ?? []
    case .links: relations.blockers
    case .choice, .text, .day, .set, .map, .project: []
    }
  }
}
