import TransitKit

/// Which tasks the board shows, apart from the search.
package struct BoardFilter: Sendable {
  /// The projects, which the user can change on the board. Empty means every project.
  package var projects: Set<UniqueID> = []
  /// The other filters that the board was opened with. Nil if there are none.
  package private(set) var others: TaskMatcher?
  private var otherQuery = TaskQuery()
  /// How many things those ask for.
  package private(set) var otherCount = 0

  /// The filter that lets every task pass.
  package init() {}

  package init(_ query: TaskQuery, reader: TaskReader) throws {
    var rest = query
    if case .projects(let references) = rest.filters.removeValue(forKey: TaskField.project.key) {
      projects = Set(try references.map(reader.projects().find).map(\.id))
    }
    guard rest.hasFilters else { return }
    otherQuery = rest
    others = try reader.matcher(for: rest)
    otherCount = rest.filters.count + rest.conditions.count + (rest.statuses.isEmpty ? 0 : 1)
  }

  func impliedValues(from viewpoint: Viewpoint) -> [FieldKey: FieldValue] {
    var values = otherQuery.impliedValues(from: viewpoint)
    if projects.count == 1, let project = viewpoint.projects.first(where: { projects.contains($0.id) }) {
      values[TaskField.project.key] = .project(project)
    }
    return values
  }

  /// How many things it filters by. Each project counts as one.
  package var count: Int { projects.count + otherCount }
}
