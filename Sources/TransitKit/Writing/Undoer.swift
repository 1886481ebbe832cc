import Git
import TransitStore

/// What `undo` did.
package struct Undone: Sendable {
  package enum Effect: String, Sendable {
    case reverted, deleted, abandoned
    /// The file was already as before the change, or is a committed project, which is never deleted.
    case unchanged
  }

  package struct File: Sendable {
    package let path: String
    package let effect: Effect
    /// Nil for a file that is not a task's.
    package fileprivate(set) var task: TaskChange?
  }

  /// What the change was.
  package let summary: String
  package let files: [File]
}

/// Takes back the user's last change in this work tree, as a new write. Doing it again goes further back.
package struct Undoer {
  let pipeline: WritePipeline
  let repository: Repository
  let lostFiles: LostFiles

  package func undo() throws -> Undone {
    try pipeline.perform(as: .automatic) { transaction in
      guard let last = try pipeline.journal.lastUndoable() else {
        throw TransitError(
          .invalidInput, "There is nothing to undo.",
          fix: "Undo takes back recent changes made by commands here; git has the history of the rest.")
      }
      transaction.origin = .undo(of: last.serial)
      transaction.summary = "Undo the last change to the tasks"
      var reversal = try Reversal(of: last, in: transaction, repository: repository, lostFiles: lostFiles)
      // Latest first, so that an import's tasks are gone before their project.
      var files = try last.changes.reversed().map { try reversal.undo($0) }
      transaction = reversal.transaction
      let withTasks = files.indices.filter { files[$0].task != nil && files[$0].effect != .deleted }
      let related = try transaction.withRelations(withTasks.compactMap { files[$0].task }, refusingCycles: false)
      for (index, change) in zip(withTasks, related) { files[index].task = change }
      for change in related where change.after.claim?.isMine == true && change.before.status != change.after.status {
        guard change.after.status == change.after.claim?.lease.before.status else { continue }
        transaction.warnings.append(
          "You still hold \(change.after.label). `transit release \(change.after.label)` ends that.")
      }
      return Undone(summary: last.summary, files: files.reversed())
    }
  }
}
