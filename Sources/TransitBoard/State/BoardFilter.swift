import TransitKit

/// Which tasks the board shows, apart from the search.
struct BoardFilter: Sendable {
  /// The projects, which the user can change on the board. Empty means every project.
  var projects: Set<UniqueID> = []
  /// The other filters that the board was opened with. Nil if there are none.
  private(set) var others: TaskMatcher?
  /// How many things those ask for.
  private(set) var otherCount = 0

  /// The filter that lets every task pass.
  init() {}

  init(_ query: TaskQuery, reader: TaskReader) throws {
    var rest = query
    if case .projects(let references) = rest.filters.removeValue(forKey: TaskField.project.key) {
      projects = Set(try references.map(reader.projects().find).map(\.id))
    }
    guard rest.hasFilters else { return }
    others = try reader.matcher(for: rest)
    otherCount = rest.filters.count + rest.conditions.count + (rest.statuses.isEmpty ? 0 : 1)
  }

  /// How many things it filters by. Each project counts as one.
  var count: Int { projects.count + otherCount }
}
