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
  /// A criss-cross merge first merges its merge bases, with a driver of its own. git refuses to merge with a driver that
  /// has a name and no command, so the commands come first.
  static let settings: [(key: String, value: String)] = [
    (key, command("merge-driver")),
    ("merge.transit-bases.driver", command("merge-driver --bases")),
    ("merge.transit.name", "Transit: the later write wins"),
    ("merge.transit.recursive", "transit-bases"),
  ]
  private static let key = "merge.transit.driver"

  static func isConfigured(in repository: Repository) -> Bool { repository.configuration[key] != nil }

  /// For a merge whose result under `.transit/` is of no interest. It keeps our side there, and records no loser.
  static let settingsToSkipIt = [(key, "true"), ("merge.transit.recursive", "binary")]

  /// If Transit is missing or fails, git's own merge runs and leaves markers. Without that, git would keep our side
  /// unmarked, and `git add` would drop theirs.
  private static func command(_ arguments: String) -> String {
    "\"$(command -v transit || git config \(Settings.executableKey))\" \(arguments) %O %A %B %P; "
      + "case $? in 0) ;; \(Outcome.conflict.rawValue)) exit 1 ;; "
      + "*) git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B ;; esac"
  }

  static let milestoneAttribute = "milestones/*.md merge=transit"

  /// Whether a `.gitattributes` has a line of its own for milestones, be that Transit's or the user's.
  static func routesMilestones(_ attributes: [UInt8]) -> Bool {
    attributes.split(separator: UInt8(ascii: "\n")).contains { $0.starts(with: "milestones/".utf8) }
  }

  static let attributes = """
    # When both sides of a merge changed one of these files, Transit keeps the later write.
    # `transit init` sets that up in each clone.
    tasks/**/*.md merge=transit
    projects/*.md merge=transit
    comments/**/*.md merge=transit
    \(milestoneAttribute)

    """

  /// Merges the files that git has prepared, leaving the result in `ours`.
  ///
  /// - Parameters:
  ///   - path: The file's path in the repository.
  ///   - areBases: Whether the sides are merge bases, whose result only serves as the base of the real merge.
  package static func run(
    base: FilePath, ours: FilePath, theirs: FilePath, path: String, areBases: Bool, in context: Context
  ) throws -> Outcome {
    let repository = try TrackerLocator(context: context).requireEnclosing()
    let store = Store(of: repository, files: context.files)
    let sides = try MergeSides(
      path: path, base: read(base, in: context), ours: read(ours, in: context), theirs: read(theirs, in: context),
      source: areBases ? .mergeBases : .commits)
    guard Layout.kind(of: path) != nil, try repository.filtered(among: [path]).isEmpty else { return .declined }

    let mergeContext = try MergeContext(of: repository, store: store)
    let merger = try FileMerger(in: mergeContext, repository: repository, store: store, context: context)
    if let merged = try merger.merge(sides) {
      try context.files.write(merged, to: context.directory / ours)
      return .merged
    }
    try context.files.write(ConflictMarkers.weave(ours: sides.ours, theirs: sides.theirs), to: context.directory / ours)
    if !areBases { context.warn("Two different tasks are at \(path). Run `transit resolve` to keep both.") }
    return .conflict
  }

  private static func read(_ file: FilePath, in context: Context) throws -> [UInt8] {
    guard let bytes = try context.files.read(context.directory / file) else {
      throw SystemError("read", file, code: ENOENT)
    }
    return bytes
  }
}
