import Git
import Platform
import TransitStore
import UnicodeText

/// A task that was just added.
public struct AddedTask: Sendable {
  public let task: TransitTask
  /// Why the task has no number yet, as a sentence. Nil if it has one.
  public let whyProvisional: String?
  /// Other tasks that were provisional and got their numbers along with it.
  package let promoted: [TransitTask]
  /// Whether the reason is that the remote refuses the counter, which the user has been told before.
  package let isRefusedAgain: Bool
}

/// Writes a new task's file, and then gets it a number.
struct TaskAdder {
  let pipeline: WritePipeline
  let numbering: Numbering
  let settings: Settings

  func add(_ draft: TaskDraft, offline: Bool) throws -> AddedTask {
    try draft.validate()
    try settings.validate()
    guard !offline else { return try write(draft, offline: true) }
    // The counter needs libgit2, which can load while the file is being written.
    return try LibGit2Store.loading { try write(draft, offline: false) }
  }

  private func write(_ draft: TaskDraft, offline: Bool) throws -> AddedTask {
    let index = try numbering.counter.repository.indexFingerprint()
    return try pipeline.perform { transaction in
      Numbering.RecentAddition(task: try create(draft, in: &transaction), snapshot: transaction.snapshot, index: index)
    } beforeCommit: { addition, change in
      let added = offline ? Self.provisional(addition.task, because: .offline) : number(addition)
      change.summary = Self.summary(ofAdding: added.task)
      // Any other file that was written is that of a parent or a blocker, which has only had its id stored.
      change.numberedPaths = added.promoted.map(\.path) + change.paths.filter { $0 != addition.task.path }
      change.paths = [added.task.path]
      return added
    }
  }

  private func create(_ draft: TaskDraft, in transaction: inout Transaction) throws -> TransitTask {
    var creator = try TaskCreator(for: [draft], in: transaction, loader: pipeline.loader, settings: settings)
    let task = try creator.create(draft, id: .random(), number: nil, at: transaction.now, in: &transaction)
    transaction.summary = "Add \(draft.name.quoted)"
    return try creator.finish([task], in: &transaction)[0]
  }

  /// The task exists by now, so whatever goes wrong only leaves it provisional.
  private func number(_ addition: Numbering.RecentAddition) -> AddedTask {
    let id = addition.task.id
    do {
      let promotion = try numbering.promote(.storing, after: addition)
      let task = try promotion.numbered.first { $0.id == id } ?? taskAsOthersLeftIt(id) ?? addition.task
      return AddedTask(
        task: task, whyProvisional: task.number == nil ? promotion.obstacle?.description : nil,
        promoted: promotion.numbered.filter { $0.id != id },
        isRefusedAgain: promotion.obstacle?.isRepeatedRefusal == true)
    } catch {
      return Self.provisional(addition.task, because: .failed(TransitError(wrapping: error).description))
    }
  }

  /// A parallel process may have got the task its number, and may or may not have stored that.
  private func taskAsOthersLeftIt(_ id: UniqueID) throws -> TransitTask? {
    if let task = try numbering.identities.store(where: { $0.task.id == id }).first { return task }
    return try pipeline.lockedSnapshot().entry(withID: id)?.task
  }

  private static func provisional(_ task: TransitTask, because obstacle: CounterObstacle) -> AddedTask {
    AddedTask(task: task, whyProvisional: obstacle.description, promoted: [], isRefusedAgain: false)
  }

  /// The name is left out if, in a commit message, it would close a task.
  private static func summary(ofAdding task: TransitTask) -> String {
    guard CommitMessage(task.name).closes.isEmpty else { return "Add \(task.label)" }
    return "Add \(task.label): \(task.name.printable)"
  }
}
