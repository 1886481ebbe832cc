import Git
import Platform
import TransitStore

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
  /// A criss-cross merge first merges its merge bases, with a driver of its own.
  static let settings = [
    ("merge.transit.name", "Transit: the later write wins"), (key, command("merge-driver")),
    ("merge.transit.recursive", "transit-bases"), ("merge.transit-bases.driver", command("merge-driver --bases")),
  ]
  static let key = "merge.transit.driver"

  /// For a merge whose result under `.transit/` is of no interest. It keeps our side there, and records no loser.
  static let settingsToSkipIt = [(key, "true"), ("merge.transit.recursive", "binary")]

  /// If Transit is missing or fails, git's own merge runs and leaves markers. Without that, git would keep our side
  /// unmarked, and `git add` would drop theirs.
  private static func command(_ arguments: String) -> String {
    "\"$(command -v transit || git config \(Tracker.executableKey))\" \(arguments) %O %A %B %P; "
      + "case $? in 0) ;; \(Outcome.conflict.rawValue)) exit 1 ;; "
      + "*) git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B ;; esac"
  }

  static let attributes = """
    # When both sides of a merge changed one of these files, Transit keeps the later write.
    # `transit init` sets that up in each clone.
    tasks/**/*.md merge=transit
    projects/*.md merge=transit
    comments/**/*.md merge=transit

    """

  /// Merges the files that git has prepared, leaving the result in `ours`.
  ///
  /// - Parameters:
  ///   - path: The file's path in the repository.
  ///   - areBases: Whether the sides are merge bases, whose result only serves as the base of the real merge.
  package static func run(
    base: FilePath, ours: FilePath, theirs: FilePath, path: String, areBases: Bool, in context: Context
  )
    throws
    -> Outcome
  {
    let tracker = try Tracker.enclosing(context)
    let versions = try [base, ours, theirs].map { file in
      guard let bytes = try context.files.read(context.directory / file) else {
        throw SystemError("read", file, code: ENOENT)
      }
      return bytes
    }
    guard Layout.kind(of: path) != nil, try tracker.repository.filtered(among: [path]).isEmpty else { return .declined }
    let sides = MergeSides(
      path: path, base: versions[0], ours: versions[1], theirs: versions[2], source: areBases ? .mergeBases : .commits)
    let mergeContext = try MergeContext(of: tracker.repository, store: tracker.store)
    let merged = try FileMerger(tracker: tracker, mergeContext: mergeContext).merge(sides)
    try context.files.write(
      merged ?? ConflictMarkers.weave(ours: versions[1], theirs: versions[2]), to: context.directory / ours)
    if merged == nil, !areBases {
      context.warn("Two different tasks are at \(path). Run `transit resolve` to keep both.")
    }
    return merged == nil ? .conflict : .merged
  }
}
