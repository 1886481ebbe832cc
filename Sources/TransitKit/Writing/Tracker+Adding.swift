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

extension Tracker {
  /// Adds a task as an idea, and claims a number for it and for any other provisional task.
  ///
  /// The file is written before the claim, so an interrupt or a dead network loses nothing: the task is then
  /// provisional, and is numbered later.
  ///
  /// - Parameter offline: Leaves the task provisional without trying.
  @discardableResult
  public func add(_ draft: TaskDraft, offline: Bool = false) throws(TransitError) -> AddedTask {
    try reporting {
      try draft.edit.validate()
      _ = (try counter.authority(), try isOn(.autoCommit))

      let index = try repository.indexFingerprint()
      let created = try LibGit2Store.loading {
        try transact(.user) { transaction in
          (task: try create(draft, in: &transaction), snapshot: transaction.snapshot)
        }
      }
      var (task, change) = (created.value.task, created.change)

      var promotion = Promotion(obstacle: .offline)
      if !offline {
        do {

          promotion = try promote(
            .storing, after: RecentAddition(task: task, snapshot: created.value.snapshot, index: index))
          // A parallel process may have made the claim, and may or may not have stored it.
          task =
            try promotion.numbered.first { $0.id == task.id } ?? storeIdentities { $0.task.id == task.id }.first
            ?? store.locked { try snapshot().entry(withID: task.id)?.task } ?? task
        } catch {
          promotion = Promotion(obstacle: .failed(TransitError(wrapping: error).description))
        }
      }
      let others = promotion.numbered.filter { $0.id != task.id }
      change.summary = "Add \(task.label)" + (CommitMessage(task.name).closes.isEmpty ? ": \(task.name.printable)" : "")
      change.paths = [task.path]
      try autoCommit(change, alsoIfOnlyNumbered: others.map(\.path))
      return AddedTask(
        task: task, whyProvisional: task.number == nil ? promotion.obstacle?.description : nil, promoted: others,
        isRefusedAgain: promotion.obstacle?.isRepeatedRefusal == true)
    }
  }

  private func create(_ draft: TaskDraft, in transaction: inout Transaction) throws -> TransitTask {
    let projects = transaction.snapshot.projects
    let project = try (draft.project ?? value(of: .project)).map(projects.all.find) ?? projects.all.only()
    let (id, now) = (UniqueID.random(), transaction.now)
    var task = TransitTask(id: id, name: draft.name, path: Layout.taskPath(name: draft.name, number: nil, id: id))
    task.lifecycle = task.lifecycle.moved(to: .idea, at: now)
    (task.type, task.project, task.description) = (draft.type, project, draft.description)
    (task.tags, task.due, task.metadata) = (draft.tags, draft.due, draft.metadata)
    (task.creationDate, task.modificationDate) = (now, now)
    let file = TaskFile(
      Document(try TaskFile.composing(.init(task), path: task.path)), path: task.path, zone: context.zone)
    transaction.summary = "Add \(draft.name.quoted)"
    transaction.add(FileWrite(path: task.path, expected: nil, contents: file.document.bytes), of: id)
    return TransitTask(file, projects: projects)
  }
}
