import Git
import Platform
import TransitStore
import UnicodeText

/// A task's file as it was when the user's editor was opened on it. No lock is held meanwhile.
package struct EditorSession {
  /// The file to open.
  package let file: FilePath
  /// The user's editor, as a shell command.
  package let editor: String
  fileprivate let entry: Snapshot.Entry
  /// The file with earlier hand edits stamped, which is what `undo` goes back to.
  fileprivate let undoTarget: Document
  fileprivate let lastJournalEntry: Int64?
}

extension Tracker {
  package func beginEditing(_ reference: String) throws -> EditorSession {
    let transaction = Transaction(self, origin: .user, snapshot: try snapshot())
    let entry = try find(reference, in: transaction.snapshot)
    return EditorSession(
      file: repository.root.appending(entry.task.path), editor: try workingRepository.program(.editor), entry: entry,
      undoTarget: entry.file.document.isWritable ? try transaction.stamped(entry).document : entry.file.document,
      lastJournalEntry: try Journal(in: store).entries.last?.serial)
  }

  /// What is wrong with the file as the editor left it.
  package func problems(in session: EditorSession) throws -> [Problem] {
    try saved(session, in: snapshot()).task.problems
  }

  /// Stamps what the user saved. A write that Transit made while the editor was open, and that the save overwrote,
  /// is merged back in. Whatever its problems, the typed text stays in the file.
  package func finishEditing(_ session: EditorSession) throws -> TaskChange {
    try autoCommitting(
      transact(.user) { transaction in
        let entry = try saved(session, in: transaction.snapshot)
        transaction.summary = "Edit \(entry.task.label)"
        guard entry.source.bytes != session.entry.source.bytes else {
          return TaskChange(before: entry.task, after: entry.task)
        }
        guard entry.file.document.isWritable else {
          let bytes = entry.source.bytes
          if bytes != nil {
            transaction.add(
              FileWrite(path: entry.task.path, expected: bytes, contents: bytes), of: entry.task.id,
              undoTarget: session.undoTarget.bytes)
          }
          return TaskChange(before: session.entry.task, after: entry.task)
        }
        var (file, undoTarget) = (try transaction.stamped(entry), session.undoTarget)
        if let overwritten = overwrittenWrite(in: session, by: entry, journal: try Journal(in: store)) {
          file = try merge(overwritten, into: file, base: session.undoTarget, task: entry.task)
          undoTarget = overwritten
        }
        let target = TaskFile(undoTarget, path: file.path, zone: context.zone)
        return TaskChange(before: session.entry.task, after: transaction.write(file, over: entry, undoTarget: target))
      })
  }

  private func saved(_ session: EditorSession, in snapshot: Snapshot) throws -> Snapshot.Entry {
    if let entry = snapshot.entry(at: session.entry.task.path) ?? snapshot.entry(withID: session.entry.task.id) {
      return entry
    }
    throw TransitError(
      .taskNotFound, "\(session.entry.task.path) is gone.",
      fix: "Bring it back with `git restore` or `transit doctor --fix`.")
  }

  private func overwrittenWrite(in session: EditorSession, by saved: Snapshot.Entry, journal: Journal) -> Document? {
    guard saved.file.values.modificationDate == session.entry.file.values.modificationDate else { return nil }
    let since = journal.entries.reversed().prefix { $0.serial != session.lastJournalEntry }
    return since.filter { $0.workTree == workTreeName && $0.origin != .numbering }.flatMap(\.changes)
      .first { $0.subject == session.entry.task.id }?.after.map { Document(Array($0)) }
  }

  private func merge(_ other: Document, into typed: TaskFile, base: Document, task: TransitTask) throws -> TaskFile {
    let merge = FieldMerge(base: base, winner: typed.document, loser: other, path: typed.path)
    let lost = merge?.overwritten ?? other.differences(from: typed.document, ignoring: VersionMerge.bookkeeping)
    if !lost.isEmpty { try keep(other, of: task, overwrittenIn: lost, base: base) }
    return TaskFile(merge?.document ?? typed.document, path: typed.path, zone: context.zone)
  }

  /// A description that was typed into a form, with the lines that someone else has changed meanwhile.
  func mergedDescription(of edit: TaskEdit, with entry: Snapshot.Entry) throws -> String? {
    guard let typed = edit.description, let base = edit.descriptionBase, base != entry.task.description else {
      return edit.description
    }
    let merge = LineMerge(base: base.lines, winner: typed.lines, loser: entry.task.description.lines)
    if merge.overwrites {
      try keep(
        entry.file.document, of: entry.task, overwrittenIn: ["description"],
        base: entry.file.changing { $0.description = base }.document)
    }
    return merge.lines.joined(separator: "\n")
  }

  private func keep(_ version: Document, of task: TransitTask, overwrittenIn fields: [String], base: Document) throws {
    try store.keep(
      OverwrittenVersion(
        time: now, path: task.path, subject: task.id, fields: fields, contents: version.bytes, base: base.bytes))
    warn(
      "\(task.label) was changed while you edited it, and your text overwrote its \(fields.listed()). See `transit conflicts`."
    )
  }
}
