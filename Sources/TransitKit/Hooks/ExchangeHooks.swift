import Git
import Platform
import TransitStore
import UnicodeText

/// The work of pre-push and post-merge. Both number provisional tasks and give advice, and neither changes a task.
struct ExchangeHooks {
  let repositories: Repositories
  let numbering: Numbering
  let claimKeeper: ClaimKeeper
  let store: Store
  let context: Context

  private var warn: @Sendable (String) -> Void { context.warn }

  private var repository: Repository { repositories.tracker }

  func beforePush() throws -> HookReport {
    let report = HookReport(numbered: try numbering.promoteInHook(.withoutWriting))
    try claimKeeper.resend()
    let place = repositories.isLinked ? " in \(repository.root)" : ""
    let uncommitted = try repository.uncommittedTrackerPaths().count { Layout.kind(of: $0) != nil }
    if uncommitted > 0 {
      let files = uncommitted.counting("task file")
      warn("This push leaves out uncommitted changes to \(files)\(place). `transit sync` sends them.")
    }
    let unpushed = try commitsLeftInLinkedTracker()
    if unpushed > 0 {
      warn("The tracker\(place) has \(unpushed.counting("unpushed commit")). `transit sync` sends them.")
    }
    return report
  }

  func afterMerge() throws -> HookReport {
    let report = HookReport(numbered: try numbering.promoteInHook(.withoutWriting))
    let working = repositories.working
    guard let old = try working.resolve("ORIG_HEAD"), let new = try working.head(), old != new else { return report }
    var arrived: Set<String> = []
    if !repositories.isLinked {
      arrived = Set(try working.paths(differingBetween: old, and: new, under: Layout.Kind.task.folder))
    }
    try tellOfOverwrittenEdits(pullingFrom: old, to: new, changing: arrived)
    let commits = try working.log(mentioning: ClosingCommits.searchWords, in: "\(old)..\(new)")
    guard !arrived.isEmpty || !commits.isEmpty else { return report }

    let snapshot = try numbering.pipeline.loader.load()
    try fetchCounterIfItLacksNumbers(of: snapshot.entries(at: arrived))
    let unapplied = try ClosingCommits(commits, upTo: new, in: working).unapplied(to: snapshot, in: store)
    if !unapplied.isEmpty {
      let labels = unapplied.map(\.entry.task.label)
      warn("Commits that close \(labels.listed()) arrived without doing so. Run `transit sync` to apply them.")
    }
    return report
  }

  /// A pull that rebases runs no post-merge, so this is called for the commits that it replays.
  func duringRebase() throws {
    guard !repositories.isLinked, let (old, new) = try repository.rebaseInProgress() else { return }
    let marker = store.localFolder / "examined-rebase"
    guard try store.files.readText(marker) != "\(old) \(new)" else { return }
    let arrived = try repository.paths(differingBetween: old, and: new, under: Layout.Kind.task.folder)
    try tellOfOverwrittenEdits(pullingFrom: old, to: new, changing: Set(arrived))
    try store.files.createFolder(store.localFolder)
    try store.files.replace(marker, with: Array("\(old) \(new)".utf8))
  }

  private func tellOfOverwrittenEdits(pullingFrom old: ObjectID, to new: ObjectID, changing paths: Set<String>) throws {
    let edits = OverwrittenEdits(repository: repository.offline, store: store, now: context.now)
    for version in try edits.keep(pullingFrom: old, to: new, changing: paths) {
      let file = TaskFile(bytes: try store.read(version.path)?.bytes ?? [], path: version.path)
      warn(version.notice(in: file))
    }
  }

  /// How many commits to tasks wait in a tracker that is another repository than the one being pushed.
  private func commitsLeftInLinkedTracker() throws -> Int {
    guard let code = repositories.code, code.commonDirectory != repository.commonDirectory else { return 0 }
    guard try repository.resolve("@{upstream}") != nil else { return 0 }
    return try repository.log(["@{upstream}..HEAD"], touching: [Layout.root]).count
  }

  private func fetchCounterIfItLacksNumbers(of entries: [Snapshot.Entry]) throws {
    let allocations = try numbering.counter.knownAllocations()
    guard entries.compactMap(\.statedNumber).contains(where: { allocations.owner(of: $0) == nil }) else { return }
    // Nothing depends on this working: a counter that is out of date only costs the next number a second try.
    _ = try numbering.counter.fetch()
  }
}
