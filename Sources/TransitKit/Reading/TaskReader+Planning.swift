import TransitStore
import UnicodeText

/// What `next` answers.
package struct NextTasks: Sendable {
  /// The best first.
  package let tasks: [TransitTask]
  /// How many tasks are ready, including those that the limit has cut off.
  package let readyCount: Int
  /// The labels of the other open tasks that pass the filters, by what keeps each back.
  package let keptBack: [Readiness.Obstacle: [String]]
  /// The tasks that are done on another branch, and block others until that is merged into this one.
  package let blockersDoneElsewhere: [TransitTask]
  package let problems: [Problem]
}

/// A tag, with how many tasks have it.
package struct TagUse: Sendable {
  package let tag: String
  package var count = 0
  package var openCount = 0
}

extension TaskReader {
  /// The best tasks to start among those that pass a query's filters, up to its limit. It looks at all branches.
  package func next(among query: TaskQuery, onlyApproved: Bool) throws -> NextTasks {
    try next(in: onAllBranches.overview(), among: query, onlyApproved: onlyApproved)
  }

  func next(in overview: Overview, among query: TaskQuery, onlyApproved: Bool) throws -> NextTasks {
    let snapshot = overview.snapshot
    var readiness = try loader.viewpoint(of: snapshot, withMilestones: false).readiness
    if onlyApproved { readiness.requiresApproval = true }
    var ordered = query
    ordered.order = .next
    let matcher = try loader.matcher(for: ordered, in: overview)

    var ready: [TransitTask] = []
    var keptBack: [Readiness.Obstacle: [String]] = [:]
    var doneElsewhere: [TransitTask] = []
    for task in overview.tasks(including: overview.plainIndices { !$0.status.isTerminal }) {
      if task.isDoneOnlyElsewhere, task.relations.dependentCount > 0 { doneElsewhere.append(task) }
      guard task.isOpen, matcher.matches(task) else { continue }
      if let obstacle = readiness.obstacle(to: task) {
        keptBack[obstacle, default: []].append(task.label)
      } else {
        ready.append(task)
      }
    }
    return NextTasks(
      tasks: matcher.select(from: ready), readyCount: ready.count, keptBack: keptBack,
      blockersDoneElsewhere: doneElsewhere.sorted(by: TransitTask.creationOrder),
      problems: snapshot.problems + snapshot.projects.config.notices)
  }

  /// - Parameter reference: The task at the top. Nil takes every open task that has a link.
  package func tree(of reference: String?) throws -> (tree: PlanTree, problems: [Problem]) {
    let snapshot = try loader.load()
    let root = try reference.map { try snapshot.find($0).task.id }
    return (PlanTree(of: snapshot.allTasks, root: root), snapshot.problems)
  }

  /// Every milestone with its tasks, and what is wrong with any task or milestone.
  package func milestones() throws -> (all: [MilestoneProgress], problems: [Problem]) {
    let snapshot = try loader.load()
    let files = try loader.milestones().map(\.file)
    let all = MilestoneProgress.all(of: files.map(\.milestone), tasks: snapshot.allTasks)
    return (all, snapshot.problems + files.flatMap(\.notices))
  }

  /// The tags of the tasks that a query picks, the most used first. Spellings that differ only in case count as one.
  package func tags(of query: TaskQuery) throws -> (tags: [TagUse], problems: [Problem]) {
    let listing = try listing(of: query)
    var uses: [String: TagUse] = [:]
    for task in listing.tasks {
      for tag in [].addingNewItems(task.tags) {
        var use = uses[tag.itemKey] ?? TagUse(tag: tag)
        use.count += 1
        if task.isOpen { use.openCount += 1 }
        uses[tag.itemKey] = use
      }
    }
    let sorted = uses.sorted { (-$0.value.count, $0.key) < (-$1.value.count, $1.key) }
    return (sorted.map(\.value), listing.problems)
  }
}
