import TransitStore

/// Makes the files of new tasks, within one transaction.
struct TaskCreator {
  private var resolver: EditResolver
  private let projects: ProjectSet
  /// The project that this repository is linked to, if it is.
  private let linkedProject: String?

  /// - Parameter newTasks: The tasks that are being added, by the keys by which the drafts name each other.
  init(
    for drafts: [TaskDraft], in transaction: Transaction, loader: SnapshotLoader, settings: Settings,
    newTasks: [String: TaskReference] = [:]
  ) throws {
    let keys = Field.all.map(\.key).filter { key in drafts.contains { $0.fields[key] != nil } }
    resolver = try EditResolver(for: transaction.snapshot, loader: loader, fields: keys)
    resolver.newTasks = newTasks
    projects = transaction.snapshot.projects
    linkedProject = settings.value(of: .project)
  }

  /// Adds the write of one task's file, and returns the task without its relations.
  mutating func create(
    _ draft: TaskDraft, id: UniqueID, number: Int?, at time: Timestamp, in transaction: inout Transaction
  ) throws -> TransitTask {
    var task = TransitTask(id: id, name: draft.name, path: "")
    task.number = number
    task.description = draft.description
    task.lifecycle = task.lifecycle.moved(to: .idea, at: time)
    task.creationDate = time
    task.modificationDate = time
    for field in Field.all {
      guard let value = draft.fields[field.key] ?? field.defaultValue else { continue }
      task.fields[field.key] = try resolver.lookUp(value, of: field)
    }
    if task.project == nil { task.project = try linkedProject.map(projects.all.find) ?? projects.forNewTask() }
    try task.project?.requireActive()
    task.path = try transaction.store.freePath(for: task)

    let bytes = try TaskFile.composing(TaskFile.Values(task), path: task.path)
    transaction.create(task.path, with: bytes, of: id)
    return TransitTask(transaction.taskFile(Document(bytes), at: task.path), projects: projects)
  }

  /// Returns the tasks with their relations. Throws if they would make a cycle.
  func finish(_ tasks: [TransitTask], in transaction: inout Transaction) throws -> [TransitTask] {
    try resolver.finish(in: &transaction)
    return try transaction.withRelations(tasks)
  }
}
