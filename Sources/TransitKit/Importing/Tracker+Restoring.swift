import TransitStore
import UnicodeText

extension Tracker {
  /// Brings a backup's projects, tasks and comments in, as one change. Its numbers are kept where they are free.
  package func restore(_ backup: Backup, mode: Backup.Mode, isDryRun: Bool) throws -> ImportResult {
    try receive(isDryRun: isDryRun) { transaction, claims in
      var restoration = Restoration(mode: mode, transaction: transaction, claims: claims)
      try restoration.run(backup)
      transaction = restoration.transaction
      transaction.summary = "Restore a backup of \(backup.tasks.count.counting("task"))"
      return restoration.result
    }
  }
}

private struct Restoration {
  let mode: Backup.Mode
  var transaction: Transaction
  var claims: Claims
  var result = ImportResult()
  /// For each project of the backup, the one here that it is.
  var projects: [UniqueID: Project] = [:]
  var newPaths: Set<String> = []

  private var snapshot: Snapshot { transaction.snapshot }
  private var tracker: Tracker { transaction.tracker }

  mutating func run(_ backup: Backup) throws {
    for claim in snapshot.statedClaims { claims.add(claim) }
    let local = LocalProjects(snapshot)
    for file in backup.projects { projects[file.project.id] = try restore(file, beside: local) }

    let pairs = backup.tasks.map { (task: $0, entry: snapshot.entry(withID: $0.id)) }
    for (task, entry) in pairs where entry == nil { try create(task) }
    let known = try pairs.compactMap { task, entry in
      try entry.map { (file: try adapted(task, number: $0.task.number), entry: $0) }
    }
    let differing = known.filter {
      !$0.file.document.isSame(as: $0.entry.file.document, ignoring: Document.identityFields + [.modificationDate])
    }
    let ids = Set(backup.tasks.map(\.id))
    let lacking =
      mode == .merge ? [] : snapshot.entries.filter { !ids.contains($0.task.id) && $0.task.status != .abandoned }
    let baselines = try transaction.baselines(of: differing.map(\.entry) + lacking)
    for ((file, entry), baseline) in zip(differing, baselines) { try update(entry, to: file, baseline: baseline) }
    for (entry, baseline) in zip(lacking, baselines.dropFirst(differing.count)) {
      try transaction.apply(TaskEdit(status: .abandoned), to: entry, baseline: baseline)
    }
    (result.skipped, result.abandoned) = (known.count - result.updated, lacking.count)

    for (path, bytes) in backup.comments where try newPaths.insert(path).inserted && tracker.store.read(path) == nil {
      transaction.add(FileWrite(path: path, expected: nil, contents: bytes), of: .task(path: path, name: ""))
      result.comments += 1
    }
  }

  private mutating func restore(_ file: ProjectFile, beside local: LocalProjects) throws -> Project {
    let project = file.project
    if let (old, source) = local.files[project.id] {
      let isLater = file.document.modificationDate ?? .distantPast > old.document.modificationDate ?? source.modified
      guard isLater || mode == .overwrite, source.bytes != nil,
        !file.document.isSame(as: old.document, ignoring: [.modificationDate])
      else { return old.project }
      if isLater {
        transaction.replace(source, with: file.document, of: project.id)
      } else {
        try transaction.reinstate(file.document.bytes, over: source, as: nil, subject: project.id)
      }
      return ProjectFile(file.document, path: source.path).project
    }
    if let other = local.namesake(of: project) { return other }
    transaction.add(FileWrite(path: file.path, expected: nil, contents: file.document.bytes), of: project.id)
    result.newProjects.append(project)
    return project
  }

  private mutating func create(_ task: Backup.Task) throws {
    if let number = task.number {
      claims.add(Claim(number: number, task: task.id))
      result.wanted.append(task.id)
      result.offered.append(Claim(number: number, task: task.id))
    }
    let number = claims.number(of: task.id)
    var file = try adapted(task, number: number)
    let isRenumbered = task.number != nil && number != task.number
    if isRenumbered, file.document.isWritable {
      file = try file.changing { $0.metadata[TransitTask.formerNumberKey] = task.number.map(TaskNumber.label) }
      result.renumbered += 1
    }
    var created = TransitTask(file, projects: snapshot.projects)
    (created.id, created.number) = (task.id, number)
    created.path = try tracker.freePath(
      for: (file.name, number, task.id), preferring: isRenumbered ? nil : file.path, avoiding: newPaths)
    newPaths.insert(created.path)
    transaction.add(FileWrite(path: created.path, expected: nil, contents: file.document.bytes), of: task.id)
    result.created.append(created)
  }

  private mutating func update(_ entry: Snapshot.Entry, to file: TaskFile, baseline: Baseline) throws {
    // A hand edit here counts from when it was made. A file that could not be read is never written over.
    let local =
      entry.file.document.isWritable ? try transaction.stamped(entry, against: baseline).values.modificationDate : nil
    let isLater = file.values.modificationDate ?? .distantPast > local ?? entry.source.modified
    guard isLater || mode == .overwrite, entry.source.bytes != nil else { return }
    if isLater {
      transaction.replace(entry.source, with: file.document, of: entry.task.id)
    } else {
      try transaction.reinstate(file.document.bytes, over: entry.source, as: entry, subject: entry.task.id)
    }
    result.updated += 1
  }

  /// The backup's file, with the number and the project that the task has here.
  private func adapted(_ task: Backup.Task, number: Int?) throws -> TaskFile {
    guard task.file.document.isWritable else { return task.file }
    var values = task.file.values
    if values.number != nil || task.file.lacks(.displayId) { values.number = number }
    if let project = task.project.flatMap({ projects[$0] }), values.project != project.stem {
      values.project = project.stem
    }
    return try task.file.with(values)
  }
}

/// The tracker's own projects, arranged so that each of a backup's is matched in one step.
private struct LocalProjects {
  let files: [UniqueID: (file: ProjectFile, source: Store.Source)]
  private let all: [Project]
  private let placesByStem: [String: Int]
  private let placesByName: [String: Int]

  init(_ snapshot: Snapshot) {
    files = Dictionary(snapshot.projects.files.map { ($0.file.project.id, $0) }) { first, _ in first }
    all = snapshot.projects.all
    placesByStem = Dictionary(zip(all.map(\.stem.caseFolded), 0...), uniquingKeysWith: min)
    placesByName = Dictionary(zip(all.map(\.name.trimmed.caseFolded), 0...), uniquingKeysWith: min)
  }

  /// The first project with the same stem or name.
  func namesake(of project: Project) -> Project? {
    let places = [placesByStem[project.stem.caseFolded], placesByName[project.name.trimmed.caseFolded]]
    return places.compactMap(\.self).min().map { all[$0] }
  }
}
