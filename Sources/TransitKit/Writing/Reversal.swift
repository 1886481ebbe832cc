import Git
import TransitStore

/// The taking back of one entry of the journal, file by file.
struct Reversal {
  private(set) var transaction: Transaction
  private let summary: String
  private let lostFiles: LostFiles
  /// Of the files that the change created, those that git tracks.
  private let tracked: Set<String>
  /// The baselines of the tasks among those, by path.
  private let baselines: [String: Baseline]
  private var deletedTasks: Set<UniqueID> = []
  /// The paths of the files that are gone and in no commit, once they have been looked for.
  private var lostPaths: [UniqueID: String]?

  init(of last: JournalEntry, in transaction: Transaction, repository: Repository, lostFiles: LostFiles) throws {
    self.transaction = transaction
    self.lostFiles = lostFiles
    summary = last.summary

    let creations = last.changes.filter { $0.before == nil }
    var createdPaths: [String] = []
    var createdTasks: [Snapshot.Entry] = []
    for change in creations {
      let entry = Self.entry(of: change, in: transaction.snapshot)
      createdPaths.append(entry?.task.path ?? change.path)
      if let entry { createdTasks.append(entry) }
    }
    let tracked = try repository.tracked(among: createdPaths)
    let trackedTasks = createdTasks.filter { tracked.contains($0.task.path) }
    let baselines = try transaction.baselineReader.baselines(of: trackedTasks)
    self.tracked = tracked
    self.baselines = Dictionary(zip(trackedTasks.map(\.task.path), baselines)) { first, _ in first }
  }

  mutating func undo(_ change: JournalEntry.Change) throws -> Undone.File {
    let entry = Self.entry(of: change, in: transaction.snapshot)
    guard let raw = try entry?.raw ?? transaction.store.read(change.path) else { return try undoMissing(change) }
    func outcome(_ effect: Undone.Effect, _ after: TransitTask? = nil) -> Undone.File {
      let taskChange = entry.map { TaskChange(before: $0.task, after: after ?? $0.task) }
      return Undone.File(path: raw.path, effect: effect, task: taskChange)
    }

    guard Self.file(raw, holds: change.after) else {
      if Self.file(raw, holds: change.before) { return outcome(.unchanged) }
      throw TransitError(
        .invalidFile, "\(raw.path) has been edited since the last change (\(summary)).",
        fix: "Undoing would lose that edit, so nothing was changed. Use `transit edit` or `transit move` instead.")
    }
    if let before = change.before {
      let reverted = try transaction.reinstate(Array(before), over: raw, as: entry, subject: change.subject)
      return outcome(.reverted, reverted)
    }
    // The change created the file. Once git tracks it, others may have it, so it is not deleted.
    guard tracked.contains(raw.path) else {
      try delete(raw, of: change.subject, holding: entry)
      return outcome(.deleted)
    }
    guard let entry else { return outcome(.unchanged) }
    let abandoned = try transaction.apply(TaskEdit(status: .abandoned), to: entry, baseline: baselines[raw.path])
    return outcome(.abandoned, abandoned)
  }

  /// A new file that has since been deleted, and that no commit has, is as good as taken back.
  private mutating func undoMissing(_ change: JournalEntry.Change) throws -> Undone.File {
    if change.before == nil, let subject = change.subject, let path = try lostPath(of: subject) {
      transaction.recordDeletion(of: subject, at: path)
      return Undone.File(path: path, effect: .deleted, task: nil)
    }
    throw TransitError(
      .invalidFile, "The file of the last change (\(summary)) is not in the work tree.",
      fix: "Switch to the branch that has it, then undo.")
  }

  private mutating func lostPath(of id: UniqueID) throws -> String? {
    if lostPaths == nil {
      let files = try lostFiles.all(in: transaction.snapshot)
      lostPaths = Dictionary(files.map { ($0.subject, $0.path) }) { first, _ in first }
    }
    return lostPaths?[id]
  }

  private mutating func delete(_ raw: RawFile, of id: UniqueID?, holding entry: Snapshot.Entry?) throws {
    if Layout.kind(of: raw.path) == .project, let task = remainingTask(inProject: id) {
      throw TransitError(
        .invalidFile, "\(raw.path) is now the project of \(task.label).", fix: "A project with tasks is never deleted.")
    }
    transaction.add(FileWrite(path: raw.path, expected: raw.bytes, contents: nil), of: id)
    if let entry { deletedTasks.insert(entry.task.id) }
  }

  private func remainingTask(inProject id: UniqueID?) -> TransitTask? {
    transaction.snapshot.entries.first { $0.task.project?.id == id && !deletedTasks.contains($0.task.id) }?.task
  }

  /// A provisional task's file may have been renamed since, so its id is tried first.
  private static func entry(of change: JournalEntry.Change, in snapshot: Snapshot) -> Snapshot.Entry? {
    guard Layout.kind(of: change.path) == .task else { return nil }
    return change.subject.flatMap(snapshot.entry(withID:)) ?? snapshot.entry(at: change.path)
  }

  private static func file(_ raw: RawFile, holds version: ArraySlice<UInt8>?) -> Bool {
    guard let version else { return false }
    guard raw.document.isWritable else { return raw.bytes?[...] == version }
    return raw.document.hasSameContent(as: Document(Array(version)))
  }
}

extension Document {
  /// Whether two versions say the same, whenever they were written and whether or not they hold their id and number.
  func hasSameContent(as other: Document) -> Bool {
    isSame(as: other, ignoring: Document.identityFields + [.modificationDate])
  }
}
