import UnicodeText

/// Adds several tasks that may name each other. All are added or none, and their numbers are got in one step.
struct BatchAdder {
  let importer: Importer
  let settings: Settings

  func add(_ drafts: [TaskDraft]) throws -> [AddedTask] {
    try Self.validate(drafts)
    let ids = drafts.map { _ in UniqueID.random() }
    let result = try importer.run(isDryRun: false) { transaction, allocations in
      var result = ImportResult()
      result.created = try create(drafts, ids: ids, numbers: allocations, in: &transaction)
      result.tasksToNumber = ids
      transaction.summary = "Add \(drafts.count.counting("task"))"
      return result
    }
    return result.created.map { task in
      let reason = task.number == nil ? result.whyProvisional : nil
      return AddedTask(task: task, whyProvisional: reason, promoted: [], isRefusedAgain: false)
    }
  }

  private func create(_ drafts: [TaskDraft], ids: [UniqueID], numbers: Allocations, in transaction: inout Transaction)
    throws -> [TransitTask]
  {
    var newTasks: [String: TaskReference] = [:]
    for (draft, id) in zip(drafts, ids) {
      if let key = draft.key { newTasks[key.trimmed] = TaskReference(to: id, number: numbers.number(of: id)) }
    }
    var creator = try TaskCreator(
      for: drafts, in: transaction, loader: importer.pipeline.loader, settings: settings, newTasks: newTasks)
    var tasks: [TransitTask] = []
    for (index, draft) in drafts.enumerated() {
      // Each is a moment younger than the one before, so that they keep their order in `next` and when numbered later.
      let time = Timestamp(milliseconds: transaction.now.milliseconds + Int64(index))
      let id = ids[index]
      do {
        tasks.append(try creator.create(draft, id: id, number: numbers.number(of: id), at: time, in: &transaction))
      } catch let error as TransitError {
        throw error.located(at: "Task \(index + 1)")
      }
    }
    do {
      return try creator.finish(tasks, in: &transaction)
    } catch let error as TransitError where !error.cycle.isEmpty {
      // The new tasks have no numbers yet, so the user knows them only by their keys.
      let keys = Dictionary(uniqueKeysWithValues: zip(ids, drafts.map { ($0.key ?? $0.name).quoted }))
      let snapshot = transaction.snapshot
      let path = error.cycle.map { (id: $0, label: keys[$0] ?? snapshot.entry(withID: $0)?.task.label ?? $0.short) }
      throw TransitError(cycle: path, fix: "Leave out one of those links. Nothing was added.")
    }
  }

  private static func validate(_ drafts: [TaskDraft]) throws(TransitError) {
    guard (1...Limits.tasksInBatch).contains(drafts.count) else {
      throw TransitError(
        .invalidInput, "There are \(drafts.count) tasks to add.", fix: "Give from 1 to \(Limits.tasksInBatch).")
    }
    var keys: Set<String> = []
    for (index, draft) in drafts.enumerated() {
      do throws(TransitError) {
        try draft.validate()
        if let key = draft.key, !keys.insert(key.trimmed).inserted {
          throw TransitError(.invalidInput, "The key \(key.quoted) is given twice.", fix: "Give each task its own.")
        }
      } catch {
        throw error.located(at: "Task \(index + 1)")
      }
    }
  }
}
