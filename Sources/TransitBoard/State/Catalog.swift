import TransitKit
import UnicodeText

/// The tasks, sorted and prepared for searching. It is built off the main thread, so that no key has to wait for that.
struct Catalog: Sendable {
  /// The tasks that a filter and a search leave, as places in `tasks`.
  struct Selection: Sendable {
    var columns = Columns<[Int]>([])
    /// Those completed too long ago for the board, latest first.
    var older: [Int] = []
  }

  private(set) var tasks: [TransitTask] = []
  private(set) var projects: [Project] = []
  private(set) var otherProblems: [Problem] = []
  private var all = Selection()
  private var places: [UniqueID: Int] = [:]
  private var texts: [SearchText] = []
  private var projectIDs: [UniqueID?] = []

  init() {}

  init(_ contents: Tracker.Contents, now: Timestamp) {
    (tasks, projects, otherProblems) = (contents.tasks, contents.projects, contents.otherProblems)
    places = Dictionary(tasks.enumerated().map { ($1.id, $0) }) { first, _ in first }
    texts = tasks.map { SearchText(([$0.label, $0.name] + $0.searchedDetails).joined(separator: "\n")) }
    projectIDs = tasks.map(\.project?.id)
    let board = Board(tasks: tasks, now: now)
    for column in board.columns { all.columns[column.stage] = column.tasks.compactMap { places[$0.id] } }
    all.older = board.older.compactMap { places[$0.id] }
  }

  func task(_ id: UniqueID) -> TransitTask? { places[id].map { tasks[$0] } }

  func place(of id: UniqueID) -> Int? { places[id] }

  func openCount(in project: Project) -> Int {
    Board.Stage.allCases.dropLast().reduce(0) { $0 + all.columns[$1].count { projectIDs[$0] == project.id } }
  }

  /// - Parameter projects: Empty means every project.
  func select(projects: Set<UniqueID>, query: String) -> Selection {
    let words = SearchText.words(in: query)
    guard !projects.isEmpty || !words.isEmpty else { return all }
    func matches(_ place: Int) -> Bool {
      (projects.isEmpty || projectIDs[place].map(projects.contains) == true) && words.allSatisfy(texts[place].contains)
    }
    var selection = Selection(older: all.older.filter(matches))
    for stage in Board.Stage.allCases { selection.columns[stage] = all.columns[stage].filter(matches) }
    return selection
  }

  /// Shows a status change that has yet to be written.
  mutating func anticipate(_ status: Status, of id: UniqueID, at now: Timestamp) {
    guard let place = places[id], tasks[place].status != status else { return }
    all.columns[Board.Stage(tasks[place].status)].removeAll { $0 == place }
    all.older.removeAll { $0 == place }
    tasks[place].lifecycle = tasks[place].lifecycle.moved(to: status, at: now)
    let column = all.columns[Board.Stage(status)]
    let row = column.firstIndex { Board.isAbove(tasks[place], tasks[$0]) } ?? column.count
    all.columns[Board.Stage(status)].insert(place, at: row)
  }
}

/// A value for each column.
struct Columns<Value: Sendable>: Sendable {
  private var values: [Value]

  init(_ value: Value) { values = Board.Stage.allCases.map { _ in value } }

  subscript(stage: Board.Stage) -> Value {
    get { values[stage.index] }
    set { values[stage.index] = newValue }
  }
}

extension Board.Stage {
  var index: Int { Self.allCases.firstIndex(of: self) ?? 0 }

  /// The column so many to the right, if there is one.
  func advanced(by offset: Int) -> Board.Stage? {
    Self.allCases.indices.contains(index + offset) ? Self.allCases[index + offset] : nil
  }
}
