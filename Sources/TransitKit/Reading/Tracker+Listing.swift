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
    let snapshot = try snapshot()
    let tasks = snapshot.tasks(including: snapshot.plain { query.admits($0.status) })
    return Listing(tasks: query.run(on: tasks), total: snapshot.count, problems: snapshot.problems)
  }

  /// - Parameter projects: Empty means every project.
  package func board(of projects: [Project]) throws -> (board: Board, problems: [Problem]) {
    let (snapshot, now) = (try snapshot(), now)
    let keys = projects.map { TaskOutline.key(ofProject: $0.stem) }
    let isChosen = { (outline: TaskOutline) in keys.isEmpty || keys.contains(outline.projectKey) }
    let longAgo = Board.cutoff(at: now).adding(seconds: -86_400)
    let recent = snapshot.plain { isChosen($0) && (!$0.status.isTerminal || $0.roughCompletion >= longAgo) }
    var tasks = snapshot.tasks(including: recent)
    if !projects.isEmpty { tasks.removeAll { $0.project.map(projects.contains) != true } }
    return (
      Board(tasks: tasks, now: now, omitted: snapshot.plain(where: isChosen).count - recent.count), snapshot.problems
    )
  }

  /// Every project with its count of open tasks, and what is wrong with files other than tasks.
  package func projectsWithOpenCounts() throws -> (projects: [(project: Project, openCount: Int)], problems: [Problem])
  {
    let snapshot = try snapshot()
    let counts = snapshot.projects.all.map { project in
      let key = TaskOutline.key(ofProject: project.stem)
      let plain = snapshot.plain { $0.projectKey == key && !$0.status.isTerminal }
      return (project, plain.count + snapshot.examined.count { $0.task.isOpen && $0.task.project == project })
    }
    return (counts, snapshot.otherProblems)
  }

  /// A task's comments, oldest first.
  package func comments(on task: TransitTask) throws -> [TaskComment] {
    try comments(under: Layout.commentFolder(of: task.id))[task.id] ?? []
  }

  /// Every task's comments, oldest first.
  package func comments() throws -> [UniqueID: [TaskComment]] { try comments(under: Layout.Kind.comment.folder) }

  private func comments(under folder: String) throws -> [UniqueID: [TaskComment]] {
    let (sources, skipped) = try store.scan(.comment, in: folder)
    for problem in skipped { warn(problem.description) }
    var comments: [UniqueID: [TaskComment]] = [:]
    for source in sources {
      let file = CommentFile(source.document, path: source.path, zone: context.zone)
      for problem in file.problems { warn(problem.description) }
      if let task = Layout.task(ofCommentAt: source.path) { comments[task, default: []].append(file.comment) }
    }
    return comments.mapValues { $0.sorted { $0.date ?? .distantPast < $1.date ?? .distantPast } }
  }
}
