import Platform
import TransitModel

/// The names that Transit gives to the files it writes.
extension Layout {
  /// The usual path of a task's file: `T-42-its-name.md`, or `its-name-3f9a1c2e.md` while it has no number.
  package static func taskPath(name: String, number: Int?, id: UniqueID) -> String {
    usualPaths(name: name, number: number, id: id)[0]
  }

  /// Finds a path for a task's file that `isFree` accepts. It is the usual one if that is free.
  package static func freeTaskPath(name: String, number: Int?, id: UniqueID, isFree: (String) throws -> Bool) rethrows
    -> String
  {
    try usualPaths(name: name, number: number, id: id).first(where: isFree) ?? "\(Kind.task.folder)/\(id).md"
  }

  /// Whether `path` is a name that Transit gave while the task was provisional.
  package static func isProvisionalPath(_ path: String, of id: UniqueID) -> Bool {
    path.hasSuffix(provisionalEnding(of: id)) && FilePath(path).parent.string == Kind.task.folder
  }

  /// Ranks the name of a task's file, where lower is closer to what Transit would choose.
  ///
  /// The rank is 0 for the very name that Transit gives the task, 1 for one that it may have given before the task was
  /// renamed, and 2 for any other.
  package static func likenessToGivenName(of task: TransitTask) -> Int {
    let fileName = FilePath(task.path).name
    let paths = usualPaths(name: task.name, number: task.number, id: task.id)
    if paths.contains(where: { FilePath($0).name == fileName }) { return 0 }
    return isGivenName(fileName, number: task.number, id: task.id) ? 1 : 2
  }

  /// Whether a file's name has the task's number or short id where Transit puts them.
  package static func isGivenName(_ name: String, number: Int?, id: UniqueID) -> Bool {
    if let number, name.hasPrefix(TaskNumber.label(number) + "-") { return true }
    return name.hasSuffix(provisionalEnding(of: id))
  }

  /// A name with no letters must still give every clone the same stem.
  package static func stem(forMilestoneNamed name: String) -> String {
    Slug.make(from: name, fallback: "milestone-" + UniqueID.milestone(stem: name).short)
  }

  /// The path of a project's or a milestone's file.
  package static func path(of kind: Kind, stem: String) -> String { "\(kind.folder)/\(stem).md" }

  /// The path of a comment's file. Its name starts with the time, so that a folder lists its comments in order.
  package static func commentPath(of task: UniqueID, id: UniqueID, at time: Timestamp?) -> String {
    let time = time ?? Timestamp(seconds: 0)
    let compactTime = time.wholeSeconds.filter { $0 != "-" && $0 != ":" }
    return "\(commentFolder(of: task))/\(compactTime)-\(id.short).md"
  }

  package static func commentFolder(of task: UniqueID) -> String { "\(Kind.comment.folder)/\(task)" }

  /// The task that a comment belongs to, which the name of its folder tells.
  package static func task(ofCommentAt path: String) -> UniqueID? {
    guard let folder = FilePath(path).components.dropFirst(2).first else { return nil }
    return UniqueID(folder)
  }

  /// The path with the task's number if it has one, then the one without.
  private static func usualPaths(name: String, number: Int?, id: UniqueID) -> [String] {
    let slug = Slug.make(from: name, fallback: "task")
    let provisional = "\(Kind.task.folder)/\(slug)\(provisionalEnding(of: id))"
    guard let number else { return [provisional] }
    return ["\(Kind.task.folder)/\(TaskNumber.label(number))-\(slug).md", provisional]
  }

  private static func provisionalEnding(of id: UniqueID) -> String { "-\(id.short).md" }
}
