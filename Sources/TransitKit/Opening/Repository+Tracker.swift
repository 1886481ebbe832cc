import Git
import TransitStore

/// What several parts ask of the repository that holds `.transit/`.
extension Repository {
  /// A path at which a task could be, for asking git how it treats task files.
  static let sampleTaskPath = "\(Layout.Kind.task.folder)/T-1-task.md"

  /// The same repository, for git commands whose hooks should run but should not call back into Transit.
  var withoutOwnHooks: Repository {
    var copy = self
    copy.environment[Hook.silencingVariable] = "1"
    return copy
  }

  /// The paths under `.transit/` that differ from the last commit, staged or not.
  func uncommittedTrackerPaths() throws -> [String] { try uncommittedPaths(under: Layout.root) }

  /// Those of these commits that change something under `.transit/`, and nothing else.
  func commitsOnlyOfTasks(among commits: [ObjectID]) throws -> Set<ObjectID> {
    do {
      return Set(zip(commits, try offline.topLevelChanges(of: commits)).filter { $1 == [Layout.root] }.map(\.0))
    } catch is GitError where isPartial {
      // The trees of old commits are on the remote, and reading never fetches.
      return []
    }
  }

  func ignoresTasks() throws -> Bool {
    try attempt(["check-ignore", "--quiet", "--no-index", Self.sampleTaskPath]).succeeded
  }

  func ignoreTemporaryFiles() throws { try exclude(Store.temporaryPrefix + "*") }

  /// One version of a task's file. Nil if the revision has no such file.
  func taskFile(at path: String, in revision: String) throws -> TaskFile? {
    try files([path], at: revision)[0].map { TaskFile(bytes: $0, path: path) }
  }

  /// What to give git in order to hear about these paths. If they are many, it is quicker to ask about their folder.
  static func scope(of paths: [String], in folder: String) -> [String] { paths.count > 100 ? [folder] : paths }
}
