import Git
import Platform
import TransitStore

/// Reads every task and project of a work tree or of a commit.
///
/// git is asked only about files that leave something open, and the network is never used.
struct SnapshotLoader: Sendable {
  let source: any TaskSource
  let zone: Zone
  private let repository: Repository
  /// Has this clone's copy of the counter.
  private let store: Store
  private let history: FileHistory
  /// Nil for a commit, whose files have no earlier identity to recover.
  private let journal: WorkTreeJournal?
  private let finder: TaskFinder

  init(workTree store: Store, of repository: Repository, context: Context) {
    source = store
    zone = context.zone
    self.repository = repository
    self.store = store
    history = FileHistory(repository: repository.offline, commit: nil)
    journal = WorkTreeJournal(store: store, repository: repository)
    finder = TaskFinder(root: repository.root, directory: context.directory)
  }

  init(tree: GitTree, of repository: Repository, store: Store, context: Context) {
    source = tree
    zone = context.zone
    self.repository = repository
    self.store = store
    history = FileHistory(repository: repository.offline, commit: tree.commit)
    journal = nil
    finder = TaskFinder(root: repository.root, directory: context.directory)
  }

  func projects() throws -> ProjectSet {
    let found = try source.files(of: .project)
    return ProjectSet(found.files, skipped: found.skipped)
  }

  /// - Parameters:
  ///   - revision: Where to look for the id of a file that has lost its own.
  ///   - scan: The files, if they have been read already.
  func load(identitiesFrom revision: String = "HEAD", of scan: TaskScan? = nil) throws -> Snapshot {
    var tasks = TaskClassifier(try scan ?? source.scanTasks(), projects: try projects(), zone: zone)
    if let journal { try tasks.recoverLostIDs(from: revision, of: repository.offline, journal: journal) }
    try tasks.separateCopies(history: history)
    try tasks.fillInDates(history: history)

    let someFileLacksItsNumber = tasks.examined.contains { $0.statedNumber == nil }
    let allocations = try KnownAllocations.current(in: store, of: repository, consultingRef: someFileLacksItsNumber)
    tasks.assignNumbers(from: allocations)
    return Snapshot(tasks, allocations: allocations, finder: finder)
  }
}
