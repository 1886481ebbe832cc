import Git
import Platform
import TransitStore

/// Closes, stamps and numbers task files inside the commit that was just made.
///
/// A file has three versions, in the commit, the index and the work tree, and each is changed on its own. So what was
/// unstaged stays unstaged, and nothing enters the commit that the user did not put there.
struct Fold {
  let commit: NewCommit
  let repository: Repository
  let store: Store
  let warn: @Sendable (String) -> Void

  // The new versions.
  private(set) var inCommit: [String: [UInt8]] = [:]
  private(set) var inIndex: [(entry: IndexEntry, bytes: [UInt8])] = []
  private(set) var inWorkTree: [FileWrite] = []

  private(set) var closed: [TaskChange] = []
  /// How many files that were edited by hand it has dated.
  private(set) var stampedCount = 0
  /// Whether a file changed in the work tree that the commit does not hold.
  private(set) var leavesSomeOut = false

  var changesCommit: Bool { !inCommit.isEmpty }

  /// Works out the new versions, and adds those of the work tree to the transaction.
  ///
  /// - Parameter changed: The paths under `.transit/` that the commit changed.
  mutating func prepare(closing: Set<UniqueID>, changed: Set<String>, in transaction: inout Transaction) throws {
    let tasks = transaction.snapshot.entries(at: changed, orWith: closing)
    let companions = try transaction.companionFiles(at: changed)
    let subjects = tasks.map(\.subject) + companions.map(\.subject)
    guard !subjects.isEmpty else { return }
    let stored = try StoredVersions.all(at: subjects.map(\.path), in: commit.entry.id, of: repository)
    let baselines = try transaction.baselineReader.baselines(of: subjects, committedIn: commit.predecessors) {
      // Checking costs a parse of each version, so for many files it is quicker to read the whole journal.
      companions.isEmpty && tasks.count < 100 && Self.areVouchedFor(tasks, stored, by: $0)
    }

    for (index, entry) in tasks.enumerated() {
      let closes = closing.contains(entry.task.id)
      guard closes || entry.file.document.isWritable else { continue }
      try prepare(entry, stored: stored[index], baseline: baselines[index], closes: closes, in: &transaction)
    }
    for (index, file) in zip(tasks.count..., companions) {
      try prepare(file, stored: stored[index], baseline: baselines[index], in: &transaction)
    }
    inWorkTree = transaction.writes
    closed = try transaction.withRelations(closed, refusingCycles: false)
  }

  /// Whether no version of any of these tasks can be a hand edit.
  private static func areVouchedFor(_ tasks: [Snapshot.Entry], _ stored: [StoredVersions], by baselines: [Baseline])
    -> Bool
  {
    tasks.indices.allSatisfy { index in
      let versions = stored[index].documents + [tasks[index].file.document]
      return versions.allSatisfy(baselines[index].vouches)
    }
  }

  private mutating func prepare(
    _ entry: Snapshot.Entry, stored: StoredVersions, baseline: Baseline, closes: Bool, in transaction: inout Transaction
  ) throws {
    let closingTime = closes ? transaction.now : nil
    let path = entry.task.path
    let folded = try entry.unlessUnwritable(warn: warn) { [transaction] in
      let inWorkTree = try Self.folded(entry.file, of: entry, baseline: baseline, closingAt: closingTime)
      try record(stored, at: path, countsAsStamp: !closes) { document in
        // Usually all three versions are one.
        if document.bytes == entry.file.document.bytes { return inWorkTree.document }
        let version = transaction.taskFile(document, at: path)
        guard Self.isVersion(version, of: entry.task) else { return document }
        return try Self.folded(version, of: entry, baseline: baseline, closingAt: closingTime).document
      }
      return inWorkTree
    }
    guard let folded else { return }

    let after = transaction.write(folded, over: entry)
    if closes, entry.task.isOpen || stored.isOpenInCommit(at: path) {
      closed.append(TaskChange(before: entry.task, after: after))
    }
    if stored.committed == nil, folded.document.bytes != entry.file.document.bytes { leavesSomeOut = true }
  }

  private mutating func prepare(
    _ file: CompanionFile, stored: StoredVersions, baseline: Baseline, in transaction: inout Transaction
  ) throws {
    func stamped(_ document: Document) throws -> Document {
      baseline.isCommitted(document) ? document : try file.stamped(document, baseline)
    }
    try record(stored, at: file.raw.path, countsAsStamp: true, stamped)
    transaction.replace(file.raw, with: try stamped(file.raw.document), of: file.id)
  }

  /// Notes what `transform` makes of the commit's and the index's version.
  private mutating func record(
    _ stored: StoredVersions, at path: String, countsAsStamp: Bool, _ transform: (Document) throws -> Document
  ) throws {
    func change(of bytes: [UInt8]?) throws -> (old: Document, new: Document)? {
      guard let old = bytes.map(Document.init), old.isWritable else { return nil }
      let new = try transform(old)
      return new.bytes == old.bytes ? nil : (old, new)
    }
    let committed = try change(of: stored.committed)
    let indexed = try change(of: stored.indexed?.bytes)
    inCommit[path] = committed?.new.bytes
    if let entry = stored.indexed?.entry, let indexed { inIndex.append((entry, indexed.new.bytes)) }
    if countsAsStamp, let committed, !committed.new.isSame(as: committed.old) { stampedCount += 1 }
  }

  /// Another task may have been committed at a path than the one that is there now.
  private static func isVersion(_ file: TaskFile, of task: TransitTask) -> Bool {
    guard let id = file.values.id else { return true }
    return id == task.id || id.copy(at: file.path) == task.id
  }

  /// One version with its id and number, stamped if it was edited by hand, and closed if a time is given.
  private static func folded(_ file: TaskFile, of entry: Snapshot.Entry, baseline: Baseline, closingAt time: Timestamp?)
    throws -> TaskFile
  {
    let closingTime = file.status == .done ? nil : time
    if closingTime == nil, baseline.isCommitted(file.document) { return try file.identified(as: entry.task) }
    let stamped = try file.stamped(as: entry.task, against: baseline, modified: entry.raw.modified)
    guard let closingTime else { return stamped }
    return try stamped.applying(TaskEdit(status: .done), at: closingTime).touched(at: closingTime)
  }
}
