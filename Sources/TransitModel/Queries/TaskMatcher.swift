/// A query that is ready to run, because the projects that it names have been looked up.
package struct TaskMatcher: Sendable {
  private let query: TaskQuery
  private var tests: [(key: FieldKey, passes: @Sendable (FieldValue) -> Bool)] = []

  /// Throws if the query names a project that is not among these.
  package init(_ query: TaskQuery, projects: [Project]) throws(TransitError) {
    self.query = query
    for (key, filter) in query.filters { tests.append((key, try filter.test(among: projects))) }
  }

  package func matches(_ task: TransitTask) -> Bool {
    guard query.admits(task.status) else { return false }
    return tests.allSatisfy { test in task.fields[test.key].map(test.passes) == true }
  }

  /// The tasks that match, in the query's order and up to its limit.
  package func select(from tasks: [TransitTask]) -> [TransitTask] {
    let matching = tasks.indices.filter { matches(tasks[$0]) }
    let ranked = matching.map { (index: $0, key: query.order.key(of: tasks[$0]), number: tasks[$0].number ?? .max) }
    let sorted = ranked.sorted { left, right in
      if left.key != right.key { return left.key < right.key }
      if left.number != right.number { return left.number < right.number }
      return TransitTask.creationOrder(tasks[left.index], tasks[right.index])
    }
    let indices = sorted.prefix(max(0, query.limit ?? .max)).map(\.index)
    // A copy of thousands of tasks is slow, so none is made if nothing was left out or reordered.
    if indices.elementsEqual(tasks.indices) { return tasks }
    return indices.map { tasks[$0] }
  }
}
