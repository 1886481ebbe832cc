import Git
import Markdown
import Platform
import TransitStore
import UnicodeText

/// A task with everything that hangs on it.
package struct TaskDetail: Sendable {
  package struct Commit: Sendable {
    package let hash: String
    package let subject: String
    package let author: String
    package let date: Timestamp
  }

  package let task: TransitTask
  /// The status that the task had before it was abandoned, if it is and that is known.
  package let abandonedFrom: Status?
  /// Oldest first.
  package let comments: [TaskComment]
  /// The commits that mention the task, newest first.
  package let commits: [Commit]
}

extension TransitTask {
  /// The task-list items in the description.
  package var checklist: [ChecklistItem] {
    description.allBytes { $0 != UInt8(ascii: "[") } ? [] : ChecklistItem.all(in: description.utf8)
  }
}

extension Tracker {
  package func detail(of reference: String) throws -> TaskDetail {
    let task = try find(reference, in: snapshot()).task
    var seen: Set<ObjectID> = []
    let commits = try [repository, codeRepository].compactMap(\.self)
      .map(mentions)
      .flatMap { $0.commits(with: [(task.id.short, false), (task.label, true)]) }
      .filter { seen.insert($0.id).inserted && CommitMessage($0.message).mentions.contains { $0.names(task) } }
      .map {
        TaskDetail.Commit(
          hash: $0.id.description, subject: CommitMessage($0.message).subject, author: $0.author,
          date: Timestamp(seconds: $0.authorDate))
      }
    return TaskDetail(
      task: task, abandonedFrom: try statusBeforeAbandoning(task), comments: try comments(on: task),
      commits: commits.sorted { $0.date > $1.date })
  }

  /// The commits of a repository that mention any task.
  private func mentions(in repository: Repository) throws -> MessageIndex {
    let cache = Store.localFolder(in: repository.gitDirectory) / "mentions"
    return try MessageIndex(of: repository.offline, matching: CommitMessage.referencePattern, cachedAt: cache)
  }

  /// The one task that a user's reference names.
  func find(_ reference: String, in snapshot: Snapshot) throws(TransitError) -> Snapshot.Entry {
    let text = reference.trimmed
    // Eight digits could be a number or the start of a UUID, so every reading is tried.
    let readings: [CommitMessage.Reference] = [
      TaskNumber.parse(text).map { .number($0) }, UniqueID.isPrefix(text) ? .idPrefix(text.lowercased()) : nil,
    ].compactMap(\.self)
    var seen: Set<UniqueID> = []
    var matches = readings.flatMap(snapshot.entries(namedBy:)).filter { seen.insert($0.task.id).inserted }
    if readings.isEmpty {
      let folders = [context.directory, repository.root, repository.root.appending(Layout.Kind.task.folder)]
      let paths = folders.map { $0.appending(reference) }.map { $0.parent.resolved.appending($0.name) }
      matches =
        paths.lazy.compactMap { $0.relative(to: repository.root) }.compactMap { snapshot.entry(at: $0.string) }
        .first.map { [$0] } ?? []
    }
    if matches.count == 1 { return matches[0] }
    guard matches.isEmpty else {
      let choices = matches.map { "\($0.task.name.quoted) (\($0.task.id))" }
      throw TransitError(
        .ambiguousTask, "\(text.quoted) could be \(choices.listed("or")).",
        fix: "Name the task by its UUID. If two share a number, `transit doctor --fix` gives one of them another.")
    }
    let suggestion = nearest(to: text, among: snapshot.entries.map(\.task)).map {
      " Did you mean \($0.label), \($0.name.quoted)?"
    }
    throw TransitError(
      .taskNotFound, "There is no task \(text.quoted)." + (suggestion ?? ""),
      fix: "Give a number such as T-42, the start of a UUID or a file's path; `transit list --all` shows every task.")
  }

  private func nearest(to text: String, among tasks: [TransitTask]) -> TransitTask? {
    if let number = TaskNumber.parse(text) ?? TaskNumber.parse(text.trimmingPrefix { "#Tt".contains($0) }) {
      return tasks.filter { $0.number != nil }.min { abs(($0.number ?? 0) - number) < abs(($1.number ?? 0) - number) }
    }
    let folded = text.caseFolded
    return tasks.first { folded.count >= 4 && $0.id.description.hasPrefix(folded.prefix(6)) }
      ?? text.nearest(among: tasks.suffix(2000).map(\.name)).flatMap { name in tasks.first { $0.name == name } }
  }
}
