import Git
import Platform
import TransitStore
import UnicodeText

/// What git runs when both sides of a merge changed a task, project or comment.
package enum MergeDriver {
  /// The driver's answer to git, which is also its exit status.
  package enum Outcome: Int32 {
    case merged = 0
    /// The sides are two tasks. The file holds both, between markers.
    case conflict = 3
    /// The file is not Transit's to merge.
    case declined = 4
  }

  /// The settings that route merges here.
  ///
  /// If Transit is missing or fails, git's own merge runs and leaves markers. Without that, git would keep our side
  /// unmarked, and `git add` would drop theirs. A criss-cross merge needs no winner for its virtual base.
  static let settings = [
    ("merge.transit.name", "Transit: the later write wins"),
    ("merge.transit.recursive", "binary"),
    (
      key,
      "\"$(command -v transit || git config \(Tracker.executableKey))\" merge-driver %O %A %B %P; "
        + "case $? in 0) ;; \(Outcome.conflict.rawValue)) exit 1 ;; "
        + "*) git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B ;; esac"
    ),
  ]
  static let key = "merge.transit.driver"

  static let attributes = """
    # When both sides of a merge changed one of these files, Transit keeps the later write.
    # `transit init` sets that up in each clone.
    tasks/**/*.md merge=transit
    projects/*.md merge=transit
    comments/**/*.md merge=transit

    """

  /// Merges the files that git has prepared, leaving the result in `ours`.
  ///
  /// - Parameter path: The file's path in the repository.
  package static func run(base: FilePath, ours: FilePath, theirs: FilePath, path: String, in surroundings: Surroundings)
    throws
    -> Outcome
  {
    let tracker = try Tracker.enclosing(surroundings)
    let versions = try [base, ours, theirs].map { file in
      guard let bytes = try surroundings.files.read(surroundings.directory / file) else {
        throw SystemError("read", file, code: ENOENT)
      }
      return bytes
    }
    guard Layout.kind(of: path) != nil, try tracker.repository.filtered(among: [path]).isEmpty else { return .declined }
    let merged = try tracker.merge(
      base: versions[0], ours: versions[1], theirs: versions[2], path: path, style: tracker.store.config().merge)
    try surroundings.files.write(
      merged ?? ConflictMarkers.weave(ours: versions[1], theirs: versions[2]), to: surroundings.directory / ours)
    if merged == nil { surroundings.warn("Two different tasks are at \(path). Run `transit resolve` to keep both.") }
    return merged == nil ? .conflict : .merged
  }
}

extension Tracker {
  /// Merges two versions of a file, keeping the loser and telling the user of it. Nil if they are two different tasks.
  ///
  /// - Parameter isInHistory: False for versions cut out of conflict markers, which have only their dates to go by.
  func merge(
    base: [UInt8], ours: [UInt8], theirs: [UInt8], path: String, style: TrackerConfig.MergeStyle,
    isInHistory: Bool = true
  ) throws -> [UInt8]? {
    let clock = try VersionClock(tracker: self, path: path)
    let versions = try [ours, theirs].map { bytes in
      let time = isInHistory ? try clock.time(of: bytes, base: base) : Document(bytes).modificationDate ?? .distantPast
      return VersionMerge.Version(bytes, path: path, time: time)
    }
    guard let merge = VersionMerge(base: base, ours: versions[0], theirs: versions[1], style: style) else { return nil }
    guard !merge.overwritten.isEmpty else { return merge.result }

    let kept = TaskFile(Document(merge.result), path: path, zone: .utc)
    let isTask = Layout.kind(of: path) == .task
    let version = OverwrittenVersion(
      time: now, path: path, subject: isTask ? kept.id : nil, fields: merge.overwritten, contents: merge.loser.bytes,
      base: base)
    try store.keep(version)
    let label = kept.values.number.map(TaskNumber.label) ?? kept.id.short
    warn(
      "\(isTask ? "\(label) \(kept.name.quoted)" : path): a later write overwrote \(merge.overwritten.listed()). "
        + "To get that back, run `transit conflicts combine \(isTask ? label : version.id)` (or `show`, `restore`).")
    return merge.result
  }
}
