import Platform
import TransitKit
import TransitPresentation
import UnicodeText

/// The tasks, sorted and prepared for searching and drawing.
///
/// It is built off the main thread, so that no key has to wait for that.
struct Catalog: Sendable {
  /// The tasks that a filter and a search leave, as indices into `tasks`.
  struct Selection: Sendable {
    var columns = Columns<[Int]>([])
    /// Those completed too long ago for the board, latest first.
    var older: [Int] = []
    /// Why the search cannot be read, as when it is half typed. It then narrows nothing down.
    var searchError: TransitError?
  }

  private(set) var tasks: [TransitTask] = []
  private var viewpoint = Viewpoint(projects: [], today: Day(ordinal: 0))
  private var order: TaskQuery.Order?
  /// Nil if no task has a link.
  private var graph: TaskGraph?
  private(set) var otherProblems: [Problem] = []
  private var all = Selection()
  private var indices: [UniqueID: Int] = [:]
  // Each of these has an element for every task.
  private var searchTexts: [SearchText] = []
  private var projectIDs: [UniqueID?] = []
  /// Only the tasks in a column are counted, since no other has a card.
  private var progresses: [ChecklistProgress] = []

  init() {}

  init(_ contents: TaskReader.Contents, now: Timestamp, order: TaskQuery.Order? = nil) {
    tasks = contents.tasks
    viewpoint = contents.viewpoint
    graph = contents.graph
    self.order = order
    otherProblems = contents.otherProblems
    indices = Dictionary(zip(tasks.map(\.id), tasks.indices)) { first, _ in first }
    projectIDs = tasks.map(\.project?.id)
    searchTexts = tasks.parallelMap { $0.searchText }
    arrange(Board(tasks: tasks, now: now, order: order))
    countChecklists()
  }

  var projects: [Project] { viewpoint.projects }

  func task(_ id: UniqueID) -> TransitTask? { indices[id].map { tasks[$0] } }

  func related(to task: TransitTask) -> RelatedTasks {
    graph.map { RelatedTasks(of: task, in: $0, lookUp: self.task) } ?? RelatedTasks()
  }

  func index(of id: UniqueID) -> Int? { indices[id] }

  /// How much of its checklist a task in a column has done.
  func progress(at index: Int) -> ChecklistProgress { progresses[index] }

  func openCount(in project: Project) -> Int {
    var count = 0
    for stage in Board.Stage.allCases where stage != .closed {
      count += all.columns[stage].count { projectIDs[$0] == project.id }
    }
    return count
  }

  /// The tasks that pass the filter and the search, which is in the query syntax.
  func select(_ filter: BoardFilter, query: String) -> Selection {
    if filter.count == 0, query.isEmpty { return all }
    var search: TaskMatcher?
    var searchError: TransitError?
    do {
      search = try self.search(for: query)
    } catch {
      searchError = error
    }
    let plainWords = search?.plainWords
    func matches(_ index: Int) -> Bool {
      if !filter.projects.isEmpty {
        guard let project = projectIDs[index], filter.projects.contains(project) else { return false }
      }
      if filter.others?.matches(tasks[index]) == false { return false }
      if let plainWords { return plainWords.allSatisfy(searchTexts[index].contains) }
      return search?.matches(tasks[index], searchText: searchTexts[index]) != false
    }
    var selection = Selection(older: all.older.filter(matches), searchError: searchError)
    for stage in Board.Stage.allCases { selection.columns[stage] = all.columns[stage].filter(matches) }
    return selection
  }

  /// Shows a status change that has yet to be written.
  mutating func anticipate(_ status: Status, of id: UniqueID, at now: Timestamp) {
    guard let index = indices[id], tasks[index].status != status else { return }
    all.columns[Board.Stage(of: tasks[index])].removeAll { $0 == index }
    if all.older.contains(index) {
      all.older.removeAll { $0 == index }
      progresses[index] = ChecklistProgress(of: tasks[index])
    }
    tasks[index].lifecycle = tasks[index].lifecycle.moved(to: status, at: now)
    // The write makes the version here the latest.
    tasks[index].presence = .here
    let column = all.columns[Board.Stage(status)]
    let row = column.firstIndex { Board.isAbove(tasks[index], tasks[$0], order: order) } ?? column.count
    all.columns[Board.Stage(status)].insert(index, at: row)
  }

  private func search(for text: String) throws(TransitError) -> TaskMatcher {
    var query = TaskQuery.everything
    try query.require(where: text, today: viewpoint.today)
    return try TaskMatcher(query, from: viewpoint) { reference throws(TransitError) in
      let wanted = TaskReference(reference)
      if let task = tasks.first(where: { wanted?.isSame(as: TaskReference(to: $0.id, number: $0.number)) == true }) {
        return task.id
      }
      throw TransitError(.taskNotFound, "There is no task \(reference.quoted).", fix: "Give a number such as T-42.")
    }
  }

  private mutating func arrange(_ board: Board) {
    for column in board.columns { all.columns[column.stage] = column.tasks.compactMap { indices[$0.id] } }
    all.older = board.older.compactMap { indices[$0.id] }
  }

  private mutating func countChecklists() {
    let inColumns = Board.Stage.allCases.flatMap { all.columns[$0] }
    let counted = inColumns.parallelMap { [tasks] in ChecklistProgress(of: tasks[$0]) }
    progresses = Array(repeating: ChecklistProgress(), count: tasks.count)
    for (index, progress) in zip(inColumns, counted) { progresses[index] = progress }
  }
}
