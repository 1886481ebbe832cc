import TransitStore
import UnicodeText

/// A task after a change, and before it.
public struct TaskChange: Sendable {
  public let before: TransitTask
  public let after: TransitTask

  /// False if the task was already as asked. Its file was then left alone.
  public var isChange: Bool { before != after }
}

extension Tracker {
  /// Changes a task. Only the lines of its file that must change do, and a failure changes none.
  @discardableResult
  public func edit(_ reference: String, _ edit: TaskEdit) throws(TransitError) -> TaskChange {
    try reporting {
      try edit.validate()
      return try autoCommitting(
        transact(.user) { transaction in
          let entry = try find(reference, in: transaction.snapshot)
          var edit = edit
          if let project = try edit.project.map(transaction.snapshot.projects.all.find) {
            edit.project = project == entry.task.project ? nil : project.stem
          }
          edit.description = try mergedDescription(of: edit, with: entry)
          transaction.summary = "Edit \(entry.task.label)"
          return TaskChange(before: entry.task, after: try transaction.apply(edit, to: entry))
        })
    }
  }

  /// Gives tasks a status. All are checked before any is changed.
  ///
  /// - Parameter expected: The status that each must have now. The check and the change are one atomic step, so of
  ///   several processes that claim a task this way, one succeeds and the others get `statusChanged`.
  @discardableResult
  public func move(_ references: [String], to status: Status, ifStatus expected: Status? = nil) throws(TransitError)
    -> [TaskChange]
  {
    try reporting { try move(references, to: status, ifStatus: expected, comment: nil) }
  }

  /// The same, with a comment on each task that is written only if the move is.
  package func move(_ references: [String], to status: Status, ifStatus expected: Status?, comment: String?) throws
    -> [TaskChange]
  {
    let comment = try comment.map { try newComment($0) }
    return try autoCommitting(move(references, to: status, comment: comment) { try Self.require(expected, of: $0) })
  }

  /// Takes abandoned tasks back to `idea`.
  package func restore(_ references: [String]) throws -> [TaskChange] {
    try autoCommitting(
      move(references, to: .idea) { task in
        guard task.status != .abandoned else { return }
        throw TransitError(
          .invalidStatus, "\(task.label) is \(task.statusName), and only an abandoned task can be restored.",
          fix: "To change its status, run `transit move \(task.label) STATUS`.")
      })
  }

  private func move(
    _ references: [String], to status: Status, comment: TaskComment? = nil, check: (TransitTask) throws -> Void
  ) throws
    -> (value: [TaskChange], change: Change)
  {
    try transact(.user) { transaction in
      var seen: Set<UniqueID> = []
      let entries = try references.map { try find($0, in: transaction.snapshot) }.filter {
        seen.insert($0.task.id).inserted
      }
      for entry in entries { try check(entry.task) }
      let baselines = try transaction.baselines(of: entries)
      let changes = try zip(entries, baselines).map { entry, baseline in
        TaskChange(
          before: entry.task, after: try transaction.apply(TaskEdit(status: status), to: entry, baseline: baseline))
      }
      if let comment { for entry in entries { try transaction.add(comment, on: entry) } }
      let moved = changes.filter { $0.isChange || comment != nil }.map(\.after.label)
      transaction.summary = "Move \(moved.listed()) to \(status.rawValue)"
      return changes
    }
  }

  static func require(_ expected: Status?, of task: TransitTask) throws(TransitError) {
    guard let expected, task.status != expected else { return }
    throw TransitError(
      .statusChanged, "\(task.label) is \(task.statusName), not \(expected.rawValue.quoted).",
      fix: "Someone else may have taken it. Nothing was changed.")
  }
}
