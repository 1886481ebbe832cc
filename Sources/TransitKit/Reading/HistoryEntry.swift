/// One step in a task's life.
package struct HistoryEntry: Equatable, Sendable {
  /// The versions lie on the heap, because a task is large and a long history is copied as it is sorted.
  private indirect enum Versions: Equatable {
    case added(TransitTask)
    case changed(from: TransitTask, to: TransitTask)
  }

  package let date: Timestamp
  /// Both nil for a change that is not committed.
  package let commit: String?
  package let author: String?
  package let isDeletion: Bool
  private let versions: Versions

  package init(
    date: Timestamp, commit: String?, author: String?, before: TransitTask?, after: TransitTask,
    isDeletion: Bool = false
  ) {
    self.date = date
    self.commit = commit
    self.author = author
    self.isDeletion = isDeletion
    versions = before.map { .changed(from: $0, to: after) } ?? .added(after)
  }

  /// Nil if this is where the task was added.
  package var before: TransitTask? {
    guard case .changed(let task, _) = versions else { return nil }
    return task
  }

  /// The task as it became or, if its file was deleted, as it last was.
  package var after: TransitTask {
    switch versions {
    case .added(let task), .changed(_, let task): task
    }
  }

  /// False if only dates, the id, the number or the file's layout changed.
  var isWorthShowing: Bool {
    guard let before, !isDeletion else { return true }
    return before.status != after.status || !after.changes(from: before).isEmpty
  }

  /// The step under the id and number that the task has now, which an old version may lack.
  func named(id: UniqueID, number: Int?) -> HistoryEntry {
    var task = after
    guard task.id != id || task.number != number else { return self }
    task.id = id
    task.number = number
    return HistoryEntry(date: date, commit: commit, author: author, before: before, after: task, isDeletion: isDeletion)
  }
}
