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
  package let comments: [TaskComment]
  /// Where in the input it is, for a message.
  package let place: String

  package init(task: TransitTask, project: String, comments: [TaskComment], place: String) {
    (self.task, self.project, self.comments, self.place) = (task, project, comments, place)
  }
}

extension Tracker {
  /// Adds the tasks and comments that the tracker lacks, as one change, and leaves those that it has alone.
  ///
  /// - Parameter incoming: In the order in which they are to be numbered.
  package func importTasks(_ incoming: [IncomingTask], from source: String, isDryRun: Bool) throws -> ImportResult {
    try receive(isDryRun: isDryRun) { transaction, claims in
      var result = ImportResult()
      var fresh: [IncomingTask] = []
      for item in incoming {
        guard let held = transaction.snapshot.entry(withID: item.task.id)?.task else {
          fresh.append(item)
          continue
        }
        if (held.name, held.status) != (item.task.name, item.task.status) {
          result.differing.append("\(held.label) (\(item.place))")
        }
      }
      let projects = try projects(of: fresh, in: &transaction, result: &result)
      let files = try fresh.parallelMap { item in
        var task = item.task
        (task.project, task.number) = (projects[item.project], claims.number(of: task.id))
        task.path = try freePath(for: (task.name, task.number, task.id))
        return (task, try refusing(item) { try Self.fileBytes(of: task) })
      }
      for (task, bytes) in files {
        transaction.add(FileWrite(path: task.path, expected: nil, contents: bytes), of: task.id)
      }
      for item in incoming { result.comments += try refusing(item) { try addComments(of: item, in: &transaction) } }
      (result.created, result.wanted, result.skipped) = (
        files.map(\.0), fresh.map(\.task.id), incoming.count - fresh.count
      )
      transaction.summary = "Import \(fresh.count.counting("task")) from \(source)"
      return result
    }
  }

  private static func fileBytes(of task: TransitTask) throws -> [UInt8] {
    // Tags are compared each with each, so those that cannot fit are refused first.
    let tagBytes = task.tags.reduce(0) { $0 + $1.utf8.count + ", ".utf8.count }
    try Document.checkLimits(fileBytes: 0, frontmatterBytes: tagBytes, path: task.path)
    return try TaskFile.composing(.init(task), path: task.path)
  }

  /// The project for each name that the tasks give. Those that the tracker lacks are added.
  private func projects(of items: [IncomingTask], in transaction: inout Transaction, result: inout ImportResult) throws
    -> [String: Project]
  {
    let names = Set(items.map(\.project))
    guard names.count <= Limits.importedProjects else {
      throw TransitError(
        .invalidInput, "The tasks name \(names.count) projects, and an import takes \(Limits.importedProjects).",
        fix: "Put them in one with --project, or import them in parts. Nothing was imported.")
    }
    var known = transaction.snapshot.projects.all
    // Failing to find a project is slow, because it works out a suggestion.
    var spellings = Set(known.flatMap(\.spellings))
    var projects: [String: Project] = [:]
    for item in items where projects[item.project] == nil {
      if spellings.contains(item.project.trimmed.caseFolded) || UniqueID(item.project) != nil {
        projects[item.project] = try known.find(item.project)
        continue
      }
      let project = try addProject(of: item, among: known, in: &transaction)
      projects[item.project] = project
      known.append(project)
      spellings.formUnion(project.spellings)
      result.newProjects.append(project)
    }
    return projects
  }

  private func addProject(of item: IncomingTask, among known: [Project], in transaction: inout Transaction) throws
    -> Project
  {
    let description = item.projectDescription.flatMap { $0.isBlank ? nil : $0 }
    // Dated at the epoch, so that the same import in another clone does not overwrite edits to the project.
    return try transaction.addProject(
      ProjectEdit(name: item.project, description: description), among: known, dated: Timestamp(seconds: 0))
  }

  /// A comment's file is named by what it says, so that it is added once however often it is imported.
  private func addComments(of item: IncomingTask, in transaction: inout Transaction) throws -> Int {
    // For each comment, the id that its latest repeat has.
    var latest: [UniqueID: UniqueID] = [:]
    var added = 0
    for comment in item.comments {
      let first = item.task.id.derivative([comment.author ?? "", comment.date?.description ?? "", comment.text])
      let id = latest[first]?.derivative([]) ?? first
      latest[first] = id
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

extension Project {
  /// What finds the project besides its UUID, without distinctions of case.
  fileprivate var spellings: [String] { [name.trimmed.caseFolded, stem.caseFolded] }
}
