import Git
import Platform
import TransitStore

/// A task's file as it was when the user's editor was opened on it. No lock is held meanwhile.
package struct EditorSession {
  /// The file to open.
  package let file: FilePath
  /// The user's editor, as a shell command.
  package let editor: String
  fileprivate let entry: Snapshot.Entry
  /// The file with earlier hand edits stamped, which is what `undo` goes back to.
  fileprivate let undoTarget: Document
  /// This work tree's last entry in the journal when the editor was opened.
  fileprivate let lastJournalSerial: Int64?
}

/// What happens before and after the user edits a task's file in their own editor.
package struct HandEditor {
  let pipeline: WritePipeline
  let rescue: TypingRescue
  /// The repository whose editor is used.
  let workingRepository: Repository

  package func begin(_ reference: String) throws -> EditorSession {
    let transaction = try pipeline.rehearsal()
    let entry = try transaction.snapshot.find(reference)
    let editor = try workingRepository.program(.editor)
    let stamped = entry.file.document.isWritable ? try transaction.stamped(entry) : entry.file
    return EditorSession(
      file: transaction.store.root.appending(entry.task.path), editor: editor, entry: entry,
      undoTarget: stamped.document, lastJournalSerial: try pipeline.journal.entriesLatestFirst().first?.serial)
  }

  /// What is wrong with the file as the editor left it.
  package func problems(in session: EditorSession) throws -> [Problem] {
    try saved(session, in: pipeline.loader.load()).task.problems
  }

  /// Stamps what the user saved. Whatever its problems, the typed text stays in the file.
  ///
  /// A write that Transit made while the editor was open, and that the save overwrote, is merged back in.
  package func finish(_ session: EditorSession) throws -> TaskChange {
    try pipeline.perform { transaction in
      let entry = try saved(session, in: transaction.snapshot)
      transaction.summary = "Edit \(entry.task.label)"
      guard entry.raw.bytes != session.entry.raw.bytes else { return TaskChange(before: entry.task, after: entry.task) }
      guard entry.file.document.isWritable else {
        // Nothing can be stamped in it, but the journal gets an entry, so that `undo` can take the edit back.
        if let bytes = entry.raw.bytes {
          let asItIs = FileWrite(path: entry.task.path, expected: bytes, contents: bytes)
          transaction.add(asItIs, of: entry.task.id, undoTarget: session.undoTarget.bytes)
        }
        return TaskChange(before: session.entry.task, after: entry.task)
      }

      var file = try transaction.stamped(entry)
      var undoTarget = session.undoTarget
      if let overwritten = try writeOverwritten(by: entry, in: session) {
        let merged = try rescue.merge(overwritten, into: file.document, base: session.undoTarget, of: entry.task)
        file = transaction.taskFile(merged, at: file.path)
        undoTarget = overwritten
      }
      let after = transaction.write(file, over: entry, undoTarget: transaction.taskFile(undoTarget, at: file.path))
      return try transaction.withRelations(
        [TaskChange(before: session.entry.task, after: after)], refusingCycles: false)[0]
    }
  }

  private func saved(_ session: EditorSession, in snapshot: Snapshot) throws -> Snapshot.Entry {
    let task = session.entry.task
    if let entry = snapshot.entry(at: task.path) ?? snapshot.entry(withID: task.id) { return entry }
    throw TransitError(
      .taskNotFound, "\(task.path) is gone.", fix: "Bring it back with `git restore` or `transit doctor --fix`.")
  }

  /// The version that Transit wrote while the editor was open, if the editor did not load it before saving.
  private func writeOverwritten(by saved: Snapshot.Entry, in session: EditorSession) throws -> Document? {
    guard saved.file.values.modificationDate == session.entry.file.values.modificationDate else { return nil }
    let since = try pipeline.journal.entriesLatestFirst().prefix { $0.serial != session.lastJournalSerial }
    let changes = since.filter { $0.origin != .numbering }.flatMap(\.changes)
    guard let bytes = changes.first(where: { $0.subject == session.entry.task.id })?.after else { return nil }
    return Document(Array(bytes))
  }
}
