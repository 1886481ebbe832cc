import Git
import Platform
import TransitStore

/// The changes to tasks' statuses and fields, newest first: those that are not committed, then git's.
package struct TaskHistory {
  private let repository: Repository
  private let loader: SnapshotLoader
  private let context: Context

  init(repository: Repository, loader: SnapshotLoader, context: Context) {
    self.repository = repository.offline
    self.loader = loader
    self.context = context
  }

  package func steps(of task: TransitTask) throws -> [HistoryEntry] {
    let pending = try uncommittedSteps(of: [task])
    let committed = try committedSteps(["--topo-order", "HEAD"], at: task.path)
    return pending + committed.map { $0.named(like: task) }
  }

  /// The steps of every task.
  ///
  /// - Parameter limit: How many steps are wanted, so that a long history need not be read to its start.
  package func steps(limit: Int?) throws -> [HistoryEntry] {
    let folder = Layout.Kind.task.folder
    let tasks = try loader.load().allTasks
    let changedPaths = Set(try repository.uncommittedPaths(under: folder))
    let pending = try uncommittedSteps(of: tasks.filter { changedPaths.contains($0.path) })

    var steps: [HistoryEntry] = []
    if let limit {
      // Not every commit holds a step, so twice as many are tried before the whole history is read.
      let commitCount = min(limit, 1 << 20) * 2 + 10
      steps = try pending + committedSteps(["-\(commitCount)", "--date-order", "HEAD"], at: folder)
    }
    if steps.count < limit ?? .max { steps = try pending + committedSteps(["--date-order", "HEAD"], at: folder) }

    let tasksByID = Dictionary(tasks.map { ($0.id, $0) }) { first, _ in first }
    return steps.prefix(limit ?? .max).map { step in tasksByID[step.after.id].map(step.named) ?? step }
  }

  func uncommittedSteps(of tasks: [TransitTask]) throws -> [HistoryEntry] {
    let projects = try loader.projects()
    var committed = try repository.files(tasks.map(\.path), at: "HEAD")
    if let formerTip = projects.config.movedFrom, committed.contains(nil) {
      let onFormerBranch = try repository.files(tasks.map(\.path), at: formerTip)
      committed = zip(committed, onFormerBranch).map { $0 ?? $1 }
    }
    let steps = zip(tasks, committed).map { task, bytes in
      let before = bytes.map { version($0, at: task.path, projects: projects) }
      return HistoryEntry(
        date: task.modificationDate ?? context.now, commit: nil, author: nil, before: before, after: task)
    }
    return steps.filter(\.isWorthShowing).sorted { $0.date > $1.date }
  }

  /// - Parameter selection: The arguments by which `git log` picks the commits.
  func committedSteps(_ selection: [String], at path: String) throws -> [HistoryEntry] {
    let projects = try loader.projects()
    do {
      let commits = try commits(selection, at: path, movedFrom: projects.config.movedFrom).map { commit, files in
        (entry: commit, files: files.filter { Layout.kind(of: $0.path) == .task })
      }
      let files = commits.flatMap(\.files)
      let blobs = try repository.blobs(files.compactMap(\.old?.id) + files.compactMap(\.new?.id))
      return commits.flatMap { steps(in: $0.entry, changing: $0.files, blobs: blobs, projects: projects) }
    } catch is GitError where repository.isPartial {
      context.warn(
        "This partial clone lacks old versions of the tasks, and reading never fetches. Their history is left out.")
      return []
    }
  }

  /// For a tracker that was once on a branch of its own, the commits there take the place of the moves to and from it.
  private func commits(_ selection: [String], at path: String, movedFrom: String?) throws
    -> [(commit: LogEntry, files: [FileChange])]
  {
    let own = try repository.changes(selection, to: [path])
    guard let tip = movedFrom.flatMap({ ObjectID($0) }), selection.last == "HEAD" else { return own }
    guard try !repository.commits(presentAmong: [tip]).isEmpty else { return own }
    let onBranch = try repository.changes(selection.dropLast() + [tip.description, "^HEAD"], to: [path])
    let moves = try movesBetweenBranches()
    let all = own.filter { !moves.contains($0.commit.id) } + onBranch.filter { !$0.commit.isCopy }
    return all.sorted { $0.commit.authorDate > $1.commit.authorDate }
  }

  /// The commits that put a pointer in the tracker's place, or the tracker in a pointer's.
  private func movesBetweenBranches() throws -> Set<ObjectID> {
    let commits = try repository.changes(["HEAD"], to: [Layout.config])
    let versions = { (files: [FileChange]) in files.flatMap { [$0.old?.id, $0.new?.id] }.compactMap(\.self) }
    let pointers = try repository.blobs(versions(commits.flatMap(\.files))).filter {
      (try? TrackerConfig($0.value))?.branch != nil
    }
    return Set(commits.filter { versions($0.files).contains { pointers[$0] != nil } }.map(\.commit.id))
  }

  /// The steps that one commit made, the highest number first.
  private func steps(
    in commit: LogEntry, changing files: [FileChange], blobs: [ObjectID: [UInt8]], projects: ProjectSet
  )
    -> [HistoryEntry]
  {
    let versions = files.parallelMap { file in
      let task = { (side: TreeEntry?) in
        side.flatMap { blobs[$0.id] }.map { version($0, at: file.path, projects: projects) }
      }
      return (old: task(file.old), new: task(file.new))
    }
    // A file that goes while its id comes up elsewhere was moved.
    let removed = versions.filter { $0.new == nil }.compactMap(\.old)
    let removedByID = Dictionary(removed.map { ($0.id, $0) }) { first, _ in first }
    let presentIDs = Set(versions.compactMap(\.new?.id))

    var steps: [HistoryEntry] = []
    for (old, new) in versions {
      guard let task = new ?? old else { continue }
      let isDeletion = new == nil
      if isDeletion, presentIDs.contains(task.id) { continue }
      var step = HistoryEntry(
        date: Timestamp(seconds: commit.authorDate), commit: commit.id.description, author: commit.author,
        before: old ?? removedByID[task.id], after: task)
      step.isDeletion = isDeletion
      if step.isWorthShowing { steps.append(step) }
    }
    return steps.sorted { ($0.after.number ?? .max) > ($1.after.number ?? .max) }
  }

  private func version(_ bytes: [UInt8], at path: String, projects: ProjectSet) -> TransitTask {
    TransitTask(TaskFile(Document(bytes), path: path, zone: context.zone), projects: projects)
  }
}
