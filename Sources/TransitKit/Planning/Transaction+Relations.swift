import TransitStore

extension Transaction {
  /// Stores the ids of tasks that others are about to rely on, unless their files are being written anyway.
  mutating func storeIDs(of entries: [Snapshot.Entry]) throws {
    guard !entries.isEmpty else { return }
    var written = Set(writes.map(\.path))
    for entry in entries where !entry.hasStoredID && written.insert(entry.task.path).inserted {
      write(try entry.file.identified(as: entry.task), over: entry)
    }
  }

  /// New tasks with their relations to the others. Throws if they would make a cycle.
  func withRelations(_ added: [TransitTask]) throws(TransitError) -> [TransitTask] {
    guard added.contains(where: \.hasLinks) else { return added }
    return try Outcome(of: added, in: self, refusingCycles: true).tasks
  }

  /// The changes with all that follows from them together: what is blocked now, and what no longer is.
  ///
  /// - Parameter refusingCycles: False for a change that has been made already, by hand or in an earlier version.
  func withRelations(_ changes: [TaskChange], refusingCycles: Bool) throws(TransitError) -> [TaskChange] {
    guard !changes.isEmpty, snapshot.hasLinks || changes.contains(where: \.after.hasLinks) else { return changes }
    let outcome = try Outcome(of: changes.map(\.after), in: self, refusingCycles: refusingCycles)
    var result = zip(changes, outcome.tasks).map { TaskChange(before: $0.before, after: $1) }
    let positions = Dictionary(zip(changes.map(\.after.id), 0...)) { first, _ in first }

    for task in outcome.unblocked {
      let ownChange = positions[task.id]
      let changeOfBlocker = task.blockers.compactMap { $0.foundID.flatMap { positions[$0] } }.max()
      // A task that was held up only through an ancestor goes with the last change.
      let cause = ownChange ?? changeOfBlocker ?? changes.count - 1
      result[cause].unblocked.append(task)
    }
    var seenParents: Set<UniqueID> = []
    for index in result.indices.reversed() where result[index].closesTask {
      guard let id = result[index].after.parent?.foundID, seenParents.insert(id).inserted else { continue }
      guard let parent = outcome.task(withID: id), parent.isOpen, parent.children.open == 0 else { continue }
      result[index].parentWithoutOpenChildren = parent
    }
    return result
  }

  /// The tasks as they will read once the transaction is made.
  private struct Outcome {
    private(set) var tasks: [TransitTask] = []
    private let snapshot: Snapshot
    private let graph: TaskGraph
    private let changed: [UniqueID: TransitTask]
    private let newContents: [String: [UInt8]?]

    init(of tasks: [TransitTask], in transaction: Transaction, refusingCycles: Bool) throws(TransitError) {
      snapshot = transaction.snapshot
      graph = snapshot.graph.updated(with: tasks)
      changed = Dictionary(tasks.map { ($0.id, $0) }) { _, later in later }
      newContents = Dictionary(transaction.writes.map { ($0.finalPath, $0.contents) }) { _, later in later }
      for task in tasks where refusingCycles { try graph.refuseCycle(through: task, unlessIn: snapshot.graph) }
      self.tasks = tasks.map(relate)
    }

    var unblocked: [TransitTask] {
      let tasks = graph.unblocked(since: snapshot.graph).compactMap(task)
      return tasks.sorted { ($0.number ?? .max) < ($1.number ?? .max) }
    }

    func task(withID id: UniqueID) -> TransitTask? { (changed[id] ?? snapshot.entry(withID: id)?.task).map(relate) }

    private func relate(_ task: TransitTask) -> TransitTask {
      var related = task
      related.relations = graph.relations(of: task) { key in
        let bytes = newContents[task.path] ?? snapshot.bytes(of: task.id)
        return TaskFile(bytes: bytes ?? [], path: task.path).line(of: key)
      }
      return related
    }
  }
}

extension TransitTask {
  var hasLinks: Bool { self[.parent] != nil || self[.blockedBy] != nil }
}

extension WritePipeline {
  /// Changes tasks. It refuses a cycle, and warns of a task that is started or closed out of turn.
  func changeTasks(_ gather: Gathering<[TaskChange]>) throws -> [TaskChange] {
    let changes = try forChangingTasks.perform { transaction in
      let changes = try gather(&transaction)
      for change in changes where change.after.isOpen && !change.before.isOpen {
        guard let project = change.after.project, project.isArchived else { continue }
        transaction.warnings.append(
          "\(change.after.label) is open again, in the archived project \(project.name.quoted).")
      }
      return try transaction.withRelations(changes, refusingCycles: true)
    }
    warnOfOrder(in: changes)
    return try withCurrentClaims(changes)
  }

  /// A write can renew a claim or hand it over.
  func withCurrentClaims(_ changes: [TaskChange]) throws -> [TaskChange] {
    guard changes.contains(where: { $0.before.storedClaim != .none }) else { return changes }
    let claims = try loader.claims()
    return changes.map { $0.with(claims) }
  }
}
