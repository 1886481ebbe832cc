/// The tasks that wait for each other in a circle, through blockers and parents together.
///
/// A task has two moments, its start and its finish, and each waits for others:
///
/// - A task's finish waits for its own start, and for the finish of each child.
/// - A task's start waits for the finish of each blocker, and for the start of its parent.
///
/// So a child that is blocked by its parent is in a cycle, and one that is blocked by a sibling is not.
struct Cycles: Sendable {
  /// One link in a task's file, between two indices of the graph.
  enum Link {
    case blocker(Int, of: Int)
    case parent(Int, of: Int)
  }

  private let waits: Adjacency
  private let components: [Int]
  private var isInCycle: [Bool]

  init(count: Int, blockerEdges: [Adjacency.Edge], childEdges: [Adjacency.Edge]) {
    var edges: [Adjacency.Edge] = (0..<count).map { (from: Self.finish($0), to: Self.start($0)) }
    edges.reserveCapacity(count + blockerEdges.count + 2 * childEdges.count)
    for (task, blocker) in blockerEdges { edges.append((from: Self.start(task), to: Self.finish(blocker))) }
    for (parent, child) in childEdges {
      edges.append((from: Self.start(child), to: Self.start(parent)))
      edges.append((from: Self.finish(parent), to: Self.finish(child)))
    }
    waits = Adjacency(count: 2 * count, edges: edges)
    components = waits.stronglyConnectedComponents()

    isInCycle = Array(repeating: false, count: count)
    for edge in edges where components[edge.from] == components[edge.to] { isInCycle[Self.task(of: edge.from)] = true }
  }

  func includes(_ task: Int) -> Bool { isInCycle[task] }

  func includes(_ link: Link) -> Bool { waitInCycle(of: link) != nil }

  /// The tasks of a shortest cycle through a link, from the task that has the link back to that task.
  func path(through link: Link) -> [Int]? {
    guard let wait = waitInCycle(of: link), let moments = waits.shortestPath(from: wait.to, to: wait.from) else {
      return nil
    }
    var tasks: [Int] = []
    for task in moments.map(Self.task) where task != tasks.last { tasks.append(task) }
    switch link {
    case .blocker(_, let task): return [task] + tasks
    // The wait that closes the cycle may be the parent's for its child, and then the way starts at the child.
    case .parent(_, let task): return tasks.first == task ? tasks + [task] : [task] + tasks
    }
  }

  private func waitInCycle(of link: Link) -> Adjacency.Edge? {
    let edges: [Adjacency.Edge] =
      switch link {
      case .blocker(let blocker, let task): [(Self.start(task), Self.finish(blocker))]
      case .parent(let parent, let task):
        [(Self.start(task), Self.start(parent)), (Self.finish(parent), Self.finish(task))]
      }
    return edges.first { components[$0.from] == components[$0.to] }
  }

  private static func start(_ task: Int) -> Int { 2 * task }
  private static func finish(_ task: Int) -> Int { 2 * task + 1 }
  private static func task(of moment: Int) -> Int { moment / 2 }
}
