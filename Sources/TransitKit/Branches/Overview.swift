import Platform
import TransitStore

/// The tasks of a checkout together with what other branches and work trees have made of them.
///
/// A task that is later elsewhere reads as its latest version. If nothing else was looked at, this is the checkout alone.
final class Overview {
  let snapshot: Snapshot
  /// Nil if other branches were not looked at.
  let elsewhere: Elsewhere?
  /// For each task that is later elsewhere, those versions, latest first.
  private(set) var versions: [UniqueID: [Elsewhere.File]] = [:]
  /// The same tasks as their latest versions read, without their relations.
  private var latest: [UniqueID: TransitTask] = [:]
  /// With the projects that only other branches have.
  let projects: ProjectSet
  private let zone: Zone

  init(_ snapshot: Snapshot, elsewhere: Elsewhere?, zone: Zone) {
    self.snapshot = snapshot
    self.elsewhere = elsewhere
    self.zone = zone
    let files = elsewhere?.files ?? []
    projects = snapshot.projects.adding(files.map(\.changed).filter { $0.task == nil })

    var candidates: [UniqueID: [Elsewhere.File]] = [:]
    for file in files where file.changed.isTask {
      if let id = file.changed.task { candidates[id, default: []].append(file) }
    }
    let compared = Array(candidates).parallelMap { [projects, lookUp = snapshot.lookUp] id, candidates in
      Self.compare(candidates, with: lookUp(id), projects: projects, zone: zone).map { (id: id, result: $0) }
    }
    for case (let id, let result)? in compared {
      versions[id] = result.versions
      latest[id] = snapshot.completing(result.task)
    }
  }

  /// Nil if none of the candidates counts.
  private static func compare(
    _ candidates: [Elsewhere.File], with here: Snapshot.Found?, projects: ProjectSet, zone: Zone
  ) -> (versions: [Elsewhere.File], task: TransitTask)? {
    let versions = Elsewhere.counting(candidates, beside: here?.rival, merging: projects.config.merge)
    let tasks = versions.map { projects.task(in: $0.changed, zone: zone) }
    guard var task = tasks.first else { return nil }
    task.number = task.number ?? here?.task.number
    task.presence = here.map { .laterElsewhere(isDoneHere: $0.task.status == .done) } ?? .onlyElsewhere
    task.elsewhere = zip(tasks, versions).map { task, version in
      OtherVersion(
        of: task, at: version.place, isCommitted: version.isCommitted, author: version.changed.author,
        date: version.changed.time, here: here?.task)
    }
    return (versions, task)
  }

  // MARK: Tasks

  var count: Int { snapshot.count + latest.values.count { $0.presence == .onlyElsewhere } }

  /// Nil if no task has a link.
  private(set) lazy var graph: TaskGraph? = {
    guard snapshot.hasLinks || latest.values.contains(where: \.hasLinks) else { return nil }
    return latest.isEmpty ? snapshot.graph : snapshot.graph.updated(with: Array(latest.values))
  }()

  /// The places in the scan of the plain tasks that are latest here, and whose outline passes a test.
  func plainIndices(where isWanted: (TaskOutline) -> Bool) -> [Int] {
    guard !latest.isEmpty else { return snapshot.plainIndices(where: isWanted) }
    return snapshot.plainIndices { latest.index(forKey: $0.id) == nil && isWanted($0) }
  }

  /// The plain tasks at these places, then every task that is not plain or is later elsewhere.
  func tasks(including indices: [Int]) -> [TransitTask] {
    var tasks = snapshot.tasks(including: indices)
    guard elsewhere != nil else { return tasks }
    if !latest.isEmpty { tasks.removeAll { latest.index(forKey: $0.id) != nil } }
    for index in tasks.indices { tasks[index].elsewhere = [] }
    guard !latest.isEmpty else { return tasks }
    tasks += latest.values
    return graph == nil ? tasks : tasks.map(related)
  }

  var allTasks: [TransitTask] { tasks(including: plainIndices { _ in true }) }

  func task(withID id: UniqueID) -> TransitTask? {
    if let task = latest[id] { return related(task) }
    guard var task = snapshot.entry(withID: id)?.task else { return nil }
    if elsewhere != nil { task.elsewhere = [] }
    return latest.isEmpty ? task : related(task)
  }

  /// The version in this checkout, with the list of those that are later.
  func versionHere(of task: TransitTask) -> TransitTask {
    var task = task
    if elsewhere != nil { task.elsewhere = latest[task.id]?.elsewhere ?? [] }
    return task
  }

  /// The one task that a user's reference names, here or elsewhere.
  func find(_ reference: String) throws(TransitError) -> TransitTask {
    do {
      let here = try snapshot.find(reference).task
      return task(withID: here.id) ?? here
    } catch {
      guard error.code == .taskNotFound, let task = onlyElsewhere(namedBy: reference) else { throw error }
      return task
    }
  }

  /// The tasks that a user's references and ranges name, each once.
  func findAll(_ references: [String]) throws(TransitError) -> [TransitTask] {
    var found: [TransitTask] = []
    for reference in references {
      guard let (first, last) = TaskNumber.range(reference) else {
        found.append(try find(reference))
        continue
      }
      let others = latest.values.filter { task in
        task.presence == .onlyElsewhere && task.number.map { first <= $0 && $0 <= last } == true
      }
      let here = others.isEmpty ? try snapshot.findAll([reference]) : snapshot.entries(numbered: first...last)
      let ids = (here.map(\.task) + others).sorted { ($0.number ?? 0) < ($1.number ?? 0) }.map(\.id)
      found += ids.compactMap(task)
    }
    var seen: Set<UniqueID> = []
    return found.filter { seen.insert($0.id).inserted }
  }

  func onlyElsewhere(namedBy reference: String) -> TransitTask? {
    let readings = TaskFinder.readings(of: reference)
    let named = latest.values.filter { task in
      task.presence == .onlyElsewhere && (task.path == reference || readings.contains { $0.names(task) })
    }
    return named.min(by: TransitTask.creationOrder).map(related)
  }

  private func related(_ task: TransitTask) -> TransitTask {
    guard let graph else { return task }
    var related = task
    related.relations = graph.relations(of: task) { key in
      let bytes = versions[task.id]?.first?.changed.bytes ?? snapshot.bytes(of: task.id)
      return TaskFile(bytes: bytes ?? [], path: task.path).line(of: key)
    }
    return related
  }

  // MARK: Comments

  /// The files of the comments that this checkout lacks, each once, by their task.
  ///
  /// - Parameter store: This checkout's.
  func commentsElsewhere(lackingIn store: Store) throws -> [UniqueID: [Elsewhere.File]] {
    var seen: Set<String> = []
    var byTask: [UniqueID: [Elsewhere.File]] = [:]
    // The earliest copy is where the comment was made.
    for file in (elsewhere?.files ?? []).filter(\.changed.isComment).sorted(by: Elsewhere.File.order).reversed() {
      guard let task = file.changed.task, seen.insert(file.changed.path).inserted else { continue }
      if try !store.files.exists(store.root.appending(file.changed.path)) { byTask[task, default: []].append(file) }
    }
    return byTask.mapValues { $0.sorted { $0.changed.path < $1.changed.path } }
  }

  func comment(in file: Elsewhere.File) -> TaskComment {
    CommentFile(Document(file.changed.bytes), path: file.changed.path, zone: zone).comment
  }
}

extension ProjectSet {
  /// The same with those of these files that are projects which it lacks.
  fileprivate func adding(_ files: [ChangedFile]) -> ProjectSet {
    var paths = Set(entries.map(\.raw.path))
    let new = files.filter { Layout.kind(of: $0.path) == .project && paths.insert($0.path).inserted }
    guard !new.isEmpty else { return self }
    let added = new.map { RawFile(path: $0.path, bytes: $0.bytes, modified: $0.time) }
    return ProjectSet(entries.map(\.raw) + added, skipped: [], config: config, now: now)
  }

  /// A date that the file leaves out is that of the version.
  fileprivate func task(in file: ChangedFile, zone: Zone) -> TransitTask {
    var task =
      canonicalTask(in: file.bytes, at: file.path)
      ?? TransitTask(TaskFile(Document(file.bytes), path: file.path, zone: zone), projects: self)
    task.creationDate = task.creationDate ?? file.time
    task.lastStatusChangeDate = task.lastStatusChangeDate ?? file.time
    task.modificationDate = task.modificationDate ?? file.time
    if !task.isOpen { task.completionDate = task.completionDate ?? file.time }
    return task
  }
}
