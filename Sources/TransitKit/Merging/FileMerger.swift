import Git
import TransitStore

/// Merges versions of the tracker's files within one merge of commits.
struct FileMerger {
  let repository: Repository
  private let mergeContext: MergeContext
  private let store: Store
  private let context: Context
  private let style: TrackerConfig.MergeStyle

  /// One side with the time at which it was written.
  private struct DatedSide {
    let version: VersionMerge.Version
    /// Whether it is in no commit.
    var isStashed = false
  }

  /// Throws if either side has a newer format.
  init(in mergeContext: MergeContext, repository: Repository, store: Store, context: Context) throws {
    self.mergeContext = mergeContext
    self.repository = repository
    self.store = store
    self.context = context
    style = try Self.style(in: mergeContext, repository: repository, store: store)
  }

  /// Merges two versions of a file, keeping the loser and telling the user. Nil if they are two different tasks.
  func merge(_ sides: MergeSides) throws -> [UInt8]? {
    if sides.source != .mergeBases, let later = try sideMadeFromTheOther(of: sides) { return later }
    let ours = try dated(sides.ours, of: sides)
    let theirs = try dated(sides.theirs, of: sides)
    let base = try forkPointVersion(of: sides) ?? sides.base
    guard let merge = VersionMerge(base: base, ours: ours.version, theirs: theirs.version, style: style) else {
      return nil
    }
    guard sides.source != .mergeBases, !merge.overwritten.isEmpty else { return merge.result }

    let kept = TaskFile(bytes: merge.result, path: sides.path)
    if Self.hasSeenSameClose([ours, theirs].map(\.version.file), loser: merge.loser.file),
      merge.overwritten == [FieldKey.status.rawValue]
    {
      return merge.result
    }
    let isTask = Layout.kind(of: sides.path) == .task
    var loser = OverwrittenVersion(
      time: context.now, path: sides.path, subject: isTask ? kept.id : nil, fields: merge.overwritten,
      contents: merge.loser.bytes, base: base)
    let hasLostBefore = try store.overwrittenVersion(withID: loser.id)?.state == .open
    if mergeContext.isRebase, !hasLostBefore { loser.state = .lostInRebase }
    try mergeContext.losers.keep(loser)
    guard !mergeContext.isDraft else { return merge.result }

    let notice = loser.notice(in: kept)
    context.warn(notice)
    // git shows nothing of what a driver says while it applies an autostash.
    if ours.isStashed || theirs.isStashed { try PostponedNotices(store: store).add(notice) }
    return merge.result
  }

  /// Whether the loser was closed by a commit that had closed the other side too, before someone reopened that.
  private static func hasSeenSameClose(_ sides: [TaskFile], loser: TaskFile) -> Bool {
    guard loser.status == .done, let commit = loser.values.metadata[MetadataKey.closingCommit] else { return false }
    return sides.allSatisfy { $0.values.metadata[MetadataKey.closingCommit] == commit }
  }

  /// The side that this clone wrote after taking the other from its branch. git cannot know that it has it all.
  private func sideMadeFromTheOther(of sides: MergeSides) throws -> [UInt8]? {
    let journal = try Journal(in: store)
    func isMade(_ side: [UInt8], from other: [UInt8]) -> Bool { journal.shows(side, madeFrom: other, at: sides.path) }
    if isMade(sides.ours, from: sides.theirs) { return sides.ours }
    return isMade(sides.theirs, from: sides.ours) ? sides.theirs : nil
  }

  private func dated(_ bytes: [UInt8], of sides: MergeSides) throws -> DatedSide {
    func version(at time: Timestamp) -> VersionMerge.Version {
      VersionMerge.Version(bytes, path: sides.path, time: time)
    }
    if sides.source == .markers {
      return DatedSide(version: version(at: Document(bytes).modificationDate ?? .distantPast))
    }
    let clock = VersionClock(for: sides.path, in: mergeContext, repository: repository)
    if let time = try clock.time(ofCommitted: bytes) { return DatedSide(version: version(at: time)) }
    let journal = WorkTreeJournal(store: store, repository: repository)
    let time = try clock.time(
      ofUncommitted: Document(bytes), base: Document(sides.base), journal: journal, now: context.now)
    return DatedSide(version: version(at: time), isStashed: true)
  }

  /// The version that a rebased branch started from, if an earlier commit of that branch has lost this file.
  ///
  /// git's base is then that loser, which the upstream never saw. The commit now being replayed holds all that the
  /// loser did, so the loser is settled. That is not so if the commit overwrote it, as `take` or a squash can. It had
  /// then lost before the rebase, and stays open.
  private func forkPointVersion(of sides: MergeSides) throws -> [UInt8]? {
    guard style == .file, sides.source == .commits, mergeContext.isRebase else { return nil }
    guard let ours = mergeContext.ours, let replayed = mergeContext.incoming.last else { return nil }
    let losers = try mergeContext.losers.overwrittenVersions()
    guard var loser = losers.first(where: { $0.path == sides.path && $0.contents == sides.base }) else { return nil }
    guard let forkPoint = try repository.mergeBase(of: ours, and: replayed) else { return nil }
    if loser.state == .lostInRebase {
      loser.state = .settled
      try mergeContext.losers.keep(loser)
    }
    return try repository.files([sides.path], at: forkPoint.description)[0]
  }

  /// While `config.yml` is itself being changed, `fields` on either side counts, so that the direction does not.
  private static func style(in mergeContext: MergeContext, repository: Repository, store: Store) throws
    -> TrackerConfig.MergeStyle
  {
    let isInConflict = try store.read(Layout.config)?.bytes.flatMap(ConflictMarkers.init) != nil
    let usesWorkTree = !isInConflict && !mergeContext.isDraft
    var commits = mergeContext.incoming
    if !usesWorkTree, let ours = mergeContext.ours { commits.append(ours) }
    let committed = try repository.objects(named: commits.map { "\($0):\(Layout.config)" })
    var configs = try committed.map { try TrackerConfig($0?.bytes ?? []) }
    if usesWorkTree { configs.append(try store.config()) }
    return configs.contains { $0.merge == .fields } ? .fields : .file
  }
}
