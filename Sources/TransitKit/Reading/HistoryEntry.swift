/// One step in a task's life.
package struct HistoryEntry: Equatable, Sendable {
  package let date: Timestamp
  /// Both nil for a change that is not committed.
  package let commit: String?
  package let author: String?
  /// Nil if this is where the task was added.
  package let before: TransitTask?
  /// The task as it became or, if its file was deleted, as it last was.
  package var after: TransitTask
  package var isDeletion = false

  package init(date: Timestamp, commit: String?, author: String?, before: TransitTask?, after: TransitTask) {
    self.date = date
    self.commit = commit
    self.author = author
    self.before = before
    self.after = after
  }

  /// False if only dates, the id, the number or the file's layout changed.
  var isWorthShowing: Bool {
    guard let before, !isDeletion else { return true }
    return before.status != after.status || !after.changes(from: before).isEmpty
  }

  /// The step under the id and number that the task has now, which an old version may lack.
  func named(like task: TransitTask) -> HistoryEntry {
    var entry = self
    entry.after.id = task.id
    entry.after.number = task.number
    return entry
  }
}
