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
  /// Nil for a commit, since claims are about the present.
  private let identity: HolderIdentity?
  /// Whether a pull may be running that the user knows nothing of.
  private var pullsInBackground = false
  private let finder: TaskFinder
  private let context: Context

  init(workTree store: Store, of repositories: Repositories, context: Context) {
    let repository = repositories.tracker
    identity = HolderIdentity(repository: repositories.working, context: context)
    source = store
    pullsInBackground = repositories.trackerBranch != nil
    zone = context.zone
    self.repository = repository
    self.store = store
    history = FileHistory(repository: repository.offline, commit: nil)
    journal = WorkTreeJournal(store: store, repository: repository)
    finder = TaskFinder(root: repository.root, context: context)
    self.context = context
  }

  private init(tree: GitTree, of repository: Repository, store: Store, context: Context) {
    source = tree
    zone = context.zone
    self.repository = repository
    self.store = store
    history = FileHistory(repository: repository.offline, commit: tree.commit)
    journal = nil
    identity = nil
    finder = TaskFinder(root: repository.root, context: context)
    self.context = context
  }

  /// A loader of a commit's files, or with nil this one.
  func at(_ commit: ObjectID?) throws -> SnapshotLoader {
    guard let commit else { return self }
    return SnapshotLoader(tree: try GitTree(at: commit, in: repository), of: repository, store: store, context: context)
  }

  func projects() throws -> ProjectSet {
    let found = try source.files(of: .project)
    // Opening a tracker refuses settings that cannot be read. The commands that mend one must still see its tasks.
    let config = (try? source.config()) ?? TrackerConfig()
    return ProjectSet(found.files, skipped: found.skipped, config: config, now: context.now)
  }

  /// By path.
  func milestones() throws -> [MilestoneEntry] {
    do {
      return try source.files(of: .milestone).files.map(MilestoneEntry.init)
    } catch let error as TransitError where error.code == .invalidFile {
      // The name was the user's own, and may be that of a file or a link. Adding a milestone then says so.
      return []
    }
  }

  /// - Parameter withMilestones: False saves reading their files, for a request that sets no milestone.
  func viewpoint(of snapshot: Snapshot, withMilestones: Bool) throws -> Viewpoint {
    var viewpoint = Viewpoint(projects: snapshot.projects.all, today: context.today)
    viewpoint.readiness = Readiness(actor: context.actor, requiresApproval: snapshot.projects.config.next == .approved)
    if withMilestones { viewpoint.milestones = try milestones().map(\.file.milestone) }
    return viewpoint
  }

  func matcher(for query: TaskQuery, in overview: Overview) throws -> TaskMatcher {
    var viewpoint = try viewpoint(of: overview.snapshot, withMilestones: false)
    viewpoint.projects = overview.projects.all
    return try TaskMatcher(query, from: viewpoint) { reference throws(TransitError) in try overview.find(reference).id }
  }

  func matcher(for query: TaskQuery, in snapshot: Snapshot) throws -> TaskMatcher {
    try matcher(for: query, in: Overview(snapshot, elsewhere: nil, zone: zone))
  }

  func claims() throws -> KnownClaims {
    guard let identity else { return KnownClaims() }
    return try KnownClaims(in: LeaseRefs(repository: repository, store: store), for: identity)
  }

  /// - Parameters:
  ///   - revision: Where to look for the id of a file that has lost its own.
  ///   - scan: The files, if they have been read already.
  func load(identitiesFrom revision: String = "HEAD", of scan: TaskScan? = nil) throws -> Snapshot {
    let read = { TaskClassifier(try scan ?? source.scanTasks(), projects: try projects(), zone: zone) }
    var tasks = try pullsInBackground ? store.reading(read) : read()
    if let journal { try tasks.recoverLostIDs(from: revision, of: repository.offline, journal: journal) }
    try tasks.separateCopies(history: history)
    try tasks.fillInDates(history: history)

    let someFileLacksItsNumber = tasks.examined.contains { $0.statedNumber == nil }
    let allocations = try KnownAllocations.current(in: store, of: repository, consultingRef: someFileLacksItsNumber)
    tasks.assignNumbers(from: allocations)
    tasks.relateTasks()
    tasks.attach(try claims())
    return Snapshot(tasks, allocations: allocations, finder: finder)
  }
}
