import Git
import Platform
import TransitStore
import UnicodeText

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

extension Tracker {
  /// Merges two versions of a file, keeping the loser and telling the user. Nil if they are two different tasks.
  func merge(_ sides: MergeSides, style: TrackerConfig.MergeStyle) throws -> [UInt8]? {
    let clock = try VersionClock(tracker: self, path: sides.path)
    var isStashed = false
    let versions = try [sides.ours, sides.theirs].map { bytes in
      var time = Document(bytes).modificationDate ?? .distantPast
      if sides.source != .markers {
        let committed = try clock.time(ofCommitted: bytes)
        isStashed = isStashed || committed == nil
        time = try committed ?? clock.time(ofUncommitted: Document(bytes), base: Document(sides.base))
      }
      return VersionMerge.Version(bytes, path: sides.path, time: time)
    }
    let base = try style == .file && sides.source == .commits ? forkPointVersion(of: sides) ?? sides.base : sides.base
    guard let merge = VersionMerge(base: base, ours: versions[0], theirs: versions[1], style: style) else { return nil }
    guard sides.source != .mergeBases, !merge.overwritten.isEmpty else { return merge.result }

    let kept = TaskFile(Document(merge.result), path: sides.path, zone: .utc)
    let isTask = Layout.kind(of: sides.path) == .task
    let version = OverwrittenVersion(
      time: now, path: sides.path, subject: isTask ? kept.id : nil, fields: merge.overwritten,
      contents: merge.loser.bytes, base: base)
    try store.keep(version)
    let label = kept.values.number.map(TaskNumber.label) ?? kept.id.short
    let notice = version.notice(label: label, name: kept.name, current: kept.document)
    warn(notice)
    // git shows nothing of what a driver says while it applies an autostash.
    if isStashed { try postpone(notice) }
    return merge.result
  }

  /// The version that a rebased branch started from, if an earlier commit of that branch has lost this file.
  ///
  /// git's base is then that loser, which the upstream never saw. The commit now being replayed holds all that the
  /// loser did, so the loser is settled.
  private func forkPointVersion(of sides: MergeSides) throws -> [UInt8]? {
    guard try repository.operationInProgress() == .rebase, let replayed = try repository.incomingCommits().last,
      var loser = try store.overwrittenVersions().first(where: { $0.path == sides.path && $0.contents == sides.base }),
      let forkPoint = try repository.mergeBase(of: replayed)
    else { return nil }
    loser.isSettled = true
    try store.keep(loser)
    return try repository.files([sides.path], at: forkPoint.description)[0]
  }

  /// How to merge. Throws if either side has a newer format.
  ///
  /// While `config.yml` is itself being changed, `fields` on either side counts, so that the direction does not.
  func mergeStyle() throws -> TrackerConfig.MergeStyle {
    let sides = try repository.objects(
      named: (["HEAD"] + repository.incomingCommits().map(\.description)).map { "\($0):\(Layout.config)" })
    let isInConflict = try store.read(Layout.config)?.bytes.flatMap(ConflictMarkers.init) != nil
    let committed =
      sides.count > 1 || isInConflict
      ? try sides.dropFirst(isInConflict ? 0 : 1).map { try TrackerConfig($0?.bytes ?? []) } : []
    return try (committed + (isInConflict ? [] : [store.config()])).contains { $0.merge == .fields } ? .fields : .file
  }

  // MARK: Notices that nobody could see

  private var noticesPath: FilePath { store.localFolder / "notices" }

  private func postpone(_ notice: String) throws {
    try store.files.createFolder(store.localFolder)
    try store.files.replace(noticesPath, with: (store.files.read(noticesPath) ?? []) + (notice.printable + "\n").utf8)
  }

  /// What a merge had to say while git was not showing it. Each notice is given out once.
  package func takeNotices() throws -> [String] {
    guard let text = try store.files.readText(noticesPath) else { return [] }
    // In a read-only repository the notices are given again, which beats failing a command that only reads.
    try? store.files.remove(noticesPath)
    return text.split(separator: "\n").map(String.init)
  }
}
