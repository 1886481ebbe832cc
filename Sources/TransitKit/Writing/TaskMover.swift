import UnicodeText

/// Changes the status of tasks. All are checked before any is changed.
package struct TaskMover {
  let pipeline: WritePipeline
  let signer: CommentSigner

  /// - Parameters:
  ///   - expected: The status that each task must have now.
  ///   - text: A comment for each task, which is written only if the move is.
  package func move(_ references: [String], to status: Status, ifStatus expected: Status?, comment text: String? = nil)
    throws -> [TaskChange]
  {
    let comment = try text.map { try signer.comment($0) }
    return try move(references, to: status, comment: comment) { try $0.requireStatus(expected) }
  }

  /// Takes abandoned tasks back to `idea`.
  package func restore(_ references: [String]) throws -> [TaskChange] {
    try move(references, to: .idea, comment: nil) { task in
      guard task.status != .abandoned else { return }
      throw TransitError(
        .invalidStatus, "\(task.label) is \(task.statusName), and only an abandoned task can be restored.",
        fix: "To change its status, run `transit move \(task.label) STATUS`.")
    }
  }

  private func move(
    _ references: [String], to status: Status, comment: TaskComment?, check: (TransitTask) throws -> Void
  ) throws -> [TaskChange] {
    try pipeline.perform { transaction in
      var seen: Set<UniqueID> = []
      let entries = try references.map(transaction.snapshot.find).filter { seen.insert($0.task.id).inserted }
      for entry in entries { try check(entry.task) }

      var changes: [TaskChange] = []
      for (entry, baseline) in zip(entries, try transaction.baselineReader.baselines(of: entries)) {
        let after = try transaction.apply(TaskEdit(status: status), to: entry, baseline: baseline)
        changes.append(TaskChange(before: entry.task, after: after))
      }
      if let comment {
        for entry in entries { try transaction.add(comment, on: entry) }
      }
      let written = changes.filter { $0.isChange || comment != nil }
      transaction.summary = "Move \(written.map(\.after.label).listed()) to \(status.rawValue)"
      return changes
    }
  }
}

extension TransitTask {
  /// Throws unless the task has the expected status. Nil accepts any.
  func requireStatus(_ expected: Status?) throws(TransitError) {
    guard let expected, status != expected else { return }
    throw TransitError(
      .statusChanged, "\(label) is \(statusName), not \(expected.rawValue.quoted).",
      fix: "Someone else may have taken it. Nothing was changed.")
  }
}
