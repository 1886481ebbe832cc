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
    try move(references, comment: text) { task in
      try task.requireStatus(expected)
      return TaskEdit(status: status)
    }
  }

  /// Takes abandoned tasks back to `idea`.
  package func restore(_ references: [String]) throws -> [TaskChange] {
    try move(references, comment: nil) { task in
      if task.status == .abandoned { return TaskEdit(status: .idea) }
      throw Self.refusal(of: task, "only an abandoned task can be restored")
    }
  }

  /// - Parameter edit: Gives the change to a task, or throws if it may not have it.
  func move(_ references: [String], comment text: String?, edit: (TransitTask) throws -> TaskEdit) throws
    -> [TaskChange]
  {
    let comment = try text.map { try signer.comment($0) }
    return try pipeline.changeTasks { transaction in
      let entries = try transaction.snapshot.findAll(references)
      let edits = try entries.map { try edit($0.task) }
      let changes = try transaction.apply(edits, to: entries)
      if let comment { try transaction.add(comment, on: entries) }

      let labels = changes.filter { $0.isChange || comment != nil }.map(\.after.label).listedInBrief()
      let isApproval = edits.contains(where: \.approves)
      transaction.summary =
        isApproval ? "Approve \(labels)" : "Move \(labels) to \(edits.first?.status?.rawValue ?? "")"
      return changes
    }
  }

  static func refusal(of task: TransitTask, _ rule: String) -> TransitError {
    TransitError(
      .invalidStatus, "\(task.label) is \(task.statusName), and \(rule).",
      fix: "To change its status, run `transit move \(task.label) STATUS`.")
  }
}

extension TransitTask {
  /// Throws unless the task has the expected status. Nil accepts any.
  func requireStatus(_ expected: Status?) throws(TransitError) {
    guard let expected else { return }
    // The file may be behind the claim. Only someone who has seen the handoff itself is not racing the holder.
    if let claim, claim.stands, !claim.isMine, claim.state == .held || claim.lease.standing.status != expected {
      throw TransitError(
        .statusChanged, "\(label) is claimed by \(claim.whoAndWhere).", fix: "Nothing was changed. Take another task.")
    }
    guard status != expected else { return }
    throw TransitError(
      .statusChanged, "\(label) is \(statusName), not \(expected.rawValue.quoted).",
      fix: "Someone else may have taken it. Nothing was changed.")
  }
}
