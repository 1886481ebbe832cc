import Platform
import TransitStore
import UnicodeText

/// Works out the files that an import from another tracker adds.
struct ImportPlan {
  let incoming: [IncomingTask]
  let links: [IncomingLink]
  let allocations: Allocations

  func gather(into transaction: inout Transaction) throws -> ImportResult {
    var result = ImportResult()
    var fresh: [IncomingTask] = []
    for item in incoming {
      guard let held = transaction.snapshot.entry(withID: item.task.id)?.task else {
        fresh.append(item)
        continue
      }
      result.skipped += 1
      if held.name != item.task.name || held.status != item.task.status {
        result.differing.append("\(held.label) (\(item.place))")
      }
    }

    var references = ArrivingReferences()
    for item in fresh { references.add(item.task.id, formerNumber: nil, number: allocations.number(of: item.task.id)) }
    let projects = try Self.projects(of: fresh, in: &transaction, result: &result)
    let targets = linkTargets(among: fresh, in: transaction.snapshot)
    let linksByTask = Dictionary(grouping: links, by: \.task)
    let files = try fresh.parallelMap { [store = transaction.store, allocations, references] item in
      var task = item.task
      task.fields[TaskField.project.key] = projects[item.project]
      task.fields.respellLinks(references.spelling)
      task.add(linksByTask[task.id] ?? []) { targets[$0] }
      task.number = allocations.number(of: task.id)
      task.path = try store.freePath(for: task)
      return (task: task, bytes: try item.namingPlace { try Self.fileBytes(of: task) })
    }
    for (task, bytes) in files { transaction.create(task.path, with: bytes, of: task.id) }
    result.created = files.map(\.task)
    result.tasksToNumber = fresh.map(\.task.id)
    result.linked = try Self.linkHeldTasks(linksByTask, to: targets, in: &transaction)

    for item in incoming {
      result.comments += try item.namingPlace { try Self.addComments(of: item, in: &transaction) }
    }
    return result
  }

  /// How each task that a link leads to is written. One that has gone meanwhile is left out.
  private func linkTargets(among fresh: [IncomingTask], in snapshot: Snapshot) -> [UniqueID: TaskReference] {
    let freshIDs = Set(fresh.map(\.task.id))
    var targets: [UniqueID: TaskReference] = [:]
    for id in Set(links.map(\.target)) {
      if freshIDs.contains(id) {
        targets[id] = TaskReference(to: id, number: allocations.number(of: id))
      } else if let entry = snapshot.entry(withID: id) {
        targets[id] = TaskReference(to: id, number: entry.task.number)
      }
    }
    return targets
  }

  /// Returns how many tasks were changed. Each keeps its place among its versions, so no real edit loses to it in a merge.
  private static func linkHeldTasks(
    _ linksByTask: [UniqueID: [IncomingLink]], to targets: [UniqueID: TaskReference], in transaction: inout Transaction
  ) throws -> Int {
    let entries = transaction.snapshot.entries(withIDs: Set(linksByTask.keys))
    guard !entries.isEmpty else { return 0 }
    var count = 0
    for (entry, baseline) in zip(entries, try transaction.baselineReader.baselines(of: entries)) {
      let (parent, blockers) = linksByTask[entry.task.id, default: []].spelled { targets[$0] }
      var edit = TaskEdit()
      if let parent, entry.task[.parent] == nil { edit.set(.parent, to: parent) }
      edit.changeBlockers(adding: blockers)
      var warnings: [String] = []
      let warn = { (warning: String) in warnings.append(warning) }
      let linked = try entry.unlessUnwritable(warn: warn) {
        try transaction.applyBelatedly(edit, to: entry, baseline: baseline, asOf: transaction.now)
      }
      transaction.warnings += warnings
      if linked != nil { count += 1 }
    }
    return count
  }

  private static func fileBytes(of task: TransitTask) throws -> [UInt8] {
    // The items of a set are compared each with each, so those that cannot fit are refused first.
    for field in Field.all {
      guard let items = task.fields[field.key]?.items else { continue }
      let size = items.reduce(0) { $0 + $1.utf8.count + ", ".utf8.count }
      try Document.checkLimits(fileBytes: 0, frontmatterBytes: size, path: task.path)
    }
    return try TaskFile.composing(TaskFile.Values(task), path: task.path)
  }

  /// The project for each name that the tasks give. Those that the tracker lacks are added.
  private static func projects(of items: [IncomingTask], in transaction: inout Transaction, result: inout ImportResult)
    throws -> [String: FieldValue]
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
    var projects: [String: FieldValue] = [:]
    for item in items where projects[item.project] == nil {
      if spellings.contains(item.project.trimmed.caseFolded) || UniqueID(item.project) != nil {
        let project = try known.find(item.project)
        try project.requireActive()
        projects[item.project] = .project(project)
        continue
      }
      let project = try addProject(of: item, among: known, in: &transaction)
      projects[item.project] = .project(project)
      known.append(project)
      spellings.formUnion(project.spellings)
      result.newProjects.append(project)
    }
    return projects
  }

  private static func addProject(of item: IncomingTask, among known: [Project], in transaction: inout Transaction)
    throws -> Project
  {
    var values = ProjectEdit(name: item.project)
    if item.projectDescription?.isBlank == false { values.description = item.projectDescription }
    // Dated at the epoch, so that the same import in another clone does not overwrite edits to the project.
    return try transaction.addProject(values, among: known, dated: Timestamp(seconds: 0))
  }

  /// Returns how many were added. A comment's file is named by what it says, so it is added only once.
  private static func addComments(of item: IncomingTask, in transaction: inout Transaction) throws -> Int {
    // A comment that says the same as an earlier one takes an id that is derived from that one's.
    var lastIDsByContent: [UniqueID: UniqueID] = [:]
    var added = 0
    for comment in item.comments {
      let content = item.task.id.derivative([comment.author ?? "", comment.date?.description ?? "", comment.text])
      let id = lastIDsByContent[content]?.derivative([]) ?? content
      lastIDsByContent[content] = id
      let path = Layout.commentPath(of: item.task.id, id: id, at: comment.date)
      guard try transaction.store.read(path) == nil else { continue }
      try transaction.add(comment, id: id, on: item.task.id)
      added += 1
    }
    return added
  }
}

extension Project {
  /// What finds the project besides its UUID, without distinctions of case.
  fileprivate var spellings: [String] { [name.trimmed.caseFolded, stem.caseFolded] }
}
