import Platform
import TransitStore
import UnicodeText

/// Answers questions about the tasks of a work tree or of a commit. It never writes to the tracker.
package struct TaskReader: Sendable {
  /// The tasks that a query picks, and what a listing of them should mention.
  package struct Listing: Sendable {
    package let tasks: [TransitTask]
    /// How many tasks the tracker has in all.
    package let total: Int
    /// What is wrong with any task or project.
    package let problems: [Problem]
  }

  /// The tasks and projects as they read at one moment.
  package struct Contents: Sendable {
    package let tasks: [TransitTask]
    package let viewpoint: Viewpoint
    /// Nil if no task has a link.
    package let graph: TaskGraph?
    /// What is wrong with files other than tasks.
    package let otherProblems: [Problem]
    package var comments: [UniqueID: [TaskComment]] = [:]

    package init(tasks: [TransitTask], viewpoint: Viewpoint, graph: TaskGraph? = nil, otherProblems: [Problem] = []) {
      self.tasks = tasks
      self.viewpoint = viewpoint
      self.graph = graph
      self.otherProblems = otherProblems
    }
  }

  let loader: SnapshotLoader
  /// Nil for a commit, which is read alone.
  let overviews: OverviewLoader?
  let store: Store
  let context: Context
  private(set) var looksElsewhere = false

  /// The same reader for the latest version of every task, on whatever branch or in whatever work tree.
  package var onAllBranches: TaskReader { onAllBranches(true) }

  package func onAllBranches(_ isWanted: Bool) -> TaskReader {
    var reader = self
    reader.looksElsewhere = isWanted
    return reader
  }

  func overview() throws -> Overview {
    guard looksElsewhere, let overviews else { return Overview(try loader.load(), elsewhere: nil, zone: context.zone) }
    let overview = try overviews.everywhere()
    if let branches = overview.elsewhere?.unreadBranches, !branches.isEmpty {
      context.warn(
        "This partial clone lacks task files of \(branches.sorted().listedInBrief()). `transit status --fetch` gets them."
      )
    }
    return overview
  }

  package func task(_ reference: String) throws -> TransitTask {
    do {
      return try loader.load().find(reference).task
    } catch {
      throw overviews?.explaining(error) ?? error
    }
  }

  /// By name.
  package func projects() throws -> [Project] { try loader.projects().all }

  /// The project that `defaultProject` names. Nil if it names none that is here.
  package func defaultProject() throws -> Project? {
    let projects = try loader.projects()
    return projects.config.defaultProject.flatMap { try? projects.all.find($0) }
  }

  package func listing(of query: TaskQuery) throws -> Listing {
    let overview = try overview()
    let matcher = try loader.matcher(for: query, in: overview)
    let candidates = overview.tasks(including: overview.plainIndices { query.admits($0.status) })
    return Listing(tasks: matcher.select(from: candidates), total: overview.count, problems: overview.snapshot.problems)
  }

  /// A test of any task against a query, as this tracker reads the names in it.
  package func matcher(for query: TaskQuery) throws -> TaskMatcher { try loader.matcher(for: query, in: loader.load()) }

  package func contents() throws -> Contents {
    let overview = try overview()
    let viewpoint = try loader.viewpoint(of: overview.snapshot, withMilestones: true)
    var contents = Contents(
      tasks: overview.allTasks, viewpoint: viewpoint, graph: overview.graph,
      otherProblems: overview.snapshot.otherProblems)
    contents.comments = try comments(in: overview)
    return contents
  }

  /// The board of the tasks that pass a query's filters. It has no limit.
  ///
  /// - Parameter order: What to sort each column by. Nil is the board's own order.
  package func board(of query: TaskQuery, order: TaskQuery.Order? = nil) throws -> (board: Board, problems: [Problem]) {
    let overview = try overview()
    let now = context.now
    let matcher = try loader.matcher(for: query, in: overview)
    // Tasks that were closed long ago are only counted. Where their outlines settle whether they pass, that is enough.
    let passesByOutline = try outlineTest(for: query, projects: overview.projects.all)
    // A day more allows for an outline's date being read in another zone.
    let longAgo = Board.cutoff(at: now).adding(seconds: -86_400)
    var omitted = 0
    let needed = overview.plainIndices { outline in
      guard let passesByOutline else { return true }
      guard passesByOutline(outline) else { return false }
      let isOld = outline.status.isTerminal && outline.roughCompletion < longAgo
      if isOld { omitted += 1 }
      return !isOld
    }
    var tasks = overview.tasks(including: needed)
    tasks.removeAll { !matcher.matches($0) }
    return (Board(tasks: tasks, now: now, order: order, omitted: omitted), overview.snapshot.problems)
  }

  /// The projects, each with its count of open tasks, and what is wrong with files other than tasks.
  package func projectsWithOpenCounts(includingArchived: Bool) throws -> (
    projects: [(project: Project, openCount: Int)], problems: [Problem]
  ) {
    let snapshot = try loader.load()
    let counts = snapshot.projects.all.map { project in
      let key = TaskOutline.key(ofProject: project.stem)
      let plain = snapshot.plainIndices { $0.projectKey == key && !$0.status.isTerminal }
      let examined = snapshot.examined.count { $0.task.isOpen && $0.task.project == project }
      return (project: project, openCount: plain.count + examined)
    }
    // A merge or a hand edit can leave an open task in an archived project, and that should not be hidden.
    let listed = counts.filter { includingArchived || !$0.project.isArchived || $0.openCount > 0 }
    return (listed, snapshot.otherProblems)
  }

  /// The query as a test of an outline. Nil if it asks about more than the status and the project.
  private func outlineTest(for query: TaskQuery, projects: [Project]) throws -> ((TaskOutline) -> Bool)? {
    guard query.conditions.isEmpty else { return nil }
    var projectKeys: [Int64]?
    for filter in query.filters.values {
      guard case .projects(let references) = filter else { return nil }
      projectKeys = try references.map { TaskOutline.key(ofProject: try projects.find($0).stem) }
    }
    return { query.admits($0.status) && projectKeys?.contains($0.projectKey) != false }
  }
}
