import TransitStore

extension Tracker {
  /// The tasks that a query picks, and what a listing of them should mention.
  package struct Listing: Sendable {
    package let tasks: [TransitTask]
    /// How many tasks the tracker has in all.
    package let total: Int
    /// What is wrong with any task or project.
    package let problems: [Problem]
  }

  package func tasks(matching query: TaskQuery) throws -> Listing {
    let contents = try contents()
    return Listing(tasks: query.run(on: contents.tasks), total: contents.tasks.count, problems: contents.problems)
  }

  /// - Parameter projects: Empty means every project.
  package func board(of projects: [Project]) throws -> (board: Board, problems: [Problem]) {
    let contents = try contents()
    let tasks = projects.isEmpty ? contents.tasks : contents.tasks.filter { $0.project.map(projects.contains) == true }
    return (Board(tasks: tasks, now: now), contents.problems)
  }

  package func projectsWithOpenCounts() throws -> [(project: Project, openCount: Int)] {
    let contents = try contents()
    return contents.projects.map { ($0, contents.openCount(in: $0)) }
  }

  /// A task's comments, oldest first.
  package func comments(on task: TransitTask) throws -> [Comment] {
    try comments(under: Layout.commentFolder(of: task.id))[task.id] ?? []
  }

  /// Every task's comments, oldest first.
  package func comments() throws -> [UniqueID: [Comment]] { try comments(under: Layout.Kind.comment.folder) }

  private func comments(under folder: String) throws -> [UniqueID: [Comment]] {
    let (sources, skipped) = try store.scan(.comment, in: folder)
    for problem in skipped { warn(problem.description) }
    var comments: [UniqueID: [Comment]] = [:]
    for source in sources {
      let file = CommentFile(source.document, path: source.path, zone: surroundings.zone)
      for problem in file.problems { warn(problem.description) }
      if let task = Layout.task(ofCommentAt: source.path) { comments[task, default: []].append(file.comment) }
    }
    return comments.mapValues { $0.sorted { $0.date ?? .distantPast < $1.date ?? .distantPast } }
  }
}
