import Git
import Platform
import TransitStore

/// A task tracker in a git repository, and the one way to change it.
///
/// A tracker holds no tasks itself: every call sees the files as they are then. Calls are safe from any number of
/// threads and processes at once.
public struct Tracker: Sendable {
  /// The repository that holds `.transit/`.
  var repository: Repository
  /// The repository that the user is working in, if that is another one.
  var codeRepository: Repository?
  let store: Store
  package let context: Context
  /// If set, no file is written once HEAD has left this position or an operation has begun.
  var pin: HeadPosition?

  /// Opens the tracker that a command run in `directory` would use.
  ///
  /// That is the repository's link if it has one, else the `.transit/` at its root, else the user's global
  /// `transit.tracker` setting.
  public init(directory: String) throws(TransitError) {
    self = try reporting {
      let directory = try CurrentProcess.workingDirectory().appending(directory)
      return try Self.open(in: Context(directory: directory, environment: .current))
    }
  }

  init(_ repository: Repository, from codeRepository: Repository? = nil, context: Context) {
    self.repository = repository
    self.repository.mayUseTerminal = context.mayUseTerminal
    self.codeRepository = codeRepository?.root == repository.root ? nil : codeRepository
    self.context = context
    store = Store(
      root: repository.root, gitDirectory: repository.gitDirectory, commonDirectory: repository.commonDirectory,
      files: context.files.with(repository.sharing))
  }

  /// The root of the repository that holds the tasks. Their paths are relative to it.
  public var root: String { repository.root.string }

  /// Every task, closed ones included, by number.
  public func tasks() throws(TransitError) -> [TransitTask] {
    try reporting { try tasks(matching: .everything).tasks }
  }

  /// The task that `reference` names: `T-42`, `42`, a UUID or its first 8 or more characters, or a file's path.
  public func task(_ reference: String) throws(TransitError) -> TransitTask {
    try reporting { try find(reference, in: snapshot()).task }
  }

  /// Every project, by name.
  public func projects() throws(TransitError) -> [Project] { try reporting { try loadProjects().all } }

  /// The tasks and projects as they read at one moment.
  package struct Contents: Sendable {
    package let tasks: [TransitTask]
    package let projects: [Project]
    /// What is wrong with files other than tasks.
    package let otherProblems: [Problem]

    package init(tasks: [TransitTask], projects: [Project], otherProblems: [Problem] = []) {
      (self.tasks, self.projects, self.otherProblems) = (tasks, projects, otherProblems)
    }

  }

  package func contents() throws -> Contents {
    let snapshot = try snapshot()
    return Contents(
      tasks: snapshot.tasks(including: snapshot.plain { _ in true }), projects: snapshot.projects.all,
      otherProblems: snapshot.otherProblems)
  }

  /// git's pager as a shell command, or nil if the user wants none.
  package func pager() throws -> String? {
    let own = workingRepository.configuration["pager.transit"]
    if own.flatMap(Configuration.boolean) == false { return nil }
    let pager = try own.flatMap { Configuration.boolean($0) == nil ? $0 : nil } ?? workingRepository.program(.pager)
    return pager.isEmpty || pager == "cat" ? nil : pager
  }

  /// Text that a user piped in, in any encoding that a task file may have, without its last line end.
  package static func text(decoding bytes: [UInt8]) throws(TransitError) -> String {
    if let text = Document.plainText(bytes) { return text }
    throw TransitError(
      .invalidInput, "The text is neither UTF-8 nor UTF-16 with a byte order mark.", fix: "Convert it to UTF-8.")
  }

  /// The repository that the user is working in.
  var workingRepository: Repository {
    get { codeRepository ?? repository }
    set {
      if codeRepository == nil { repository = newValue } else { codeRepository = newValue }
    }
  }

  var now: Timestamp { context.now }

  func warn(_ message: String) { context.warn(message) }
}
