/// Which tasks to list, and in what order. The values of one filter are alternatives, and all filters must hold.
///
/// A new query picks every open task, by number.
public struct TaskQuery: Equatable, Sendable {
  /// Whether done and abandoned tasks are listed although `statuses` is empty.
  public var includesClosed = false
  /// The statuses to list. If it is empty, `includesClosed` decides.
  public var statuses: [Status] = []
  public var order = Order.number
  /// How many tasks to list at most.
  public var limit: Int?

  package var filters: [FieldKey: FieldFilter] = [:]
  /// What must hold besides the filters.
  package private(set) var conditions: [Condition] = []
  /// Whether one of the conditions asks for a status, so that it and not `includesClosed` decides.
  private var hasStatusCondition = false

  public init() {}

  /// Every task, closed ones included, by number.
  public static var everything: TaskQuery {
    var query = TaskQuery()
    query.includesClosed = true
    return query
  }

  /// Whether a task with this status can match.
  package func admits(_ status: Status?) -> Bool {
    guard statuses.isEmpty else { return statuses.contains { $0 == status } }
    return includesClosed || hasStatusCondition || status?.isTerminal != true
  }

  /// Whether the query asks for more than a task being open or closed.
  package var hasFilters: Bool { !statuses.isEmpty || !filters.isEmpty || !conditions.isEmpty }

  /// The filters and the other conditions.
  var allConditions: [Condition] {
    let ofFilters = Field.all.compactMap { field in filters[field.key].map { Condition([.field(field, $0)]) } }
    return ofFilters + conditions
  }
}

/// A filter takes the place of any earlier one on its field. One without any value lets every task pass.
extension TaskQuery {
  public mutating func require<Value: CaseIterable>(_ field: TaskField<Value>, toBeOneOf values: [Value]) {
    filter(field.key, by: .choices(values.compactMap { field.wrap($0).choice }))
  }

  /// Case does not count. For `parent`, each text is a reference to a task.
  public mutating func require(_ field: TaskField<String>, toBeOneOf texts: [String]) {
    filter(field.key, by: .words(texts))
  }

  /// - Parameter references: Each is a project's UUID, file stem or name.
  public mutating func require(_ field: TaskField<Project>, toBeOneOf references: [String]) {
    filter(field.key, by: .projects(references))
  }

  /// Case does not count.
  public mutating func require(_ field: TaskField<[String]>, toHaveOneOf items: [String]) {
    filter(field.key, by: .words(items))
  }

  public mutating func require(_ field: TaskField<Day>, toBeBefore day: Day) {
    filter(field.key, by: .before(day))
  }

  /// - Parameter entries: Each key with the value that it must have. Nil accepts any value.
  public mutating func require(
    _ field: TaskField<[String: String]>, toHaveOneOf entries: KeyValuePairs<String, String?>
  ) {
    filter(field.key, by: .entries(entries.map { FieldFilter.Entry(key: $0, value: $1) }))
  }

  package mutating func filter(_ key: FieldKey, by filter: FieldFilter) {
    filters[key] = filter.isEmpty ? nil : filter
  }
}

/// Each of these adds to what the query asks already.
extension TaskQuery {
  public mutating func require(_ state: TaskState) { require(Condition([.state(state)])) }

  /// Adds the terms of a text such as `type:bug,chore #v2 -#later @ann is:ready`.
  ///
  /// - Parameter today: The day from which a term such as `due:friday` is counted.
  public mutating func require(where text: String, today: Day) throws(TransitError) {
    for condition in try QueryText(today: today).conditions(in: text) { require(condition) }
  }

  package mutating func require(_ condition: Condition) {
    guard !condition.alternatives.isEmpty else { return }
    conditions.append(condition)
    if condition.asksForStatus { hasStatusCondition = true }
  }
}
