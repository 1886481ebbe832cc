import Git
import Platform
import TransitStore

/// The changes to tasks' statuses and fields, newest first: those that are not committed, then git's.
package struct TaskHistory {
  private typealias Commit = (commit: LogEntry, files: [FileChange])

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
    return pending + committed.map { $0.named(id: task.id, number: task.number) }
  }

  /// The steps of every task.
  ///
  /// - Parameter limit: How many steps are wanted, so that a long history need not be read to its start.
  package func steps(limit: Int?) throws -> [HistoryEntry] {
    let folder = Layout.Kind.task.folder
    let (changed, numbers) = try tasksNow(changedAt: Set(try repository.uncommittedPaths(under: folder)))
    let pending = try uncommittedSteps(of: changed)

    var steps: [HistoryEntry] = []
    if let limit {
      // Not every commit holds a step, so twice as many are tried before the whole history is read.
      let commitCount = min(limit, 1 << 20) * 2 + 10
      steps = try pending + committedSteps(["-\(commitCount)", "--date-order", "HEAD"], at: folder)
    }
    if steps.count < limit ?? .max { steps = try pending + committedSteps(["--date-order", "HEAD"], at: folder) }

    return steps.prefix(limit ?? .max).map { step in
      numbers[step.after.id].map { step.named(id: step.after.id, number: $0) } ?? step
    }
  }

  /// The tasks at some paths, and the number of every task.
  private func tasksNow(changedAt paths: Set<String>) throws -> (changed: [TransitTask], numbers: [UniqueID: Int?]) {
    let snapshot = try loader.load()
    let all = snapshot.mapTasks { (id: $0.id, number: $0.number, isChanged: paths.contains($0.path)) }
    let changed = all.filter(\.isChanged).compactMap { snapshot.entry(withID: $0.id)?.task }
    return (changed, Dictionary(all.map { ($0.id, $0.number) }) { first, _ in first })
  }

  func uncommittedSteps(of tasks: [TransitTask]) throws -> [HistoryEntry] {
    let projects = try loader.projects()
    var committed = try repository.files(tasks.map(\.path), at: "HEAD")
    if let formerTip = projects.config.movedFrom, committed.contains(nil) {
      let onFormerBranch = try repository.files(tasks.map(\.path), at: formerTip)
      committed = zip(committed, onFormerBranch).map { $0 ?? $1 }
    }
    let steps = zip(tasks, committed).map { task, bytes in
      let before = bytes.map {
        TransitTask(TaskFile(Document($0), path: task.path, zone: context.zone), projects: projects)
      }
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
      return try CommitSteps(repository: repository, projects: projects, zone: context.zone).steps(in: commits)
    } catch is GitError where repository.isPartial {
      context.warn(
        "This partial clone lacks old versions of the tasks, and reading never fetches. Their history is left out.")
      return []
    }
  }

  /// For a tracker that was once on a branch of its own, the commits there take the place of the moves to and from it.
  private func commits(_ selection: [String], at path: String, movedFrom: String?) throws -> [Commit] {
    let own = try repository.changes(selection, to: [path])
    guard let tip = movedFrom.flatMap({ ObjectID($0) }), selection.last == "HEAD" else { return own }
    guard try !repository.commits(presentAmong: [tip]).isEmpty else { return own }
    let onBranch = try repository.changes(selection.dropLast() + [tip.description, "^HEAD"], to: [path])
    let moves = try movesBetweenBranches()
    let all = Self.joining(own.filter { !moves.contains($0.commit.id) }, with: onBranch)
    // git's dates are whole seconds. The sort is stable, so commits of one second stay in the order of the history.
    return all.sorted { $0.commit.authorDate > $1.commit.authorDate }
  }

  /// Both histories as one, newest first. Each of the code's commits takes the place of its copy on the branch, and
  /// those that have no copy were made since the tracker came back.
  private static func joining(_ own: [Commit], with onBranch: [Commit]) -> [Commit] {
    var unplaced = Dictionary(own.map { ($0.commit.id.description, $0) }) { first, _ in first }
    var untilMoveBack: [Commit] = []
    for entry in onBranch {
      guard let hash = entry.commit.hashOfOriginal else {
        untilMoveBack.append(entry)
        continue
      }
      if let original = unplaced.removeValue(forKey: hash) { untilMoveBack.append(original) }
    }
    let sinceMoveBack = own.filter { unplaced[$0.commit.id.description] != nil }
    return sinceMoveBack + untilMoveBack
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
}
