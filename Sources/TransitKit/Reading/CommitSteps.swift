import Git
import Platform
import TransitStore

/// Turns what commits did to task files into the steps of a history.
struct CommitSteps {
  typealias Commit = (entry: LogEntry, files: [FileChange])

  /// One file of one commit.
  private struct Change {
    let commit: LogEntry
    let file: FileChange
  }

  private struct TaskInCommit: Hashable {
    let task: UniqueID
    let commit: ObjectID
  }

  let repository: Repository
  let projects: ProjectSet
  let zone: Zone

  /// How many files' versions are read and held at once.
  private static let filesInBatch = 5000

  /// In the order of the commits, and within one the highest number first.
  func steps(in commits: [Commit]) throws -> [HistoryEntry] {
    let changes = commits.flatMap { commit, files in files.map { Change(commit: commit, file: $0) } }
    var steps: [ObjectID: [HistoryEntry]] = [:]
    var deletions: [TaskInCommit: HistoryEntry] = [:]
    let removals = changes.filter { $0.file.new == nil }
    try readVersions(of: removals) { commit, old, _ in
      guard let old else { return }
      let deletion = HistoryEntry(commit, before: old, after: old, isDeletion: true)
      deletions[TaskInCommit(task: old.id, commit: commit.id)] = deletion
      steps[commit.id, default: []].append(deletion)
    }

    // A file that goes while its id comes up elsewhere was moved.
    var moved: Set<TaskInCommit> = []
    let writes = changes.filter { $0.file.new != nil }
    try readVersions(of: writes) { commit, old, new in
      guard let new else { return }
      let key = TaskInCommit(task: new.id, commit: commit.id)
      if deletions[key] != nil { moved.insert(key) }
      let step = HistoryEntry(commit, before: old ?? deletions[key]?.before, after: new)
      if step.isWorthShowing { steps[commit.id, default: []].append(step) }
    }

    return commits.flatMap { commit, _ in
      let kept = steps[commit.id, default: []].filter { step in
        !step.isDeletion || !moved.contains(TaskInCommit(task: step.after.id, commit: commit.id))
      }
      return kept.map { (step: $0, number: $0.after.number ?? .max) }.sorted { $0.number > $1.number }.map(\.step)
    }
  }

  /// Gives `body` the old and the new version of each file.
  private func readVersions(of changes: [Change], _ body: (LogEntry, _ old: TransitTask?, _ new: TransitTask?) -> Void)
    throws
  {
    for start in stride(from: 0, to: changes.count, by: Self.filesInBatch) {
      let batch = changes[start...].prefix(Self.filesInBatch)
      let files = batch.map(\.file)
      let blobs = try repository.blobs(files.compactMap(\.old?.id) + files.compactMap(\.new?.id))
      let versions = files.parallelMap { [projects, zone] file in
        let task = { (side: TreeEntry?) -> TransitTask? in
          guard let side, let bytes = blobs[side.id] else { return nil }
          return TransitTask(TaskFile(Document(bytes), path: file.path, zone: zone), projects: projects)
        }
        return (old: task(file.old), new: task(file.new))
      }
      for (change, version) in zip(batch, versions) { body(change.commit, version.old, version.new) }
    }
  }
}

extension HistoryEntry {
  fileprivate init(_ commit: LogEntry, before: TransitTask?, after: TransitTask, isDeletion: Bool = false) {
    self.init(
      date: Timestamp(seconds: commit.authorDate), commit: commit.id.description, author: commit.author,
      before: before, after: after, isDeletion: isDeletion)
  }
}
