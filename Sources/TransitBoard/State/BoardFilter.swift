import TransitKit

/// Which tasks the board shows, apart from the search.
struct BoardFilter: Sendable {
  /// The projects, which the user can change on the board. Empty means every project.
  var projects: Set<UniqueID> = []
  /// The other filters that the board was opened with. Nil if there are none.
  private(set) var others: TaskMatcher?
  /// What those filter by, for a sentence.
  private(set) var otherNouns: [String] = []

  /// The filter that lets every task pass.
  init() {}

  init(_ query: TaskQuery, projects known: [Project]) throws(TransitError) {
    var rest = query
    if case .projects(let references) = rest.filters.removeValue(forKey: TaskField.project.key) {
      projects = Set(try references.map(known.find).map(\.id))
    }
    guard rest.hasFilters else { return }
    others = try TaskMatcher(rest, projects: known)
    if !rest.statuses.isEmpty { otherNouns.append("status") }
    otherNouns += Field.all.filter { rest.filters[$0.key] != nil }.map(\.noun)
  }

  /// How many things it filters by. Each project counts as one.
  var count: Int { projects.count + otherNouns.count }
}
