import TransitStore

/// The tasks around one task, for its page.
package struct RelatedTasks: Sendable {
  package struct Blocker: Sendable {
    package let link: TaskLink
    /// Nil if it is not here.
    package let task: TransitTask?
    /// The task whose file names it: the task itself, or one of its ancestors.
    package let owner: TransitTask
  }

  package private(set) var parent: TransitTask?
  /// Its own, and then those of its ancestors that are not done.
  package private(set) var blockers: [Blocker] = []
  package private(set) var children: [TransitTask] = []
  /// The tasks that name it as a blocker.
  package private(set) var dependents: [TransitTask] = []

  package init() {}

  /// - Parameter lookUp: Gives the task that has an id.
  package init(of task: TransitTask, in graph: TaskGraph, lookUp: (UniqueID) -> TransitTask?) {
    func tasks(_ ids: [UniqueID]) -> [TransitTask] {
      ids.compactMap(lookUp).sorted { ($0.number ?? .max, $0.path) < ($1.number ?? .max, $1.path) }
    }
    parent = task.parent?.foundID.flatMap(lookUp)
    children = tasks(graph.children(of: task.id))
    dependents = tasks(graph.dependents(of: task.id))
    let ancestors = task.isBlocked ? graph.ancestors(of: task.id).compactMap(lookUp) : []
    for owner in [task] + ancestors {
      for link in owner.blockers where owner.id == task.id || link.status != .done {
        blockers.append(Blocker(link: link, task: link.foundID.flatMap(lookUp), owner: owner))
      }
    }
  }
}
