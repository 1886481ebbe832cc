import UnicodeText

/// Which tasks to list, and in what order. Values of one filter are alternatives; all filters must hold.
package struct TaskQuery: Sendable {
  package struct MetadataFilter: Sendable {
    let key: String
    /// Nil accepts any value.
    let value: String?

    package init(key: String, value: String?) {
      self.key = key
      self.value = value
    }
  }

  package enum Order: String, CaseIterable, Sendable {
    case number, name, status, type, project, due, created, changed, modified
  }

  /// Whether done and abandoned tasks are listed although `statuses` is empty.
  package var includesClosed = false
  package var statuses: [Status] = []
  package var types: [TaskType] = []
  package var projects: [Project] = []
  package var tags: [String] = []
  package var metadata: [MetadataFilter] = []
  package var dueBefore: Day?
  package var order = Order.number
  package var limit: Int?

  package init() {}

  /// Every task, closed ones included, by number.
  package static var everything: TaskQuery {
    var query = TaskQuery()
    query.includesClosed = true
    return query
  }

  package func run(on tasks: [TransitTask]) -> [TransitTask] {
    let matching = tasks.indices.filter { matches(tasks[$0]) }
    let keys = matching.map { (sortKey(tasks[$0]), tasks[$0].number ?? .max) }
    let positions = matching.indices.sorted { left, right in
      if keys[left] == keys[right] { return TransitTask.creationOrder(tasks[matching[left]], tasks[matching[right]]) }
      return keys[left] < keys[right]
    }.prefix(limit ?? .max).map { matching[$0] }
    // Copying thousands of tasks shows, and usually they come as they are wanted.
    return positions.elementsEqual(tasks.indices) ? tasks : positions.map { tasks[$0] }
  }

  /// Whether a task with this status can match.
  package func admits(_ status: Status?) -> Bool {
    statuses.isEmpty ? includesClosed || status?.isTerminal != true : statuses.contains { $0 == status }
  }

  package func matches(_ task: TransitTask) -> Bool {
    func any<Value>(_ choices: [Value], _ holds: (Value) -> Bool) -> Bool {
      choices.isEmpty || choices.contains(where: holds)
    }
    return admits(task.status)
      && any(types) { $0 == task.type }
      && any(projects) { $0.id == task.project?.id }
      && any(tags) { tag in task.tags.contains(where: tag.isSameTag) }
      && any(metadata) { filter in task.metadata[filter.key].map { $0 == filter.value ?? $0 } ?? false }
      && dueBefore.map { limit in task.due.map { $0 < limit } ?? false } ?? true
  }

  private enum SortKey: Comparable {
    case text(String)
    case rank(Int64)
    case absent
  }

  private func sortKey(_ task: TransitTask) -> SortKey {
    func position<Value: CaseIterable & Equatable>(_ value: Value?) -> SortKey? {
      Array(Value.allCases).firstIndex { $0 == value }.map { .rank(Int64($0)) }
    }
    let key: SortKey? =
      switch order {
      case .number: nil
      case .name: .text(task.name.searchFolded)
      case .status: position(task.status)
      case .type: position(task.type)
      case .project: task.project.map { .text($0.name.searchFolded) }
      case .due: task.due.map { .rank(Int64($0.ordinal)) }
      case .created: task.creationDate.map { .rank(-$0.milliseconds) }
      case .changed: task.lastStatusChangeDate.map { .rank(-$0.milliseconds) }
      case .modified: task.modificationDate.map { .rank(-$0.milliseconds) }
      }
    return key ?? .absent
  }
}
