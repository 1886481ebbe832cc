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
    /// Nil for a project.
    package let task: TaskChange?
  }

  /// What the change was.
  package let summary: String
  package let files: [File]
}

extension Tracker {
  /// Takes back the user's last change in this work tree, as a new write. Calling it again goes further back.
  package func undo() throws -> Undone {
    try autoCommitting(
      transact(.automatic) { transaction in
        guard let last = try Journal(in: store).lastUndoable(in: workTreeName) else {
          throw TransitError(
            .invalidInput, "There is nothing to undo.",
            fix: "Undo takes back recent changes made by commands here; git has the history of the rest.")
        }
        transaction.origin = .undo(of: last.serial)
        transaction.summary = "Undo the last change to the tasks"
        var reversal = try Reversal(of: last, in: transaction)
        // Latest first, so that an import's tasks are gone before their project.
        let files = try last.changes.reversed().map { try reversal.undo($0) }
        transaction = reversal.transaction
        return Undone(summary: last.summary, files: files.reversed())
      })
  }
}

/// The taking back of one entry of the journal, file by file.
private struct Reversal {
  private(set) var transaction: Transaction
  private let summary: String
  /// Of the files that the change created, those that git tracks, and the versions of the tasks among them.
  private let tracked: Set<String>
  private let baselines: [String: Baseline]
  private var deleted: Set<UniqueID> = []
  private var lost: [UniqueID: String]?

  private var tracker: Tracker { transaction.tracker }

  init(of last: JournalEntry, in transaction: Transaction) throws {
    (self.transaction, summary) = (transaction, last.summary)
    let created = last.changes.filter { $0.before == nil }.map {
      (path: $0.path, task: Self.entry(of: $0, in: transaction.snapshot)?.task)
    }
    let tracked = try transaction.tracker.repository.tracked(among: created.map { $0.task?.path ?? $0.path })
    let tasks = created.compactMap(\.task).filter { tracked.contains($0.path) }
    baselines = Dictionary(zip(tasks.map(\.path), try transaction.baselines(of: tasks.map { ($0.path, $0.id) }))) {
      first, _ in first
    }
    self.tracked = tracked
  }

  /// A provisional task's file may have been renamed since.
  private static func entry(of change: JournalEntry.Change, in snapshot: Snapshot) -> Snapshot.Entry? {
    Layout.kind(of: change.path) == .task
      ? change.subject.flatMap(snapshot.entry(withID:)) ?? snapshot.entry(at: change.path) : nil
  }

  mutating func undo(_ change: JournalEntry.Change) throws -> Undone.File {
    let entry = Self.entry(of: change, in: transaction.snapshot)
    let source = try entry?.source ?? tracker.store.read(change.path)
    func result(_ effect: Undone.Effect, _ after: TransitTask? = nil) -> Undone.File {
      Undone.File(
        path: source?.path ?? change.path, effect: effect,
        task: entry.map { TaskChange(before: $0.task, after: after ?? $0.task) })
    }
    func holds(_ version: ArraySlice<UInt8>?) -> Bool {
      guard let source, let version else { return source == nil && version == nil }
      guard source.document.isWritable else { return source.bytes?[...] == version }
      return source.document.isSame(
        as: Document(Array(version)), ignoring: Document.identityFields + [.modificationDate])
    }
    guard let source, holds(change.after) else {
      if source == nil, change.before == nil {
        lost =
          try lost
          ?? Dictionary(tracker.lostFiles(in: transaction.snapshot).map { ($0.subject, $0.path) }) { first, _ in first }
        if let subject = change.subject, let path = lost?[subject] {
          transaction.recordDeletion(of: subject, at: path)
          return Undone.File(path: path, effect: .deleted, task: nil)
        }
      }
      if source != nil, holds(change.before) { return result(.unchanged) }
      guard source != nil else {
        throw TransitError(
          .invalidFile, "The file of the last change (\(summary)) is not in the work tree.",
          fix: "Switch to the branch that has it, then undo.")
      }
      throw TransitError(
        .invalidFile, "\(source?.path ?? change.path) has been edited since the last change (\(summary)).",
        fix: "Undoing would lose that edit, so nothing was changed. Use `transit edit` or `transit move` instead.")
    }

    guard let before = change.before else {
      if !tracked.contains(source.path) {
        if Layout.kind(of: source.path) == .project,
          let user = transaction.snapshot.entries.first(where: {
            $0.task.project?.id == change.subject && !deleted.contains($0.task.id)
          })
        {
          throw TransitError(
            .invalidFile, "\(source.path) is now the project of \(user.task.label).",
            fix: "A project with tasks is never deleted.")
        }
        transaction.add(FileWrite(path: source.path, expected: source.bytes, contents: nil), of: change.subject)
        if let entry { deleted.insert(entry.task.id) }
        return result(.deleted)
      }
      guard let entry else { return result(.unchanged) }
      return result(
        .abandoned, try transaction.apply(TaskEdit(status: .abandoned), to: entry, baseline: baselines[source.path]))
    }
    return result(.reverted, try transaction.reinstate(Array(before), over: source, as: entry, subject: change.subject))
  }
}

extension Transaction {
  /// Adds the write that brings an earlier version of a file back, dated now and with the task's present id and number.
  @discardableResult
  mutating func reinstate(_ bytes: [UInt8], over source: Store.Source, as entry: Snapshot.Entry?, subject: UniqueID?)
    throws
    -> TransitTask?
  {
    var document = Document(bytes)
    guard document.isWritable else {
      add(FileWrite(path: source.path, expected: source.bytes, contents: bytes), of: subject)
      return nil
    }
    document.touch(at: now.after(source.document.modificationDate))
    guard let entry else {
      replace(source, with: document, of: subject)
      return nil
    }
    let file = TaskFile(Document(document.bytes), path: source.path, zone: tracker.context.zone)
    return write(try file.identified(as: entry.task), over: entry)
  }
}
