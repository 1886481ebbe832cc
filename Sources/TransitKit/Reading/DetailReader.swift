import Git
import Platform
import TransitStore

/// A task with everything that hangs on it.
package struct TaskDetail: Sendable {
  package struct Commit: Sendable {
    package let hash: String
    package let subject: String
    package let author: String
    package let date: Timestamp
  }

  package let task: TransitTask
  package let related: RelatedTasks
  package let checklist: Checklist
  /// The status that the task had before it was abandoned, if it is and that is known.
  package let abandonedFrom: Status?
  /// Oldest first.
  package let comments: [TaskComment]
  /// The commits that mention the task, newest first.
  package let commits: [Commit]
}

/// Gathers what `show` says about a task.
package struct DetailReader {
  let reader: TaskReader
  let earlierStatus: EarlierStatus
  let repositories: Repositories

  package func detail(of reference: String) throws -> TaskDetail {
    let snapshot = try reader.loader.load()
    let task = try snapshot.find(reference).task
    var related = RelatedTasks()
    if snapshot.hasLinks { related = RelatedTasks(of: task, in: snapshot.graph) { snapshot.entry(withID: $0)?.task } }
    let commits = try commits(mentioning: task)
    return TaskDetail(
      task: task, related: related, checklist: task.checklist, abandonedFrom: try earlierStatus.beforeAbandoning(task),
      comments: try reader.comments(on: task), commits: commits)
  }

  private func commits(mentioning task: TransitTask) throws -> [TaskDetail.Commit] {
    var entries = try candidates(for: task, in: repositories.tracker)
    if let code = repositories.code { entries += try candidates(for: task, in: code) }
    // Linked work trees of one repository share their commits.
    var seen: Set<ObjectID> = []
    var commits: [TaskDetail.Commit] = []
    for entry in entries where seen.insert(entry.id).inserted {
      let message = CommitMessage(entry.message)
      guard message.mentions.contains(where: { $0.names(task) }) else { continue }
      let date = Timestamp(seconds: entry.authorDate)
      commits.append(
        TaskDetail.Commit(hash: entry.id.description, subject: message.subject, author: entry.author, date: date))
    }
    return commits.sorted { $0.date > $1.date }
  }

  /// The commits whose message has the task's number or short id anywhere in it.
  private func candidates(for task: TransitTask, in repository: Repository) throws -> [LogEntry] {
    let cache = Store.localFolder(in: repository.gitDirectory) / "mentions"
    let index = try MessageIndex(of: repository.offline, matching: CommitMessage.referencePattern, cachedAt: cache)
    return index.commits(with: [(text: task.id.short, isNumber: false), (text: task.label, isNumber: true)])
  }
}
