import UnicodeText

/// A query that is ready to run, because the projects, people and tasks that it names have been looked up.
package struct TaskMatcher: Sendable {
  typealias Test = @Sendable (TransitTask) -> Bool
  /// Gives the id of the task that a user's reference names.
  package typealias TaskLookup = (String) throws(TransitError) -> UniqueID

  private let query: TaskQuery
  private var conditions: [ReadyCondition] = []
  private var asksForWords = false

  /// A condition's words are kept apart, so that a task's text is prepared only once for all of them.
  private struct ReadyCondition: Sendable {
    var tests: [Test] = []
    var words: [SearchText] = []
    let isNegated: Bool

    var isOneWord: Bool { tests.isEmpty && words.count == 1 && !isNegated }

    func holds(for task: TransitTask, searchText: SearchText) -> Bool {
      let anyHolds = words.contains(where: searchText.contains) || tests.contains { $0(task) }
      return anyHolds != isNegated
    }
  }

  /// Throws if the query names a project or a task that is not there.
  package init(_ query: TaskQuery, from viewpoint: Viewpoint, findTask: TaskLookup) throws(TransitError) {
    self.query = query
    for condition in query.allConditions {
      var ready = ReadyCondition(isNegated: condition.isNegated)
      for alternative in condition.alternatives {
        switch alternative {
        case .field(let field, let filter):
          ready.tests.append(try filter.test(of: field, from: viewpoint, findTask: findTask))
        case .absent(let field): ready.tests.append { $0.fields[field.key] == nil }
        case .status(let status): ready.tests.append { $0.status == status }
        case .state(let state): ready.tests.append { state.holds(for: $0, from: viewpoint) }
        case .word(let word): ready.words.append(word)
        }
      }
      if !ready.words.isEmpty { asksForWords = true }
      conditions.append(ready)
    }
  }

  /// - Parameter prepared: The task's `searchText`, if the caller has it at hand.
  package func matches(_ task: TransitTask, searchText prepared: SearchText? = nil) -> Bool {
    guard query.admits(task.status) else { return false }
    let searchText = prepared ?? (asksForWords ? task.searchText : Self.noText)
    return conditions.allSatisfy { $0.holds(for: task, searchText: searchText) }
  }

  /// The words that a task's `searchText` must all contain. Nil if the query asks for anything else as well.
  ///
  /// A caller that has the texts at hand can then search without touching the tasks, which is twice as quick.
  package var plainWords: [SearchText]? {
    guard query.includesClosed, query.statuses.isEmpty else { return nil }
    guard conditions.allSatisfy(\.isOneWord) else { return nil }
    return conditions.flatMap(\.words)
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

  private static let noText = SearchText("")
}
