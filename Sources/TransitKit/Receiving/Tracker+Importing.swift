import Platform
import TransitStore
import UnicodeText

/// A task from another tracker, in Transit's terms.
package struct IncomingTask: Sendable {
  /// Complete, but for its project, number and path.
  package let task: TransitTask
  /// A project's UUID, stem or name. One that does not exist is added.
  package let project: String
  /// For a project that has to be added.
  package var projectDescription: String?
  package let comments: [Comment]
  /// Where in the input it is, for a message.
  package let place: String

  package init(task: TransitTask, project: String, comments: [Comment], place: String) {
    (self.task, self.project, self.comments, self.place) = (task, project, comments, place)
  }
}

extension Tracker {
  /// Adds the tasks and comments that the tracker lacks, as one change, and leaves those that it has alone.
  ///
  /// - Parameter incoming: In the order in which they are to be numbered.
  package func importTasks(_ incoming: [IncomingTask], from source: String, isDryRun: Bool) throws -> Receipt {
    try receive(isDryRun: isDryRun) { transaction, claims in
      var receipt = Receipt()
      var fresh: [IncomingTask] = []
      for item in incoming {
        guard let held = transaction.snapshot.entry(withID: item.task.id)?.task else {
          fresh.append(item)
          continue
        }
        if (held.name, held.status) != (item.task.name, item.task.status) {
          receipt.differing.append("\(held.label) (\(item.place))")
        }
      }
      var projects: [String: Project] = [:]
      for item in fresh where projects[item.project] == nil {
        projects[item.project] = try project(of: item, in: &transaction, receipt: &receipt)
      }
      let files = try fresh.parallelMap { [projects] item in
        var task = item.task
        (task.project, task.number) = (projects[item.project], claims.number(of: task.id))
        task.path = try freePath(for: (task.name, task.number, task.id))
        return (task, try refusing(item) { try TaskFile.composing(.init(task), path: task.path) })
      }
      for (task, bytes) in files {
        transaction.add(FileWrite(path: task.path, expected: nil, contents: bytes), of: task.id)
      }
      for item in incoming { receipt.comments += try refusing(item) { try addComments(of: item, in: &transaction) } }
      (receipt.created, receipt.wanted, receipt.skipped) = (
        files.map(\.0), fresh.map(\.task.id), incoming.count - fresh.count
      )
      transaction.summary = "Import \(fresh.count.counting("task")) from \(source)"
      return receipt
    }
  }

  private func project(of item: IncomingTask, in transaction: inout Transaction, receipt: inout Receipt) throws
    -> Project
  {
    let (name, known) = (item.project, transaction.snapshot.projects.all + receipt.newProjects)
    do throws(TransitError) {
      return try known.find(name)
    } catch {
      guard error.code == .projectNotFound, UniqueID(name) == nil else { throw error }
    }
    // Dated at the epoch, so that the same import in another clone does not overwrite edits to the project.
    let project = try transaction.addProject(
      ProjectEdit(name: name, description: item.projectDescription.flatMap { $0.isBlank ? nil : $0 }), among: known,
      dated: Timestamp(seconds: 0))
    receipt.newProjects.append(project)
    return project
  }

  /// A comment's file is named by what it says, so that it is added once however often it is imported.
  private func addComments(of item: IncomingTask, in transaction: inout Transaction) throws -> Int {
    var (seen, added) = (Set<UniqueID>(), 0)
    for comment in item.comments {
      var id = item.task.id.derivative([comment.author ?? "", comment.date?.description ?? "", comment.text])
      while !seen.insert(id).inserted { id = id.derivative([]) }
      guard try store.read(Layout.commentPath(of: item.task.id, id: id, at: comment.date)) == nil else { continue }
      try transaction.add(comment, id: id, on: item.task.id)
      added += 1
    }
    return added
  }

  private func refusing<Value>(_ item: IncomingTask, _ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch let error as TransitError {
      throw TransitError(.invalidInput, "\(item.place): \(error.cause)", fix: "\(error.fix) Nothing was imported.")
    }
  }
}
