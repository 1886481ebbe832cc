import Platform
import TransitStore

/// A tracker's files, as a restore is to write them.
package struct Backup: Sendable {
  package struct Task: Sendable {
    package let id: UniqueID
    package let number: Int?
    package let project: UniqueID?
    package let file: TaskFile

    package init(id: UniqueID, number: Int?, project: UniqueID?, file: TaskFile) {
      (self.id, self.number, self.project, self.file) = (id, number, project, file)
    }
  }

  package enum Mode: String, CaseIterable, Sendable {
    /// Adds and updates by id, the later write winning.
    case merge
    /// Makes the tracker match the backup, and abandons the tasks that it lacks.
    case overwrite
  }

  package var projects: [ProjectFile] = []
  package var tasks: [Task] = []
  package var comments: [(path: String, bytes: [UInt8])] = []

  package init() {}
}

extension Tracker {
  /// What is read from a file, with the file's bytes. Those are nil if the file could not be read.
  package struct Stored<Value: Sendable>: Sendable {
    package let value: Value
    package let path: String
    package let bytes: [UInt8]?
  }

  package typealias Files = (projects: [Stored<Project>], tasks: [Stored<TransitTask>], comments: [Stored<TaskComment>])

  /// The files of every project, of the tasks that a query picks, and of their comments. Nil picks every task and comment.
  package func files(matching query: TaskQuery?) throws -> Files {
    // Under the lock, so that a backup does not hold half of a change.
    let read = { () throws -> Files in
      let snapshot = try snapshot()
      for problem in snapshot.problems.prefix(10) { warn(problem.description) }
      let tasks = (query ?? .everything).run(on: snapshot.entries.map(\.task))
      let ids = Set(tasks.map(\.id))
      let comments = try store.scan(.comment).sources.filter {
        query == nil || Layout.task(ofCommentAt: $0.path).map(ids.contains) == true
      }
      return (
        snapshot.projects.files.map { Stored(value: $0.project, path: $1.path, bytes: $1.bytes) },
        tasks.map { Stored(value: $0, path: $0.path, bytes: snapshot.bytes(of: $0.id)) },
        comments.map {
          Stored(
            value: CommentFile($0.document, path: $0.path, zone: context.zone).comment, path: $0.path,
            bytes: $0.bytes)
        }
      )
    }
    do {
      return try store.locked(read)
    } catch let error as SystemError where error.isForbidden {
      // Nobody writes to a read-only repository.
      return try read()
    }
  }
}
