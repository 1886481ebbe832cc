import Platform
import TransitStore

extension TaskReader {
  /// A task's comments, oldest first.
  package func comments(on task: TransitTask) throws -> [TaskComment] {
    let found = try loader.source.comments(in: Layout.commentFolder(of: task.id), zone: context.zone)
    return byTask(found.files, skipped: found.skipped)[task.id] ?? []
  }

  /// The same, with those that only other branches and work trees have.
  package func commentsOnAllBranches(on task: TransitTask) throws -> [TaskComment] {
    guard let overview = try overviews?.load(for: [task.id.description]) else { return try comments(on: task) }
    let files = try overview.commentsElsewhere(lackingIn: store)[task.id] ?? []
    return Self.byDate(try comments(on: task) + files.map(overview.comment))
  }

  /// Every task's comments, oldest first.
  package func comments() throws -> [UniqueID: [TaskComment]] {
    looksElsewhere ? try comments(in: overview()) : try commentsHere(.all)
  }

  /// The same, with those that only the overview's other branches have.
  func comments(_ selection: CommentSelection = .all, in overview: Overview) throws -> [UniqueID: [TaskComment]] {
    var comments = try commentsHere(selection)
    for (task, files) in try overview.commentsElsewhere(lackingIn: store) {
      comments[task] = Self.byDate(comments[task, default: []] + files.map(overview.comment))
    }
    return comments
  }

  private func commentsHere(_ selection: CommentSelection) throws -> [UniqueID: [TaskComment]] {
    let found = try loader.source.comments(selection, zone: context.zone)
    return byTask(found.files, skipped: found.skipped)
  }

  /// Also warns of each problem.
  private func byTask(_ files: [CommentFile], skipped: [Problem]) -> [UniqueID: [TaskComment]] {
    let faulty = files.filter { !$0.problems.isEmpty }.sorted(by: Self.pathOrder)
    for problem in skipped + faulty.flatMap(\.problems) { context.warn(problem.description) }

    let tasks = files.parallelMap { Layout.task(ofCommentAt: $0.path) }
    var groups: [UniqueID: [CommentFile]] = [:]
    for case (let task?, let file) in zip(tasks, files) { groups[task, default: []].append(file) }
    return groups.mapValues { $0.sorted(by: Self.dateOrder).map(\.comment) }
  }

  private static func byDate(_ comments: [TaskComment]) -> [TaskComment] {
    comments.sorted { $0.date ?? .distantPast < $1.date ?? .distantPast }
  }

  private static func dateOrder(_ left: CommentFile, _ right: CommentFile) -> Bool {
    let leftDate = left.comment.date ?? .distantPast
    let rightDate = right.comment.date ?? .distantPast
    return leftDate == rightDate ? pathOrder(left, right) : leftDate < rightDate
  }

  private static func pathOrder(_ left: CommentFile, _ right: CommentFile) -> Bool {
    FilePath(left.path) < FilePath(right.path)
  }
}
