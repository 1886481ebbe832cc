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

  /// Marks tasks that are not yet started as ready to build.
  func approve(_ references: [String]) throws -> [TaskChange] {
    try move(references, comment: nil) { task in
      guard task.status != .readyForReview else {
        throw TransitError(
          .invalidStatus, "\(task.label) is ready-for-review, and only a task that is not yet started can be approved.",
          fix: "To accept the work, run `transit done \(task.label)`.")
      }
      guard [.idea, .planning, .spec, .readyForImplementation].contains(task.status) else {
        throw Self.refusal(of: task, "only a task that is not yet started can be approved")
      }
      var edit = TaskEdit(status: .readyForImplementation)
      edit.approves = !task.isApproved
      return edit
    }
  }

  /// Sends a handoff back, with a comment that says why.
  func reject(_ references: [String], comment: String) throws -> [TaskChange] {
    try move(references, comment: comment) { task in
      switch task.status {
      case .readyForImplementation: return TaskEdit(status: .spec)
      case .readyForReview: return TaskEdit(status: .inProgress)
      default: throw Self.refusal(of: task, "only a task that is ready for implementation or review can be sent back")
      }
    }
  }

  /// - Parameter edit: Gives the change to a task, or throws if it may not have it.
  private func move(_ references: [String], comment text: String?, edit: (TransitTask) throws -> TaskEdit) throws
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

  private static func refusal(of task: TransitTask, _ rule: String) -> TransitError {
    TransitError(
      .invalidStatus, "\(task.label) is \(task.statusName), and \(rule).",
      fix: "To change its status, run `transit move \(task.label) STATUS`.")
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
