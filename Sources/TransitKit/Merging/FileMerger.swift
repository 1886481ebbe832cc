import Git
import TransitStore

/// The versions of one file in a merge.
struct MergeSides {
  /// Where the versions come from, which decides how they are dated and whether a loser matters.
  enum Source {
    case commits
    /// Cut out of conflict markers, so they have only their own dates to go by.
    case markers
    /// Two merge bases of a criss-cross merge. The result is only a base, so nothing is lost.
    case mergeBases
  }

  let path: String
  /// Empty if each side added the file.
  let base: [UInt8]
  let ours: [UInt8]
  let theirs: [UInt8]
  var source = Source.commits
}

/// Merges versions of the tracker's files within one merge of commits.
struct FileMerger {
  private let tracker: Tracker
  private let mergeContext: MergeContext
  private let style: TrackerConfig.MergeStyle

  var repository: Repository { tracker.repository }

  /// Throws if either side has a newer format.
  init(tracker: Tracker, mergeContext: MergeContext) throws {
    self.tracker = tracker
    self.mergeContext = mergeContext
    style = try Self.style(of: tracker, in: mergeContext)
  }

  /// Merges two versions of a file, keeping the loser and telling the user. Nil if they are two different tasks.
  func merge(_ sides: MergeSides) throws -> [UInt8]? {
    let ours = try dated(sides.ours, of: sides)
    let theirs = try dated(sides.theirs, of: sides)
    let base = try forkPointVersion(of: sides) ?? sides.base
    guard let merge = VersionMerge(base: base, ours: ours.version, theirs: theirs.version, style: style) else {
      return nil
    }
    guard sides.source != .mergeBases, !merge.overwritten.isEmpty else { return merge.result }

    let kept = TaskFile(Document(merge.result), path: sides.path, zone: .utc)
    let isTask = Layout.kind(of: sides.path) == .task
    let loser = OverwrittenVersion(
      time: tracker.now, path: sides.path, subject: isTask ? kept.id : nil, fields: merge.overwritten,
      contents: merge.loser.bytes, base: base)
    try mergeContext.losers.keep(loser)
    guard !mergeContext.isDraft else { return merge.result }

    let label = kept.values.number.map(TaskNumber.label) ?? kept.id.short
    let notice = loser.notice(label: label, name: kept.name, current: kept.document)
    tracker.warn(notice)
    // git shows nothing of what a driver says while it applies an autostash.
    if ours.isStashed || theirs.isStashed { try tracker.postpone(notice) }
    return merge.result
  }

  /// One side with the time at which it was written, and whether it is in no commit.
  private func dated(_ bytes: [UInt8], of sides: MergeSides) throws -> (version: VersionMerge.Version, isStashed: Bool)
  {
    func version(at time: Timestamp) -> VersionMerge.Version {
      VersionMerge.Version(bytes, path: sides.path, time: time)
    }
    if sides.source == .markers { return (version(at: Document(bytes).modificationDate ?? .distantPast), false) }
    let clock = VersionClock(tracker: tracker, path: sides.path, mergeContext: mergeContext)
    if let time = try clock.time(ofCommitted: bytes) { return (version(at: time), false) }
    return (version(at: try clock.time(ofUncommitted: Document(bytes), base: Document(sides.base))), true)
  }

  /// The version that a rebased branch started from, if an earlier commit of that branch has lost this file.
  ///
  /// git's base is then that loser, which the upstream never saw. The commit now being replayed holds all that the
  /// loser did, so the loser is settled.
  private func forkPointVersion(of sides: MergeSides) throws -> [UInt8]? {
    guard style == .file, sides.source == .commits, mergeContext.isRebase, let ours = mergeContext.ours,
      let replayed = mergeContext.incoming.last
    else { return nil }
    let losers = try mergeContext.losers.overwrittenVersions()
    guard var loser = losers.first(where: { $0.path == sides.path && $0.contents == sides.base }),
      let forkPoint = try repository.mergeBase(of: ours, and: replayed)
    else { return nil }
    loser.isSettled = true
    try mergeContext.losers.keep(loser)
    return try repository.files([sides.path], at: forkPoint.description)[0]
  }

  /// While `config.yml` is itself being changed, `fields` on either side counts, so that the direction does not.
  private static func style(of tracker: Tracker, in mergeContext: MergeContext) throws -> TrackerConfig.MergeStyle {
    let isInConflict = try tracker.store.read(Layout.config)?.bytes.flatMap(ConflictMarkers.init) != nil
    let usesWorkTree = !isInConflict && !mergeContext.isDraft
    let commits = mergeContext.incoming + (usesWorkTree ? [] : [mergeContext.ours].compactMap(\.self))
    let committed = try tracker.repository.objects(named: commits.map { "\($0):\(Layout.config)" })
    var configs = try committed.map { try TrackerConfig($0?.bytes ?? []) }
    if usesWorkTree { configs.append(try tracker.store.config()) }
    return configs.contains { $0.merge == .fields } ? .fields : .file
  }
}
