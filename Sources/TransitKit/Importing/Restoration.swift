import TransitStore
import UnicodeText

/// Works out the writes that restore a backup.
struct Restoration {
  private let mode: Backup.Mode
  private(set) var transaction: Transaction
  private(set) var result = ImportResult()
  private var allocations: Allocations
  /// For each project of the backup, the one here that it is.
  private var projects: [UniqueID: Project] = [:]
  private var references = ArrivingReferences()
  private var newPaths: Set<String> = []

  private var snapshot: Snapshot { transaction.snapshot }

  init(mode: Backup.Mode, transaction: Transaction, allocations: Allocations) {
    self.mode = mode
    self.transaction = transaction
    self.allocations = allocations
  }

  mutating func gather(_ backup: Backup) throws {
    for allocation in snapshot.numbersInFiles { allocations.add(allocation) }
    let local = LocalProjects(snapshot.projects)
    for file in backup.projects { projects[file.project.id] = try restore(file, beside: local) }
    for file in backup.milestones { try restore(file) }
    if !backup.milestones.isEmpty { try transaction.routeMilestonesToMergeDriver() }
    for task in backup.tasks { planNumber(of: task) }

    var known: [(file: TaskFile, entry: Snapshot.Entry)] = []
    for task in backup.tasks {
      if let entry = snapshot.entry(withID: task.id) {
        known.append((try adapted(task, number: entry.task.number), entry))
      } else {
        try create(task)
      }
    }
    let differing = known.filter { !$0.file.document.hasSameContent(as: $0.entry.file.document) }
    result.updated = try update(differing)
    result.skipped = known.count - result.updated
    if mode == .overwrite { try abandonTasks(besides: Set(backup.tasks.map(\.id))) }
    for comment in backup.comments { try addComment(comment.bytes, at: comment.path) }
  }

  /// Returns the project as it will be here.
  private mutating func restore(_ file: ProjectFile, beside local: LocalProjects) throws -> Project {
    let project = file.project
    guard let old = local.entries[project.id] else {
      if let namesake = local.namesake(of: project) { return namesake }
      transaction.create(file.path, with: file.document.bytes, of: project.id)
      result.newProjects.append(project)
      return project
    }
    guard !file.document.isSame(as: old.file.document, ignoring: [.modificationDate]) else { return old.file.project }
    let localTime = old.file.document.modificationDate ?? old.raw.modified
    let isLater = (file.document.modificationDate ?? .distantPast) > localTime
    guard try replace(old.raw, with: file.document, isLater: isLater, entry: nil, subject: project.id) else {
      return old.file.project
    }
    return ProjectFile(file.document, path: old.raw.path).project
  }

  /// A milestone is known by its path.
  private mutating func restore(_ file: MilestoneFile) throws {
    guard let old = try transaction.store.read(file.path) else {
      return transaction.create(file.path, with: file.document.bytes, of: file.id)
    }
    guard !file.document.isSame(as: old.document, ignoring: [.modificationDate]) else { return }
    let isLater = (file.document.modificationDate ?? .distantPast) > old.document.modificationDate ?? old.modified
    _ = try replace(old, with: file.document, isLater: isLater, entry: nil, subject: file.id)
  }

  /// A new task keeps its number if that is free.
  private mutating func planNumber(of task: Backup.Task) {
    if let entry = snapshot.entry(withID: task.id) {
      return references.add(task.id, formerNumber: task.number, number: entry.task.number)
    }
    if let number = task.number {
      allocations.add(Allocation(number: number, task: task.id))
      result.tasksToNumber.append(task.id)
      result.preferredNumbers.append(Allocation(number: number, task: task.id))
    }
    references.add(task.id, formerNumber: task.number, number: allocations.number(of: task.id))
  }

  private mutating func create(_ task: Backup.Task) throws {
    let number = allocations.number(of: task.id)
    var file = try adapted(task, number: number)
    let isRenumbered = task.number != nil && number != task.number
    if isRenumbered, file.document.isWritable {
      file = try file.changing { $0.metadata[MetadataKey.formerNumber] = task.number.map(TaskNumber.label) }
      result.renumbered += 1
    }

    var created = TransitTask(file, projects: snapshot.projects)
    created.id = task.id
    created.number = number
    let ownPath = isRenumbered ? nil : file.path
    created.path = try transaction.store.freePath(for: created, preferring: ownPath, avoiding: newPaths)
    newPaths.insert(created.path)
    transaction.create(created.path, with: file.document.bytes, of: task.id)
    result.created.append(created)
  }

  /// Returns how many of these tasks took the backup's version.
  private mutating func update(_ differing: [(file: TaskFile, entry: Snapshot.Entry)]) throws -> Int {
    var updated = 0
    let baselines = try transaction.baselineReader.baselines(of: differing.map(\.entry))
    for ((file, entry), baseline) in zip(differing, baselines) {
      // A hand edit here counts from when it was made.
      let stamped = entry.file.document.isWritable ? try transaction.stamped(entry, against: baseline) : nil
      let localTime = stamped?.values.modificationDate ?? entry.raw.modified
      let isLater = (file.values.modificationDate ?? .distantPast) > localTime
      if try replace(entry.raw, with: file.document, isLater: isLater, entry: entry, subject: entry.task.id) {
        updated += 1
      }
    }
    return updated
  }

  /// Puts the backup's version in a file's place if the mode says so, and returns whether it did.
  private mutating func replace(
    _ raw: RawFile, with document: Document, isLater: Bool, entry: Snapshot.Entry?, subject: UniqueID
  ) throws -> Bool {
    // A file that could not be read is never written over.
    guard isLater || mode == .overwrite, raw.bytes != nil else { return false }
    if isLater {
      transaction.replace(raw, with: document, of: subject)
    } else {
      // An older version is dated anew, or it would lose the next merge.
      try transaction.reinstate(document.bytes, over: raw, as: entry, subject: subject)
    }
    return true
  }

  private mutating func abandonTasks(besides ids: Set<UniqueID>) throws {
    let entries = snapshot.entries.filter { !ids.contains($0.task.id) && $0.task.status != .abandoned }
    for (entry, baseline) in zip(entries, try transaction.baselineReader.baselines(of: entries)) {
      try transaction.apply(TaskEdit(status: .abandoned), to: entry, baseline: baseline)
    }
    result.abandoned = entries.count
  }

  private mutating func addComment(_ bytes: [UInt8], at path: String) throws {
    guard newPaths.insert(path).inserted, try transaction.store.read(path) == nil else { return }
    // A comment's file holds no id, so the journal is given one that is derived from its path.
    transaction.create(path, with: bytes, of: .task(path: path, name: ""))
    result.comments += 1
  }

  /// The backup's file, with the number, the project and the references that the task has here.
  private func adapted(_ task: Backup.Task, number: Int?) throws -> TaskFile {
    guard task.file.document.isWritable else { return task.file }
    var values = task.file.values
    let hasUnreadableNumber = values.number == nil && !task.file.lacks(.displayId)
    if !hasUnreadableNumber { values.number = number }
    if let id = task.project, let project = projects[id] { values.project = project.stem }
    values.fields.respellLinks(references.spelling)
    return try task.file.with(values)
  }
}

/// The tracker's own projects, arranged so that each of a backup's is matched in one step.
private struct LocalProjects {
  let entries: [UniqueID: ProjectSet.Entry]
  private let all: [Project]
  private let indexByStem: [String: Int]
  private let indexByName: [String: Int]

  init(_ projects: ProjectSet) {
    entries = Dictionary(projects.entries.map { ($0.file.project.id, $0) }) { first, _ in first }
    all = projects.all
    indexByStem = Dictionary(zip(all.map(\.stem.caseFolded), 0...), uniquingKeysWith: min)
    indexByName = Dictionary(zip(all.map(\.name.trimmed.caseFolded), 0...), uniquingKeysWith: min)
  }

  /// The first project with the same stem or name.
  func namesake(of project: Project) -> Project? {
    let matches = [indexByStem[project.stem.caseFolded], indexByName[project.name.trimmed.caseFolded]]
    guard let first = matches.compactMap(\.self).min() else { return nil }
    return all[first]
  }
}
