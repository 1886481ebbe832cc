import Git
import TransitStore

/// Where the parts are put together. Each is given only what it needs, and none is given the tracker.
///
/// A part holds no state between calls, so making one costs next to nothing.
extension Tracker {
  // MARK: What the other parts are made of

  package var settings: Settings { Settings(repositories: repositories) }
  var repository: Repository { repositories.tracker }
  var store: Store { Store(of: repository, files: context.files) }
  var loader: SnapshotLoader { SnapshotLoader(workTree: store, of: repositories, context: context) }
  var counter: Counter { Counter(repository: repository, store: store, settings: settings, context: context) }
  var pipeline: WritePipeline {
    var pipeline = pipelineWithoutPush
    if repositories.trackerBranch != nil { pipeline.afterCommit = { send(hasUncommittedFiles: $0) } }
    return pipeline
  }
  private var pipelineWithoutPush: WritePipeline {
    let watch = WriteWatch(keeper: claimKeeper, overviews: overviews)
    return WritePipeline(store: store, settings: settings, watch: watch, context: context)
  }
  var numbering: Numbering { Numbering(pipeline: pipeline, counter: counter) }
  var commitCheck: CommitCheck { CommitCheck(repository: repository, store: store, loader: loader) }
  var lostFiles: LostFiles { LostFiles(repository: repository, store: store) }

  // MARK: Reading

  package var reader: TaskReader { TaskReader(loader: loader, overviews: overviews, store: store, context: context) }

  /// A reader of the tasks as a commit has them.
  package func reader(at revision: String) throws -> TaskReader {
    let loader = try loader.at(repository.offline.commit(named: revision).id)
    return TaskReader(loader: loader, overviews: nil, store: store, context: context)
  }

  package var changelogs: ChangelogReader { ChangelogReader(repositories: repositories, loader: loader, store: store) }
  package var diffs: BranchDiffReader {
    BranchDiffReader(repository: repository.offline, loader: loader, settings: settings, warn: context.warn)
  }

  package var history: TaskHistory { TaskHistory(repository: repository, loader: loader, context: context) }

  package var details: DetailReader {
    let earlierStatus = EarlierStatus(history: history, repository: repository, store: store, context: context)
    return DetailReader(reader: reader, overviews: overviews, earlierStatus: earlierStatus, repositories: repositories)
  }

  package var backupFiles: BackupFiles { BackupFiles(loader: loader, store: store, context: context) }

  // MARK: Writing

  var adder: TaskAdder { TaskAdder(pipeline: pipeline, numbering: numbering, settings: settings) }
  var batchAdder: BatchAdder { BatchAdder(importer: importer, settings: settings) }
  package var milestoneEditor: MilestoneEditor { MilestoneEditor(pipeline: pipeline) }
  package var sharedSettings: SharedSettings { SharedSettings(pipeline: pipeline, repository: repository) }
  var editor: TaskEditor { TaskEditor(pipeline: pipeline, rescue: typingRescue) }
  var checklistEditor: ChecklistEditor { ChecklistEditor(pipeline: pipeline) }
  var projectEditor: ProjectEditor { ProjectEditor(pipeline: pipeline) }
  var commentWriter: CommentWriter {
    CommentWriter(pipeline: pipeline, identities: numbering.identities, signer: commentSigner)
  }
  package var mover: TaskMover { TaskMover(pipeline: pipeline, signer: commentSigner) }
  package var branchStarter: BranchStarter {
    let switcher = BranchSwitcher(pipeline: pipeline, repository: repositories.working, warn: context.warn)
    return BranchStarter(pipeline: pipeline, switcher: switcher, overviews: overviews, settings: settings)
  }
  package var handEditor: HandEditor {
    HandEditor(pipeline: pipeline, rescue: typingRescue, workingRepository: repositories.working)
  }
  package var undoer: Undoer { Undoer(pipeline: pipeline, repository: repository, lostFiles: lostFiles) }
  package var importer: Importer { Importer(pipeline: pipeline, counter: counter, context: context) }

  private var commentSigner: CommentSigner { CommentSigner(repository: repositories.working, context: context) }
  private var typingRescue: TypingRescue { TypingRescue(store: store, context: context) }

  // MARK: Other branches and claims

  var overviews: OverviewLoader {
    let survey = BranchSurvey(repository: repository.offline, store: store, settings: settings, now: context.now)
    return OverviewLoader(loader: loader, finder: ElsewhereFinder(survey: survey, context: context))
  }
  var claimKeeper: ClaimKeeper {
    ClaimKeeper(
      refs: LeaseRefs(repository: repository, store: store),
      identity: HolderIdentity(repository: repositories.working, context: context), counter: counter,
      merged: MergedTasks(repository: repository, settings: settings, overviews: overviews))
  }
  var taker: Taker { Taker(pipeline: pipeline.unwatched, overviews: overviews) }
  var claimer: Claimer {
    Claimer(
      keeper: claimKeeper, overviews: overviews, reader: reader, taker: taker, mover: unwatchedMover, catchUp: catchUp)
  }
  var handoffs: Handoffs {
    let writer = LatestVersionWriter(overviews: overviews, taker: taker) { [context, unwatchedMover] workTree in
      try workTree.map { try Tracker.open(workTree: $0, context: context).unwatchedMover } ?? unwatchedMover
    }
    return Handoffs(writer: writer, keeper: claimKeeper)
  }
  package var statusReader: StatusReader {
    StatusReader(reader: reader, upkeep: upkeep, keeper: claimKeeper, backgroundPush: backgroundPush)
  }
  package var fetcher: Fetcher {
    Fetcher(repository: repository, store: store, settings: settings, keeper: claimKeeper, catchUp: catchUp)
  }

  private var unwatchedMover: TaskMover { TaskMover(pipeline: pipeline.unwatched, signer: commentSigner) }

  // MARK: Merging and syncing

  package var conflicts: Conflicts { Conflicts(pipeline: pipeline, store: store) }
  package var notices: PostponedNotices { PostponedNotices(store: store) }
  package var resolver: WorkTreeResolver {
    WorkTreeResolver(pipeline: pipeline, repository: repository, store: store, context: context)
  }

  package var synchronizer: Synchronizer {
    // Every git process that a sync starts is marked, so that a hook which calls Transit knows of the sync.
    var marked = self
    marked.repositories.tracker = Synchronizer.marking(repository)
    return Synchronizer(
      repositories: marked.repositories, numbering: marked.numbering, commitCheck: marked.commitCheck,
      claimKeeper: marked.claimKeeper, backgroundPush: backgroundPush, store: store, context: context,
      isCalledBySync: Synchronizer.isMarked(repository))
  }

  package var upkeep: Upkeep {
    Upkeep(repository: repository, store: store, settings: settings, numbering: numbering, claimKeeper: claimKeeper)
  }

  // MARK: A tracker on its own branch

  package var backgroundPush: BackgroundPush {
    BackgroundPush(repositories: repositories, store: store, context: context)
  }

  var catchUp: CatchUp {
    CatchUp(
      repositories: repositories, synchronizer: { offline.synchronizer },
      closings: MergedClosings(repositories: repositories, pipeline: pipelineWithoutPush.unwatched, context: context),
      store: store, context: context)
  }

  /// `.transit/` where the user works, if that is in the clone which has the tracker on a branch.
  var codeFolder: CodeFolder? {
    guard repositories.trackerBranch != nil, repositories.isOneClone, let code = repositories.code else { return nil }
    return CodeFolder(in: code, files: context.files)
  }

  private var offline: Tracker {
    var offline = self
    offline.repositories.tracker = repository.offline
    return offline
  }

  /// What follows each write. The write stands whether or not this works.
  private func send(hasUncommittedFiles: Bool) {
    do {
      if hasUncommittedFiles { try synchronizer.commitHandEdits() }
    } catch {
      context.warn("The files that were edited by hand are not committed. \(TransitError(wrapping: error))")
    }
    backgroundPush.start()
  }

  // MARK: Hooks and set-up

  var postCommitHook: PostCommitHook {
    PostCommitHook(
      repositories: repositories, numbering: numbering, claimKeeper: claimKeeper, store: store, context: context)
  }
  var exchangeHooks: ExchangeHooks {
    ExchangeHooks(
      repositories: repositories, numbering: numbering, claimKeeper: claimKeeper, store: store, context: context)
  }
  var trackerBranchHooks: TrackerBranchHooks {
    TrackerBranchHooks(
      upkeep: upkeep, synchronizer: synchronizer, catchUp: catchUp, backgroundPush: backgroundPush, context: context)
  }
  package var setup: CloneSetup { CloneSetup(repositories: repositories, store: store, context: context) }
  var settingRules: SettingRules { SettingRules(repositories: repositories, loader: loader, context: context) }

  package var doctor: Doctor {
    Doctor(setup: setup, loader: loader, counter: counter, lostFiles: lostFiles, settingRules: settingRules)
  }
  package var repair: Repair { Repair(doctor: doctor, resolver: resolver, numbering: numbering, context: context) }

  /// Changes a setting, or with nil returns it to its default.
  package mutating func set(_ setting: Setting, to text: String?) throws {
    let value = try text.map { try settingRules.storedValue(of: $0, for: setting) }
    try repositories.store(value, as: setting)
  }
}
