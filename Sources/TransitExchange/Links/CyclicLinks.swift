import TransitKit

/// Finds the links that an import has to leave out, because tasks would wait for each other through them.
enum CyclicLinks {
  /// Asking for the ancestors of more tasks could take quadratic time.
  private static let mostExamined = 1000

  static func among(_ links: [IncomingLink], of incoming: [TransitTask], beside held: HeldTasks) -> Set<IncomingLink> {
    guard !links.isEmpty else { return [] }
    let tasks = held.all + incoming.filter { held[$0.id] == nil }
    func cycles(among links: [IncomingLink]) -> (links: [IncomingLink], graph: TaskGraph) {
      let linksByTask = Dictionary(grouping: links, by: \.task)
      let nodes = tasks.map { task in
        var linked = task
        linked.add(linksByTask[task.id] ?? []) { TaskReference(to: $0, number: nil) }
        return TaskGraph.Node(linked)
      }
      let graph = TaskGraph(nodes)
      let cyclic = links.filter { link in
        link.kind == .parent
          ? graph.isInCycle(parentOf: link.task) : graph.isInCycle(blocker: link.target, of: link.task)
      }
      return (cyclic, graph)
    }

    var dropped = Set(cycles(among: links.filter { $0.kind == .parent }).links)
    // Other trackers let a task depend on its own parent or child. Those go first, which often saves the rest.
    let (suspects, graph) = cycles(among: links.filter { !dropped.contains($0) })
    guard !suspects.isEmpty else { return dropped }
    for link in suspects.prefix(mostExamined) where link.kind == .blocker {
      let isInOneLine =
        graph.ancestors(of: link.task).contains(link.target) || graph.ancestors(of: link.target).contains(link.task)
      if isInOneLine { dropped.insert(link) }
    }
    return dropped.union(cycles(among: links.filter { !dropped.contains($0) }).links.filter { $0.kind == .blocker })
  }
}
