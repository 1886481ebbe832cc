import TransitStore

/// Writes that are being gathered under the lock, to be made together.
struct Transaction {
  let snapshot: Snapshot
  let store: Store
  let baselineReader: BaselineReader
  let now: Timestamp
  private let zone: Zone
  var origin: JournalEntry.Origin
  /// What the change does, for `undo` and for a commit message.
  var summary = ""
  /// What the user should hear once the change is made.
  var warnings: [String] = []
  /// The tasks that it is about. One that it only comments on, or finds as asked, is the same before and after.
  private(set) var taskChanges: [TaskChange] = []
  private(set) var writes: [FileWrite] = []
  private(set) var changes: [JournalEntry.Change] = []

  init(
    on snapshot: Snapshot, origin: JournalEntry.Origin, store: Store, baselineReader: BaselineReader, context: Context
  ) {
    self.snapshot = snapshot
    self.origin = origin
    self.store = store
    self.baselineReader = baselineReader
    now = context.now
    zone = context.zone
  }

  /// A document as a task's file, with dates that name no zone read in the user's.
  func taskFile(_ document: Document, at path: String) -> TaskFile { TaskFile(document, path: path, zone: zone) }

  // MARK: Files

  /// Adds a write, unless it would change nothing.
  ///
  /// - Parameters:
  ///   - subject: The task, project or comment that the file holds.
  ///   - undoTarget: What `undo` goes back to, if that is not what the file holds now.
  mutating func add(_ write: FileWrite, of subject: UniqueID?, undoTarget: [UInt8]? = nil) {
    let changesFile = write.contents != write.expected || write.newPath != nil
    guard changesFile || undoTarget != nil else { return }
    if changesFile { writes.append(write) }
    let before = undoTarget ?? write.expected
    changes.append(
      JournalEntry.Change(path: write.finalPath, subject: subject, before: before?[...], after: write.contents?[...]))
  }

  /// Adds the write of a file that must not exist yet.
  mutating func create(_ path: String, with contents: [UInt8], of subject: UniqueID?) {
    add(FileWrite(path: path, expected: nil, contents: contents), of: subject)
  }

  /// Adds the write that makes a file read as `document`, unless it does already.
  mutating func replace(_ raw: RawFile, with document: Document, of subject: UniqueID?, undoTarget: Document? = nil) {
    guard document.bytes != raw.document.bytes || undoTarget != nil else { return }
    let write = FileWrite(path: raw.path, expected: raw.bytes, contents: document.bytes)
    add(write, of: subject, undoTarget: undoTarget?.bytes)
  }

  /// Notes that a file which is already gone is meant to be, so that `doctor` does not offer it back.
  mutating func recordDeletion(of subject: UniqueID, at path: String) {
    changes.append(JournalEntry.Change(path: path, subject: subject, before: nil, after: nil))
  }

  /// Adds the write that brings an earlier version of a file back, dated now.
  ///
  /// - Returns: The task as it will then read, with its present id and number. Nil if the file is not a task's.
  @discardableResult
  mutating func reinstate(_ bytes: [UInt8], over raw: RawFile, as entry: Snapshot.Entry?, subject: UniqueID?) throws
    -> TransitTask?
  {
    var document = Document(bytes)
    // A file such as `config.yml` has no frontmatter to date.
    guard document.isWritable, Layout.kind(of: raw.path) != nil else {
      add(FileWrite(path: raw.path, expected: raw.bytes, contents: bytes), of: subject)
      return nil
    }
    document.touch(at: now.after(raw.document.modificationDate))
    guard let entry else {
      replace(raw, with: document, of: subject)
      return nil
    }
    let file = taskFile(Document(document.bytes), at: raw.path)
    return write(try file.identified(as: entry.task), over: entry)
  }

  // MARK: Tasks

  /// Applies an edit to a task, first stamping any hand edit in its file. Returns the task as it will then read.
  ///
  /// An edit that changes nothing writes nothing.
  @discardableResult
  mutating func apply(_ edit: TaskEdit, to entry: Snapshot.Entry, baseline: Baseline? = nil) throws -> TransitTask {
    let changesFile = try entry.file.applying(edit, at: now).document.bytes != entry.file.document.bytes
    guard changesFile else {
      noteWork(on: entry.task)
      return entry.task
    }
    let stamped = try stamped(entry, against: baseline)
    let edited = try stamped.respellingLinks(of: entry.task).applying(edit, at: now).touched(at: now)
    return write(edited, over: entry, undoTarget: stamped)
  }

  /// Notes work on a task that leaves its file alone. That still keeps a claim alive.
  mutating func noteWork(on task: TransitTask) { taskChanges.append(TaskChange(before: task, after: task)) }

  /// Applies each edit to the task at the same place.
  mutating func apply(_ edits: [TaskEdit], to entries: [Snapshot.Entry]) throws -> [TaskChange] {
    let baselines = try baselineReader.baselines(of: entries)
    return try entries.indices.map { index in
      let after = try apply(edits[index], to: entries[index], baseline: baselines[index])
      return TaskChange(before: entries[index].task, after: after)
    }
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
    let ownDate = stamped.values.modificationDate ?? now
    // A hand edit that was committed without the hooks is later than its date, and must keep that place in merges.
    let committedTime = try baselineReader.timeOfCommittedVersion(of: entry, in: baseline)
    let date = committedTime.map { ownDate.after($0) } ?? ownDate
    return write(try edited.touched(at: date), over: entry, undoTarget: stamped)
  }

  /// Adds the write of a task's new file, and returns the task as it will then read.
  ///
  /// Its relations are the old ones. After a change of status or links, `withRelations` works them out anew.
  @discardableResult
  mutating func write(_ file: TaskFile, over entry: Snapshot.Entry, undoTarget: TaskFile? = nil) -> TransitTask {
    replace(entry.raw, with: file.document, of: entry.task.id, undoTarget: undoTarget?.document)
    var task = TransitTask(file, projects: snapshot.projects)
    task.id = entry.task.id
    task.number = task.number ?? entry.task.number
    task.relations = entry.task.relations
    task.storedClaim = entry.task.storedClaim
    // What other files and the counter had against its number still holds, unless that has changed.
    if file.values.number == entry.file.values.number {
      task.problems += entry.task.problems.filter { $0.field == .displayId && !entry.file.problems.contains($0) }
    }
    taskChanges.append(TaskChange(before: entry.task, after: task))
    return task
  }

  /// A task's file with any hand edit in it dated, and missing keys filled in.
  func stamped(_ entry: Snapshot.Entry, against known: Baseline? = nil) throws -> TaskFile {
    let baseline = try known ?? baselineReader.baselines(of: [entry])[0]
    return try entry.file.stamped(as: entry.task, against: baseline, modified: entry.raw.modified)
  }
}
