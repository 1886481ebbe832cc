import Platform
import TransitKit
import UnicodeText

/// The tasks, sorted and prepared for searching and drawing.
///
/// It is built off the main thread, so that no key has to wait for that.
package struct Catalog: Sendable {
  /// The tasks that a filter and a search leave, as indices into `tasks`.
  package struct Selection: Sendable {
    package var columns = Columns<[Int]>([])
    /// Those completed too long ago for the board, latest first.
    package var older: [Int] = []
    /// Why the search cannot be read, as when it is half typed. It then narrows nothing down.
    package var searchError: TransitError?
    /// The values with which a new task starts, so that it is among them.
    package var impliedValues: [FieldKey: FieldValue] = [:]

    package init() {}
  }

  package private(set) var tasks: [TransitTask] = []
  package private(set) var viewpoint = Viewpoint(projects: [], today: Day(ordinal: 0))
  private var order: TaskQuery.Order?
  /// Nil if no task has a link.
  private var graph: TaskGraph?
  package private(set) var otherProblems: [Problem] = []
  private var all = Selection()
  private var indices: [UniqueID: Int] = [:]
  // Each of these has an element for every task.
  private var searchTexts: [SearchText] = []
  private var lastSigns: [Timestamp?] = []
  private var projectIDs: [UniqueID?] = []
  /// Only the tasks in a column are counted, since no other has a card.
  private var progresses: [ChecklistProgress] = []

  package init() {}

  package init(_ contents: TaskReader.Contents, now: Timestamp, order: TaskQuery.Order? = nil) {
    tasks = contents.tasks
    viewpoint = contents.viewpoint
    graph = contents.graph
    otherProblems = contents.otherProblems
    indices = Dictionary(zip(tasks.map(\.id), tasks.indices)) { first, _ in first }
    projectIDs = tasks.map(\.project?.id)
    let comments = contents.comments
    searchTexts = tasks.parallelMap { $0.searchText(with: comments[$0.id] ?? []) }
    lastSigns = tasks.map { $0.claim == nil ? nil : $0.lastSign(with: comments[$0.id] ?? []) }
    arrange(by: order, now: now)
    countChecklists()
  }

  package var projects: [Project] { viewpoint.projects }

  package func task(_ id: UniqueID) -> TransitTask? { indices[id].map { tasks[$0] } }

  package func related(to task: TransitTask) -> RelatedTasks {
    graph.map { RelatedTasks(of: task, in: $0, lookUp: self.task) } ?? RelatedTasks()
  }

  package func index(of id: UniqueID) -> Int? { indices[id] }

  /// How much of its checklist a task in a column has done.
  package func progress(at index: Int) -> ChecklistProgress { progresses[index] }

  /// When the holder of a task was last heard of. Nil if it has none.
  package func lastSign(at index: Int) -> Timestamp? { lastSigns[index] }

  /// The values that a picker offers for a field: its choices, or what is in use, the commonest first.
  package func suggestions(for field: Field) -> [String] {
    if case .choice(let choices) = field.kind { return choices.names }
    guard field.kind == .text || field.kind == .set else { return [] }
    let isMilestone = field.key == TaskField.milestone.key
    var known = isMilestone ? viewpoint.milestones.filter { !$0.isClosed }.map(\.name) : []
    if field.namesPerson, let actor = viewpoint.readiness.actor { known.append(actor) }
    var counts: [String: Int] = [:]
    for task in tasks where task.isOpen || !isMilestone {
      for text in task.fields[field.key]?.texts ?? [] { counts[text, default: 0] += 1 }
    }
    let used = counts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map(\.key)
    var seen: Set<String> = []
    return (known + used).filter { seen.insert($0.itemKey).inserted }
  }

  package func openCount(in project: Project) -> Int {
    var count = 0
    for stage in Board.Stage.allCases where stage != .closed {
      count += all.columns[stage].count { projectIDs[$0] == project.id }
    }
    return count
  }

  /// The tasks that pass the filter and the search, which is in the query syntax.
  package func select(_ filter: BoardFilter, query: String) -> Selection {
    if filter.count == 0, query.isEmpty { return all }
    var search: TaskMatcher?
    var selection = Selection()
    selection.impliedValues = filter.impliedValues(from: viewpoint)
    do {
      var terms = TaskQuery.everything
      try terms.require(where: query, today: viewpoint.today)
      search = try matcher(for: terms)
      selection.impliedValues.merge(terms.impliedValues(from: viewpoint)) { _, searched in searched }
    } catch {
      selection.searchError = error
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
    selection.older = all.older.filter(matches)
    for stage in Board.Stage.allCases { selection.columns[stage] = all.columns[stage].filter(matches) }
    return selection
  }

  /// Shows a status change that has yet to be written.
  package mutating func anticipate(_ status: Status, of id: UniqueID, at now: Timestamp) {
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

  private func matcher(for query: TaskQuery) throws(TransitError) -> TaskMatcher {
    try TaskMatcher(query, from: viewpoint) { reference throws(TransitError) in
      let wanted = TaskReference(reference)
      if let task = tasks.first(where: { wanted?.isSame(as: TaskReference(to: $0.id, number: $0.number)) == true }) {
        return task.id
      }
      throw TransitError(.taskNotFound, "There is no task \(reference.quoted).", fix: "Give a number such as T-42.")
    }
  }

  /// Sorts the columns. Nil is the board's own order.
  package mutating func arrange(by order: TaskQuery.Order?, now: Timestamp) {
    self.order = order
    let board = Board(tasks: tasks, now: now, order: order)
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
