import Git
import Platform
import TransitStore

/// The one way in which tasks, projects and comments are written.
///
/// It takes the lock, reads a snapshot, lets the caller gather writes, makes them, records them in the journal and, if
/// `transit.autoCommit` is on, commits them. If an editor saves one of the files meanwhile, the gathering runs again on
/// the new text. Nothing is written if the gathering throws.
struct WritePipeline {
  typealias Gathering<Value> = (inout Transaction) throws -> Value

  let store: Store
  let loader: SnapshotLoader
  let journal: WorkTreeJournal
  private let repository: Repository
  private let autoCommitter: AutoCommitter
  private let context: Context
  /// If set, no file is written once HEAD has left this position or git has begun an operation.
  private var pin: HeadPosition?
  /// Nil for a writer that sees to claims and other branches itself.
  var watch: WriteWatch?
  /// What follows each commit on a tracker's own branch. It is told whether other files are still uncommitted.
  var afterCommit: (@Sendable (_ hasLeftFiles: Bool) -> Void)?

  private static let mostAttempts = 20

  init(store: Store, settings: Settings, watch: WriteWatch?, context: Context) {
    let repository = settings.repositories.tracker
    self.store = store
    self.watch = watch
    self.repository = repository
    self.context = context
    loader = SnapshotLoader(workTree: store, of: settings.repositories, context: context)
    journal = WorkTreeJournal(store: store, repository: repository)
    autoCommitter = AutoCommitter(repository: repository, store: store, settings: settings, warn: context.warn)
  }

  /// The same pipeline, which throws `Overtaken` instead of writing once HEAD has left `position`.
  func pinned(to position: HeadPosition) -> WritePipeline {
    var copy = self
    copy.pin = position
    return copy
  }

  /// Makes a change.
  func perform<Value>(as origin: JournalEntry.Origin = .user, _ gather: Gathering<Value>) throws -> Value {
    try perform(as: origin, gather) { value, _ in value }
  }

  /// Makes a change that has a second step, such as getting a number, which must not hold the lock.
  ///
  /// - Parameter finish: Runs between the writing and the commit, and may say more about what is to be committed.
  func perform<Gathered, Value>(
    as origin: JournalEntry.Origin = .user, _ gather: Gathering<Gathered>,
    beforeCommit finish: (Gathered, inout WrittenChange) throws -> Value
  ) throws -> Value {
    var (written, laterVersions) = try watchedWrite(as: origin, gather)
    let value = try finish(written.value, &written.change)
    warn(of: laterVersions)
    watch?.follow(written.transaction)
    if let hasLeftFiles = autoCommitter.commit(written.change) { afterCommit?(hasLeftFiles) }
    return value
  }

  /// Makes a change that is never committed by itself, because it is part of a hook, a sync or a larger change.
  ///
  /// - Parameters:
  ///   - revision: Where to look for the id of a file that has lost its own.
  ///   - scan: Saves reading every file again, for a change that depends only on the files that it writes.
  @discardableResult
  func performWithoutCommit<Value>(
    as origin: JournalEntry.Origin = .automatic, identitiesFrom revision: String = "HEAD",
    startingFrom scan: TaskScan? = nil, _ gather: Gathering<Value>
  ) throws -> Value {
    try write(as: origin, identitiesFrom: revision, startingFrom: scan, gather).value
  }

  /// Warns of the tasks that were started or closed out of turn.
  func warnOfOrder(in changes: [TaskChange]) { warn(of: changes.compactMap(\.warningOfOrder)) }

  /// Passes on the first few different warnings.
  private func warn(of all: [String]) {
    let mostWarnings = 5
    var seen: Set<String> = []
    let warnings = all.filter { seen.insert($0).inserted }
    for warning in warnings.prefix(mostWarnings) { context.warn(warning) }
    if warnings.count > mostWarnings { context.warn("There are \(warnings.count - mostWarnings) more such warnings.") }
  }

  /// If `transit.autoCommit` is on, commits those of these files in which a stored number is all that is new.
  func commitStoredNumbers(in paths: [String], at position: HeadPosition) {
    autoCommitter.commit(WrittenChange(summary: "Store task numbers", numberedPaths: paths, position: position))
  }

  /// A transaction that is never carried out, to see what a change would do.
  func rehearsal() throws -> Transaction { transaction(as: .user, on: try loader.load()) }

  /// A snapshot in which a file that another process is renaming is neither missed nor seen twice.
  func lockedSnapshot(identitiesFrom revision: String = "HEAD") throws -> Snapshot {
    try store.locked { try loader.load(identitiesFrom: revision) }
  }

  typealias Written<Value> = (value: Value, change: WrittenChange, transaction: Transaction)

  /// The step under the lock.
  func write<Value>(
    as origin: JournalEntry.Origin, identitiesFrom revision: String, startingFrom scan: TaskScan?,
    _ gather: Gathering<Value>
  ) throws -> Written<Value> {
    try store.locked {
      let position = autoCommitter.isOn ? try repository.position() : nil
      for attempt in 0..<Self.mostAttempts {
        let snapshot = try loader.load(identitiesFrom: revision, of: attempt == 0 ? scan : nil)
        var transaction = transaction(as: origin, on: snapshot)
        let value = try gather(&transaction)
        do {
          var change = try carryOut(transaction)
          change.position = position
          warn(of: transaction.warnings)
          return (value, change, transaction)
        } catch is Store.ChangedMeanwhile {
          continue
        }
      }
      throw TransitError(
        .ioFailed, "Another program keeps changing the task files.", fix: "Try again when it has finished.")
    }
  }

  private func transaction(as origin: JournalEntry.Origin, on snapshot: Snapshot) -> Transaction {
    // `undo` takes back only what a person did.
    let isByProgram = origin == .user && context.caller != .person
    return Transaction(
      on: snapshot, origin: isByProgram ? .automatic : origin, store: store,
      baselineReader: BaselineReader(repository: repository, journal: journal), context: context)
  }

  private func carryOut(_ transaction: Transaction) throws -> WrittenChange {
    let entry = JournalEntry(
      time: transaction.now, origin: transaction.origin, workTree: journal.workTree, summary: transaction.summary,
      changes: transaction.changes)
    let change = WrittenChange(
      summary: entry.summary, paths: entry.changes.map(\.path), writes: transaction.writes, journalSerial: entry.serial)
    // An undo that finds nothing to change is still recorded, so that the next one goes further back.
    guard !entry.changes.isEmpty || entry.isUndo else { return change }
    if let pin { try repository.requireUndisturbed(at: pin) }
    try store.apply(
      transaction.writes, record: { try Journal.append(entry, in: store) },
      ignoreTemporaryFiles: repository.ignoreTemporaryFiles,
      progress: { context.progress("Writing file \($0 + 1) of \(transaction.writes.count)") })
    return change
  }
}

/// What a transaction wrote, on its way to being committed.
struct WrittenChange {
  /// The message for the commit.
  var summary: String
  var paths: [String] = []
  /// Other files to commit along with it, if a stored id or number is all that is new in them.
  var numberedPaths: [String] = []
  var writes: [FileWrite] = []
  /// Its entry in the journal.
  var journalSerial: Int64?
  /// Where HEAD was when it was written. It is committed only on that branch. Nil means the branch that is current.
  var position: HeadPosition?
}
