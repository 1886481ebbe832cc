import Git
import Platform
import TransitStore

/// Writes that are being gathered under the lock, to be made together.
struct Transaction {
  let tracker: Tracker
  let snapshot: Snapshot
  let now: Timestamp
  var origin: JournalEntry.Origin
  /// What the change does, for `undo` and for a commit message.
  var summary = ""
  private(set) var writes: [FileWrite] = []
  private(set) var changes: [JournalEntry.Change] = []

  init(_ tracker: Tracker, origin: JournalEntry.Origin, snapshot: Snapshot) {
    self.tracker = tracker
    self.origin = origin == .user && tracker.context.caller != .person ? .automatic : origin
    self.snapshot = snapshot

    now = tracker.now
  }

  /// Adds a write.
  ///
  /// - Parameter undoTarget: What `undo` goes back to, if that is not what the file holds now.
  mutating func add(_ write: FileWrite, of subject: UniqueID?, undoTarget: [UInt8]? = nil) {
    guard write.contents != write.expected || write.newPath != nil || undoTarget != nil else { return }
    if write.contents != write.expected || write.newPath != nil { writes.append(write) }
    changes.append(
      JournalEntry.Change(
        path: write.finalPath, subject: subject, before: (undoTarget ?? write.expected)?[...],
        after: write.contents?[...]))
  }

  /// Notes that a file which is already gone is meant to be, so that `doctor` does not offer it back.
  mutating func recordDeletion(of subject: UniqueID, at path: String) {
    changes.append(JournalEntry.Change(path: path, subject: subject, before: nil, after: nil))
  }

  /// Adds the write that makes `source` read as `document`, unless it does already.
  mutating func replace(
    _ source: Store.Source, with document: Document, of subject: UniqueID?, undoTarget: Document? = nil
  ) {
    guard document.bytes != source.document.bytes || undoTarget != nil else { return }
    add(
      FileWrite(path: source.path, expected: source.bytes, contents: document.bytes), of: subject,
      undoTarget: undoTarget?.bytes)
  }

  /// Applies an edit to a task, first stamping any hand edit in its file. Returns the task as it will then read.
  ///
  /// An edit that changes nothing writes nothing.
  @discardableResult
  mutating func apply(_ edit: TaskEdit, to entry: Snapshot.Entry, baseline known: Baseline? = nil) throws -> TransitTask
  {
    guard try entry.file.applying(edit, at: now).document.bytes != entry.file.document.bytes else { return entry.task }
    let stamped = try stamped(entry, against: known)
    return write(try stamped.applying(edit, at: now).touched(at: now), over: entry, undoTarget: stamped)
  }

  /// Applies an edit that was decided on elsewhere at `time`, as when a commit closes a task.
  ///
  /// Every clone may do the same, each when it hears of it. So the write is dated just after the version that it
  /// changes and not now, or a late clone's copy of it would win over a reopening.
  mutating func applyBelatedly(_ edit: TaskEdit, to entry: Snapshot.Entry, baseline: Baseline, asOf time: Timestamp)
    throws -> TransitTask
  {
    let stamped = try stamped(entry, against: baseline)
    let edited = try stamped.applying(edit, at: time.after(entry.task.lastStatusChangeDate))
    return write(try edited.touched(at: stamped.values.modificationDate ?? now), over: entry, undoTarget: stamped)
  }

  /// Adds the write of a task's new file, and returns the task as it will then read.
  @discardableResult
  mutating func write(_ file: TaskFile, over entry: Snapshot.Entry, undoTarget: TaskFile? = nil) -> TransitTask {
    replace(entry.source, with: file.document, of: entry.task.id, undoTarget: undoTarget?.document)
    var task = TransitTask(file, projects: snapshot.projects)
    task.id = entry.task.id
    task.number = task.number ?? entry.task.number
    if file.values.number == entry.file.values.number {
      task.problems += entry.task.problems.filter { $0.field == .displayId && !entry.file.problems.contains($0) }
    }
    return task
  }

  func stamped(_ entry: Snapshot.Entry, against known: Baseline? = nil) throws -> TaskFile {
    let baseline = try known ?? baselines(of: [entry])[0]
    return try entry.file.stamped(as: entry.task, against: baseline, modified: entry.source.modified)
  }

  func baselines(of entries: [Snapshot.Entry]) throws -> [Baseline] {
    try baselines(of: entries.map { ($0.task.path, $0.task.id) }) {
      zip(entries, $0).allSatisfy { $1.vouches(for: $0.file.document) }
    }
  }

  /// For each file, its versions in `revisions` and those that Transit wrote in this work tree.
  ///
  /// - Parameter areEnough: Whether baselines from only the latest writes will do, so that the journal need not be read whole.
  func baselines(
    of files: [(path: String, subject: UniqueID)], committedIn revisions: [String] = ["HEAD", "MERGE_HEAD"],
    areEnough: ([Baseline]) -> Bool = { _ in false }
  ) throws -> [Baseline] {
    guard !files.isEmpty else { return [] }
    let blobs = try tracker.repository.objects(named: files.flatMap { file in revisions.map { "\($0):\(file.path)" } })
    let committed = blobs.parallelMap { $0.map { Document($0.bytes) } }
    func baselines(from journal: Journal) -> [Baseline] {
      let written = tracker.writes(to: Set(files.map(\.subject)), in: journal)
      return Array(files.indices).parallelMap { index in
        Baseline(
          committed: committed[(index * revisions.count)...].prefix(revisions.count).compactMap(\.self),
          written: written[files[index].subject, default: []].prefix(8).map { Document(Array($0)) })
      }
    }
    let quick = baselines(from: try Journal(in: tracker.store, onlyLatest: true))
    return areEnough(quick) ? quick : baselines(from: try Journal(in: tracker.store))
  }
}

extension Tracker {
  /// Gathers writes under the lock and makes them. If an editor saves one of the files meanwhile, `body` runs again on
  /// the new text. Nothing is written if `body` throws.
  ///
  /// - Parameter scan: Saves reading every file again, for a change that depends only on the files that it writes.
  @discardableResult
  func transact<Value>(
    _ origin: JournalEntry.Origin, identitiesFrom revision: String = "HEAD", startingFrom scan: TaskScan? = nil,
    _ body: (inout Transaction) throws -> Value
  ) throws -> (value: Value, change: Change) {
    try store.locked {
      // A setting that cannot be read is reported where the commit would be made.
      let position = (try? isOn(.autoCommit)) == true ? try repository.position() : nil
      for attempt in 0..<20 {
        var transaction = try Transaction(
          self, origin: origin, snapshot: snapshot(identitiesFrom: revision, of: attempt == 0 ? scan : nil))
        let value = try body(&transaction)
        do {
          try commit(transaction)
          let paths = transaction.changes.map(\.path)
          return (
            value, Change(summary: transaction.summary, paths: paths, writes: transaction.writes, position: position)
          )
        } catch is Store.ChangedMeanwhile {
          continue
        }
      }
      throw TransitError(
        .ioFailed, "Another program keeps changing the task files.", fix: "Try again when it has finished.")
    }
  }

  /// What a transaction wrote.
  struct Change {
    var summary: String
    var paths: [String]
    var writes: [FileWrite] = []
    /// Where HEAD was then, if the change is to be committed at once.
    var position: HeadPosition?
  }

  /// The same tracker, which throws `Overtaken` instead of writing once HEAD has left `position`.
  func pinned(to position: HeadPosition) -> Tracker {
    var copy = self
    copy.pin = position
    return copy
  }

  /// The name of this work tree in the journal that all share.
  var workTreeName: String { repository.gitDirectory.relative(to: repository.commonDirectory)?.string ?? "" }

  /// What Transit wrote in this work tree, for each of these tasks and projects, latest first.
  func writes(to subjects: Set<UniqueID>, in journal: Journal) -> [UniqueID: [ArraySlice<UInt8>]] {
    var written: [UniqueID: [ArraySlice<UInt8>]] = [:]
    let workTree = workTreeName
    for entry in journal.entries.reversed() where entry.workTree == workTree && entry.origin != .numbering {
      for change in entry.changes {
        if let subject = change.subject, subjects.contains(subject), let after = change.after {
          written[subject, default: []].append(after)
        }
      }
    }
    return written
  }

  private func commit(_ transaction: Transaction) throws {
    let entry = JournalEntry(
      time: transaction.now, origin: transaction.origin, workTree: workTreeName, summary: transaction.summary,
      changes: transaction.changes)
    guard !entry.changes.isEmpty || entry.isUndo else { return }
    if let pin { try repository.requireUndisturbed(at: pin) }
    try store.apply(
      transaction.writes, record: { try Journal.append(entry, in: store) },
      ignoreTemporaryFiles: ignoreTemporaryFiles,
      progress: { context.progress("Writing file \($0 + 1) of \(transaction.writes.count)") })
  }

  func ignoreTemporaryFiles() throws { try repository.exclude(Store.temporaryPrefix + "*") }
}
