/// Every task with its parent and its blockers, and all that follows from those.
///
/// Building it takes time in proportion to the tasks and links, and nothing in it is recursive.
package struct TaskGraph: Sendable {
  /// What the graph needs to know of a task.
  package struct Node: Sendable {
    package let id: UniqueID
    package let number: Int?
    package let status: Status?
    let links: StatedLinks?

    package init(id: UniqueID, number: Int?, status: Status?, links: StatedLinks?) {
      self.id = id
      self.number = number
      self.status = status
      self.links = links
    }

    package init(_ task: TransitTask) {
      // What a file with conflict markers seems to say is only one side's word.
      var status = task.isDamaged ? nil : task.status
      if task.isDoneOnlyElsewhere { status = .inProgress }
      self.init(id: task.id, number: task.number, status: status, links: StatedLinks(in: task.fields))
    }

    var isOpen: Bool { status?.isTerminal != true }
    /// Only a task that has links is known to have one.
    var ownPriority: Priority { links?.priority ?? .ordinary }
    var reference: TaskReference { TaskReference(to: id, number: number) }
  }

  // A task is known by its index in `nodes`, and each array below has an element for every task.
  let nodes: [Node]
  let index: NodeIndex
  let parents: [Int?]
  /// The blockers that are here.
  let blockers: Adjacency
  let children: Adjacency
  let cycles: Cycles
  private(set) var isBlocked: [Bool] = []
  private(set) var dependentCounts: [Int] = []
  private(set) var inheritedFrom: [Int?] = []

  package init(_ nodes: [Node]) {
    let index = NodeIndex(nodes)
    var parents = [Int?](repeating: nil, count: nodes.count)
    var blockerEdges: [Adjacency.Edge] = []
    var childEdges: [Adjacency.Edge] = []
    var haveOpenBlockers: [Int] = []
    for task in nodes.indices {
      guard let links = nodes[task].links else { continue }
      parents[task] = index.find(links.parent).position
      if let parent = parents[task] { childEdges.append((from: parent, to: task)) }
      var hasOpenBlocker = false
      for case let reference? in links.blockers {
        let blocker = index.find(reference).position
        if let blocker { blockerEdges.append((from: task, to: blocker)) }
        let isDone = blocker.map { nodes[$0].status == .done } ?? false
        if !isDone { hasOpenBlocker = true }
      }
      if hasOpenBlocker { haveOpenBlockers.append(task) }
    }

    self.nodes = nodes
    self.index = index
    self.parents = parents
    blockers = Adjacency(count: nodes.count, edges: blockerEdges)
    children = Adjacency(count: nodes.count, edges: childEdges)
    cycles = Cycles(count: nodes.count, blockerEdges: blockerEdges, childEdges: childEdges)
    isBlocked = blockedTasks(below: haveOpenBlockers)
    dependentCounts = countDependents()
    inheritedFrom = sourcesOfPriority()
  }

  /// The same graph with these tasks added, or put in place of those that have their ids.
  package func updated(with tasks: [TransitTask]) -> TaskGraph {
    var updated = nodes
    for task in tasks {
      if let position = index.position(of: task.id) {
        updated[position] = Node(task)
      } else {
        updated.append(Node(task))
      }
    }
    return TaskGraph(updated)
  }

  // MARK: Asking about tasks

  package func children(of id: UniqueID) -> [UniqueID] {
    guard let task = index.position(of: id) else { return [] }
    return children[task].map { nodes[$0].id }
  }

  /// The tasks that name this one as a blocker.
  package func dependents(of id: UniqueID) -> [UniqueID] {
    guard let task = index.position(of: id) else { return [] }
    return nodes.indices.filter { blockers[$0].contains(task) }.map { nodes[$0].id }
  }

  /// The task's parent, that one's parent, and so on.
  package func ancestors(of id: UniqueID) -> [UniqueID] {
    guard var task = index.position(of: id) else { return [] }
    var seen: Set<Int> = [task]
    var ancestors: [UniqueID] = []
    while let parent = parents[task], seen.insert(parent).inserted {
      ancestors.append(nodes[parent].id)
      task = parent
    }
    return ancestors
  }

  /// Whether the link from a task to its parent is part of a cycle.
  package func isInCycle(parentOf id: UniqueID) -> Bool {
    guard let task = index.position(of: id), let parent = parents[task] else { return false }
    return cycles.includes(.parent(parent, of: task))
  }

  /// Whether the link from a task to one of its blockers is part of a cycle.
  package func isInCycle(blocker: UniqueID, of id: UniqueID) -> Bool {
    guard let task = index.position(of: id), let blocker = index.position(of: blocker) else { return false }
    return cycles.includes(.blocker(blocker, of: task))
  }

  /// The open tasks that were blocked in an earlier graph, and no longer are.
  package func unblocked(since earlier: TaskGraph) -> [UniqueID] {
    let wereBlocked = earlier.nodes.indices.filter { earlier.isBlocked[$0] }.map { earlier.nodes[$0].id }
    return wereBlocked.filter { id in
      guard let task = index.position(of: id) else { return false }
      return nodes[task].isOpen && !isBlocked[task]
    }
  }

  // MARK: Working it out

  /// The open tasks that are among these, descend from one of them or are in a cycle.
  private func blockedTasks(below tasks: [Int]) -> [Bool] {
    var isHeldUp = [Bool](repeating: false, count: nodes.count)
    var pending = tasks
    while let task = pending.popLast() {
      if isHeldUp[task] { continue }
      isHeldUp[task] = true
      pending += children[task]
    }
    return nodes.indices.map { nodes[$0].isOpen && (isHeldUp[$0] || cycles.includes($0)) }
  }

  private func countDependents() -> [Int] {
    var counts = [Int](repeating: 0, count: nodes.count)
    // A list may name one blocker twice.
    var lastCounted = [Int?](repeating: nil, count: nodes.count)
    for task in nodes.indices where nodes[task].isOpen {
      for blocker in blockers[task] where lastCounted[blocker] != task {
        lastCounted[blocker] = task
        counts[blocker] += 1
      }
    }
    return counts
  }

  /// For each open task, the most pressing of the open tasks that it holds up, directly or through others.
  ///
  /// The most pressing tasks go first, so each task's blockers have to be visited only once.
  private func sourcesOfPriority() -> [Int?] {
    var sources = [Int?](repeating: nil, count: nodes.count)
    var isVisited = [Bool](repeating: false, count: nodes.count)
    let linked = nodes.indices.filter { nodes[$0].isOpen && nodes[$0].links != nil }
    var waiting: [Int] = []
    var awaited: [Int] = []
    for priority in Priority.allCases {
      for source in linked where nodes[source].ownPriority == priority {
        waiting.append(source)
        while let task = waiting.popLast() {
          if isVisited[task] { continue }
          isVisited[task] = true
          // A task also waits for the blockers of its ancestors.
          if let parent = parents[task] { waiting.append(parent) }
          awaited += blockers[task]
          while let blocker = awaited.popLast() {
            guard nodes[blocker].isOpen, sources[blocker] == nil else { continue }
            sources[blocker] = source
            waiting.append(blocker)
            // The work on a blocker that has children is done in those.
            awaited += children[blocker]
          }
        }
      }
    }
    return sources
  }
}
