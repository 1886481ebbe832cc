import Platform

/// A task tracker in a git repository, and the one way to change it.
///
/// A tracker holds no tasks itself: every call sees the files as they are then. Calls are safe from any number of
/// threads and processes at once.
///
/// A `reference` to a task is `T-42`, `42`, a UUID or its first 8 or more characters, or the path of its file.
public struct Tracker: Sendable {
  var repositories: Repositories
  package let context: Context

  /// Opens the tracker that a command run in `directory` would use.
  ///
  /// That is the repository's link if it has one, else the `.transit/` at its root, else the user's global
  /// `transit.tracker` setting. Warnings are dropped.
  public init(directory: String) throws(TransitError) {
    try self.init(directory: directory, onWarning: { _ in })
  }

  /// Opens the same tracker, and hands over whatever the user should hear although nothing failed.
  ///
  /// - Parameter onWarning: Is given whole sentences, such as that a change was saved but could not be committed. It is
  ///   called before the call that it concerns returns, on any thread, and must not use the tracker.
  public init(directory: String, onWarning: @escaping @Sendable (String) -> Void) throws(TransitError) {
    self = try wrappingErrors {
      let path = try CurrentProcess.workingDirectory().appending(directory)
      var context = try Context(directory: path, environment: .current)
      context.warn = onWarning
      return try Tracker.open(in: context)
    }
  }

  init(_ repositories: Repositories, context: Context) {
    self.repositories = repositories
    self.repositories.tracker.mayUseTerminal = context.mayUseTerminal
    var context = context
    context.userName = repositories.working.configuration["user.name"]
    self.context = context
  }

  /// The root of the repository that holds the tasks. Their paths are relative to it.
  public var root: String { repositories.tracker.root.string }

  /// The root of the work tree that the user is in, which under a link is another.
  package var workingRoot: FilePath { repositories.working.root }

  // MARK: Reading

  /// Every task, closed ones included, by number.
  public func tasks() throws(TransitError) -> [TransitTask] { try tasks(matching: .everything) }

  /// The tasks that a query picks, in its order.
  public func tasks(matching query: TaskQuery) throws(TransitError) -> [TransitTask] {
    try wrappingErrors { try reader.listing(of: query).tasks }
  }

  /// The same as a commit has them, whatever is checked out.
  ///
  /// - Parameter revision: A branch, a tag, a hash, or anything else that names a commit to git.
  public func tasks(matching query: TaskQuery, at revision: String) throws(TransitError) -> [TransitTask] {
    try wrappingErrors { try reader(at: revision).listing(of: query).tasks }
  }

  public func task(_ reference: String) throws(TransitError) -> TransitTask {
    try wrappingErrors { try reader.task(reference) }
  }

  /// The tasks that have every word in their name, description, tags, metadata or comments.
  ///
  /// Case and accents do not count. Matches of the name come first, and otherwise the query's order is kept.
  public func search(_ words: String, among query: TaskQuery = .everything) throws(TransitError) -> [SearchMatch] {
    try wrappingErrors { try reader.search(words, among: query).matches }
  }

  /// A task's comments, oldest first.
  public func comments(on reference: String) throws(TransitError) -> [TaskComment] {
    try wrappingErrors { try reader.comments(on: reader.task(reference)) }
  }

  /// Every project, archived ones included, by name.
  public func projects() throws(TransitError) -> [Project] { try wrappingErrors { try reader.projects() } }

  // MARK: Changing tasks

  /// Adds a task as an idea, and gets a number for it and for any other provisional task.
  ///
  /// The file is written before the number is asked for, so an interrupt or a dead network loses nothing: the task is
  /// then provisional, and is numbered later.
  ///
  /// - Parameter offline: Leaves the task provisional without trying.
  @discardableResult
  public func add(_ draft: TaskDraft, offline: Bool = false) throws(TransitError) -> AddedTask {
    try wrappingErrors { try adder.add(draft, offline: offline) }
  }

  /// Changes a task. Only the lines of its file that must change do, and a failure changes none.
  @discardableResult
  public func edit(_ reference: String, _ edit: TaskEdit) throws(TransitError) -> TaskChange {
    try wrappingErrors { try editor.edit([requireOne(reference)], edit)[0] }
  }

  /// Gives tasks a status. All are checked before any is changed. A reference may also be a range, such as `3..9`.
  ///
  /// - Parameter expected: The status that each must have now. The check and the change are one atomic step, so of
  ///   several processes that take a task this way, one succeeds and the others get `statusChanged`.
  @discardableResult
  public func move(_ references: [String], to status: Status, ifStatus expected: Status? = nil) throws(TransitError)
    -> [TaskChange]
  {
    try wrappingErrors { try mover.move(references, to: status, ifStatus: expected) }
  }

  /// Adds a comment, by git's user unless it names an author. It is a file of its own, and no write to the task.
  @discardableResult
  public func comment(on reference: String, text: String, author: String? = nil) throws(TransitError) -> AddedComment {
    try wrappingErrors { try commentWriter.add(text, by: author, on: reference) }
  }

  /// Adds, ticks and unticks items. No other byte of the description changes, and if one item is not found none does.
  @discardableResult
  public func editChecklist(of reference: String, _ edit: ChecklistEdit) throws(TransitError) -> TaskChange {
    try wrappingErrors { try checklistEditor.apply(edit, to: reference) }
  }

  // MARK: Changing projects

  /// Adds a project. A name that another has, in any case, is refused.
  @discardableResult
  public func addProject(_ values: ProjectEdit) throws(TransitError) -> Project {
    try wrappingErrors { try projectEditor.add(values) }
  }

  /// Changes a project. Its file keeps its name, so no task file changes.
  @discardableResult
  public func editProject(_ reference: String, _ edit: ProjectEdit) throws(TransitError) -> Project {
    try wrappingErrors { try projectEditor.edit(reference, edit) }
  }
}
