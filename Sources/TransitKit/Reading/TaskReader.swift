import Platform
import TransitStore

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
    package let projects: [Project]
    /// What is wrong with files other than tasks.
    package let otherProblems: [Problem]

    package init(tasks: [TransitTask], projects: [Project], otherProblems: [Problem] = []) {
      self.tasks = tasks
      self.projects = projects
      self.otherProblems = otherProblems
    }
  }

  let loader: SnapshotLoader
  let context: Context

  package func task(_ reference: String) throws -> TransitTask { try loader.load().find(reference).task }

  /// By name.
  package func projects() throws -> [Project] { try loader.projects().all }

  package func listing(of query: TaskQuery) throws -> Listing {
    let snapshot = try loader.load()
    let matcher = try TaskMatcher(query, projects: snapshot.projects.all)
    let candidates = snapshot.tasks(including: snapshot.plainIndices { query.admits($0.status) })
    return Listing(tasks: matcher.select(from: candidates), total: snapshot.count, problems: snapshot.problems)
  }

  package func contents() throws -> Contents {
    let snapshot = try loader.load()
    return Contents(tasks: snapshot.allTasks, projects: snapshot.projects.all, otherProblems: snapshot.otherProblems)
  }

  /// The board of the tasks that pass a query's filters. A board has an order of its own, and no limit.
  package func board(of query: TaskQuery) throws -> (board: Board, problems: [Problem]) {
    let snapshot = try loader.load()
    let now = context.now
    let matcher = try TaskMatcher(query, projects: snapshot.projects.all)
    // Tasks that were closed long ago are only counted. Where their outlines settle whether they pass, that is enough.
    let passesByOutline = try outlineTest(for: query, projects: snapshot.projects.all)
    // A day more allows for an outline's date being read in another zone.
    let longAgo = Board.cutoff(at: now).adding(seconds: -86_400)
    var omitted = 0
    let needed = snapshot.plainIndices { outline in
      guard let passesByOutline else { return true }
      guard passesByOutline(outline) else { return false }
      let isOld = outline.status.isTerminal && outline.roughCompletion < longAgo
      if isOld { omitted += 1 }
      return !isOld
    }
    var tasks = snapshot.tasks(including: needed)
    tasks.removeAll { !matcher.matches($0) }
    return (Board(tasks: tasks, now: now, omitted: omitted), snapshot.problems)
  }

  /// Every project with its count of open tasks, and what is wrong with files other than tasks.
  package func projectsWithOpenCounts() throws -> (projects: [(project: Project, openCount: Int)], problems: [Problem])
  {
    let snapshot = try loader.load()
    let counts = snapshot.projects.all.map { project in
      let key = TaskOutline.key(ofProject: project.stem)
      let plain = snapshot.plainIndices { $0.projectKey == key && !$0.status.isTerminal }
      let examined = snapshot.examined.count { $0.task.isOpen && $0.task.project == project }
      return (project: project, openCount: plain.count + examined)
    }
    return (counts, snapshot.otherProblems)
  }

  /// The query as a test of an outline. Nil if it asks about more than the status and the project.
  private func outlineTest(for query: TaskQuery, projects: [Project]) throws -> ((TaskOutline) -> Bool)? {
    var projectKeys: [Int64]?
    for filter in query.filters.values {
      guard case .projects(let references) = filter else { return nil }
      projectKeys = try references.map { TaskOutline.key(ofProject: try projects.find($0).stem) }
    }
    return { query.admits($0.status) && projectKeys?.contains($0.projectKey) != false }
  }
}
