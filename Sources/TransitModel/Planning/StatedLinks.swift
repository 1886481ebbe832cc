/// What one task's file says about other tasks, which is all that the graph needs of it.
package struct StatedLinks: Equatable, Sendable {
  package var parent: TaskReference?
  /// One for each item of `blockedBy`. Nil stands for an item that is no reference.
  package var blockers: [TaskReference?] = []
  /// The task's own priority, which its blockers inherit.
  package var priority: Priority?

  package init() {}

  /// Nil if the task names no other.
  package init?(in fields: FieldValues) {
    parent = fields[.parent].flatMap { TaskReference($0) }
    blockers = (fields[.blockedBy] ?? []).map { TaskReference($0) }
    guard parent != nil || !blockers.isEmpty else { return nil }
    priority = fields[.priority]
  }
}
