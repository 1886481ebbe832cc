import Platform
import TransitStore

/// Reads the files that go into a backup, all at one moment.
package struct BackupFiles {
  /// What is read from a file, with the file's bytes.
  package struct File<Value: Sendable>: Sendable {
    package let value: Value
    package let path: String
    package let bytes: [UInt8]
  }

  /// Files that are decoded when they are asked for, since a large tracker's would not all fit in memory.
  package struct Files<Value: Sendable>: Sendable {
    package let indices: Range<Int>
    package let file: @Sendable (Int) throws -> File<Value>
  }

  package struct Contents {
    package let projects: Files<Project>
    package let milestones: Files<Milestone>
    package let tasks: Files<TransitTask>
    package let comments: Files<TaskComment>
    /// The files that could not be read. They are in none of the lists.
    package let unreadablePaths: [String]
  }

  let loader: SnapshotLoader
  let store: Store
  let context: Context

  /// Every project and milestone, the tasks that a query picks, and their comments.
  ///
  /// - Parameter query: Nil picks every task, and also comments whose task is not here.
  package func read(matching query: TaskQuery?) throws -> Contents {
    do {
      // Under the lock, so that a backup does not hold half of a change.
      return try store.locked { try contents(matching: query) }
    } catch let error as SystemError where error.isForbidden {
      // Nobody writes to a read-only repository.
      return try contents(matching: query)
    }
  }

  private func contents(matching query: TaskQuery?) throws -> Contents {
    let snapshot = try loader.load()
    context.warn(of: snapshot.problems)
    let ids = try loader.matcher(for: query ?? .everything, in: snapshot).select(from: snapshot.allTasks).map(\.id)
    let picked = Set(ids)
    let comments = try CommentFiles(in: store) { path in
      query == nil || Layout.task(ofCommentAt: path).map(picked.contains) == true
    }
    let projects = snapshot.projects.entries.map { (value: $0.file.project, raw: $0.raw) }
    let milestones = try loader.milestones().map { (value: $0.file.milestone, raw: $0.raw) }
    let unreadableTasks = snapshot.examined.filter { $0.raw.bytes == nil && picked.contains($0.task.id) }
    let unreadableIDs = Set(unreadableTasks.map(\.task.id))
    let rawFiles = projects.map(\.raw) + milestones.map(\.raw) + unreadableTasks.map(\.raw)
    return Contents(
      projects: Self.readable(among: projects),
      milestones: Self.readable(among: milestones),
      tasks: Self.tasks(withIDs: ids.filter { !unreadableIDs.contains($0) }, in: snapshot),
      comments: files(of: comments),
      unreadablePaths: rawFiles.filter { $0.bytes == nil }.map(\.path) + comments.unreadablePaths)
  }

  private static func readable<Value>(among all: [(value: Value, raw: RawFile)]) -> Files<Value> {
    let files = all.compactMap { value, raw in raw.bytes.map { File(value: value, path: raw.path, bytes: $0) } }
    return Files(indices: files.indices) { files[$0] }
  }

  private static func tasks(withIDs ids: [UniqueID], in snapshot: Snapshot) -> Files<TransitTask> {
    let lookUp = snapshot.lookUpWithBytes
    return Files(indices: ids.indices) { index in
      guard let (task, bytes) = lookUp(ids[index]), let bytes else { throw lost("The task \(ids[index].short)") }
      return File(value: task, path: task.path, bytes: bytes)
    }
  }

  private func files(of comments: CommentFiles) -> Files<TaskComment> {
    Files(indices: comments.indices) { [zone = context.zone] index in
      let raw = comments.file(at: index)
      guard let bytes = raw.bytes else { throw Self.lost(raw.path) }
      return File(value: CommentFile(raw.document, path: raw.path, zone: zone).comment, path: raw.path, bytes: bytes)
    }
  }

  /// For a file whose copy in the cache proves damaged, and which has been removed since the backup began.
  private static func lost(_ subject: String) -> TransitError {
    TransitError(
      .invalidFile, "\(subject) went away during the export, so this backup is cut short.", fix: "Try again.")
  }
}
