/// For each vertex of a graph, the vertices that it points to. They all lie in one array, which is quick to build.
struct Adjacency: Sendable {
  typealias Edge = (from: Int, to: Int)

  /// Where each vertex's targets start, and at the end how many there are in all.
  private let starts: [Int]
  private let targets: [Int]

  /// Each vertex's targets keep the order of `edges`.
  init(count: Int, edges: [Edge]) {
    var starts = [Int](repeating: 0, count: count + 1)
    for edge in edges { starts[edge.from + 1] += 1 }
    for vertex in 0..<count { starts[vertex + 1] += starts[vertex] }

    var nextFree = starts
    var targets = [Int](repeating: 0, count: edges.count)
    for edge in edges {
      targets[nextFree[edge.from]] = edge.to
      nextFree[edge.from] += 1
    }
    self.starts = starts
    self.targets = targets
  }

  var count: Int { starts.count - 1 }

  subscript(vertex: Int) -> ArraySlice<Int> { targets[starts[vertex]..<starts[vertex + 1]] }

  /// For each vertex, a number that it shares with just those that it can reach and be reached from.
  ///
  /// This is Tarjan's algorithm, with a stack of its own in place of recursion.
  func stronglyConnectedComponents() -> [Int] {
    let unset = -1
    var components = [Int](repeating: unset, count: count)
    var visitOrder = [Int](repeating: unset, count: count)
    var earliestReached = [Int](repeating: 0, count: count)
    var nextEdge = starts
    var visitCount = 0
    var path: [Int] = []
    var withoutComponent: [Int] = []

    for root in 0..<count where visitOrder[root] == unset {
      path.append(root)
      while let vertex = path.last {
        if visitOrder[vertex] == unset {
          visitOrder[vertex] = visitCount
          earliestReached[vertex] = visitCount
          visitCount += 1
          withoutComponent.append(vertex)
        }
        if nextEdge[vertex] < starts[vertex + 1] {
          let target = targets[nextEdge[vertex]]
          nextEdge[vertex] += 1
          if visitOrder[target] == unset {
            path.append(target)
          } else if components[target] == unset {
            earliestReached[vertex] = min(earliestReached[vertex], visitOrder[target])
          }
          continue
        }
        path.removeLast()
        if let caller = path.last { earliestReached[caller] = min(earliestReached[caller], earliestReached[vertex]) }
        guard earliestReached[vertex] == visitOrder[vertex] else { continue }
        while components[vertex] == unset { components[withoutComponent.removeLast()] = vertex }
      }
    }
    return components
  }

  /// The vertices of a shortest way, both ends included. Nil if there is none.
  func shortestPath(from start: Int, to end: Int) -> [Int]? {
    var cameFrom = [start: start]
    var queue = [start][...]
    while cameFrom[end] == nil, let vertex = queue.popFirst() {
      for target in self[vertex] where cameFrom[target] == nil {
        cameFrom[target] = vertex
        queue.append(target)
      }
    }
    guard cameFrom[end] != nil else { return nil }
    let backwards = sequence(first: end) { $0 == start ? nil : cameFrom[$0] }
    return backwards.reversed()
  }
}
