import Platform
import TransitStore

/// Reads the files that go into a backup, all at one moment.
package struct BackupFiles {
  /// What is read from a file, with the file's bytes.
  package struct File<Value: Sendable>: Sendable {
    package let value: Value
    package let path: String
    /// Nil if the file could not be read.
    package let bytes: [UInt8]?
  }

  package struct Contents {
    package let projects: [File<Project>]
    package let milestones: [File<Milestone>]
    package let tasks: [File<TransitTask>]
    package let comments: [File<TaskComment>]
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
    let tasks = try loader.matcher(for: query ?? .everything, in: snapshot).select(from: snapshot.allTasks)

    var commentFiles = try store.files(of: .comment).files
    if query != nil {
      let ids = Set(tasks.map(\.id))
      commentFiles = commentFiles.filter { Layout.task(ofCommentAt: $0.path).map(ids.contains) == true }
    }
    let comments = commentFiles.map { raw in
      let comment = CommentFile(raw.document, path: raw.path, zone: context.zone).comment
      return File(value: comment, path: raw.path, bytes: raw.bytes)
    }
    return Contents(
      projects: snapshot.projects.entries.map { File(value: $0.file.project, path: $0.raw.path, bytes: $0.raw.bytes) },
      milestones: try loader.milestones().map {
        File(value: $0.file.milestone, path: $0.raw.path, bytes: $0.raw.bytes)
      },
      tasks: tasks.map { File(value: $0, path: $0.path, bytes: snapshot.bytes(of: $0.id)) }, comments: comments)
  }
}
