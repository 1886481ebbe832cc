import Git
import TransitStore
import UnicodeText

/// Starts a task on its branch, switches to that, and records it in the task.
///
/// If the branch is new, the task is started first, because that is the step that an expected status makes atomic. It goes back to how it was
/// if git does not switch.
package struct BranchStarter {
  let pipeline: WritePipeline
  let switcher: BranchSwitcher
  let overviews: OverviewLoader
  let settings: Settings

  /// The repository that gets the branch.
  private var repository: Repository { switcher.repository }

  package func start(_ reference: String, ifStatus expected: Status?) throws -> (change: TaskChange, branch: String) {
    if let operation = try repository.operationInProgress() {
      throw TransitError(
        .gitFailed, "A \(operation.rawValue) is in progress.", fix: "Finish or abort it before starting a branch.")
    }
    let task = try overviews.load(for: [reference]).find(reference)
    var existing: String?
    if let target = try existingBranch(of: task) {
      try task.requireStatus(expected)
      try switcher.switch(to: target, carrying: task)
      existing = target.name
    }
    let (change, branch) = try start(task.id, ifStatus: expected, on: existing)
    return (try pipeline.withCurrentClaims([change])[0], branch)
  }

  /// - Parameter existing: The branch that is checked out for it. Nil makes one.
  private func start(_ id: UniqueID, ifStatus expected: Status?, on existing: String?) throws
    -> (change: TaskChange, branch: String)
  {
    try pipeline.perform { transaction in
      let entry = try transaction.snapshot.find(id.description)
      try entry.task.requireStatus(expected)
      let branch = existing ?? Self.usualBranch(of: entry.task)
      var edit = TaskEdit(status: .inProgress)
      edit.metadataToSet = [MetadataKey.branch: branch]
      transaction.summary = "Start \(entry.task.label)"
      let changes = try transaction.apply([edit], to: [entry])
      return (change: try transaction.withRelations(changes, refusingCycles: false)[0], branch: branch)
    } beforeCommit: { started, written in
      do {
        // Outside the lock, because the user's post-checkout hook may call Transit.
        try switcher.switchToNewBranch(started.branch)
      } catch {
        let failure = TransitError(wrapping: error)
        let outcome = takeBack(written, of: started.change.before)
        throw TransitError(failure.code, "\(failure.cause) \(outcome)", fix: failure.fix)
      }
      // The change is now to be committed on the current branch, which is the new one.
      written.position = nil
      pipeline.warnOfOrder(in: [started.change])
      return started
    }
  }

  private static func usualBranch(of task: TransitTask) -> String {
    "\(task.label)-\(Slug.make(from: task.name, fallback: "task"))"
  }

  /// The branch that the task records, that its earlier work is on, or that has its usual name, if one of those exists.
  private func existingBranch(of task: TransitTask) throws -> BranchSwitcher.Target? {
    let names = [task.metadata[MetadataKey.branch], task.earlierWork?.branch, Self.usualBranch(of: task)]
    let defaultBranch = try DefaultBranch(in: repository, settings: settings)?.name
    for case let name? in names where name != defaultBranch {
      if let target = try switcher.target(named: name, preferring: settings.value(of: .remote)) { return target }
    }
    return nil
  }

  /// Puts a task's file back as it was, unless it has been edited since. Returns a sentence on the outcome.
  private func takeBack(_ change: WrittenChange, of task: TransitTask) -> String {
    guard let write = change.writes.first else { return "\(task.label) is as it was." }
    do {
      try pipeline.performWithoutCommit { transaction in
        guard try transaction.store.read(write.path)?.bytes == write.contents else {
          throw TransitError(.invalidFile, "Its file has changed since.", fix: "")
        }
        // So that `undo` does not take the change back a second time.
        if let serial = change.journalSerial { transaction.origin = .undo(of: serial) }
        let reversal = FileWrite(path: write.path, expected: write.contents, contents: write.expected)
        transaction.add(reversal, of: task.id)
      }
      return "\(task.label) is as it was."
    } catch {
      return "\(task.label) was started all the same, and could not be put back. \(TransitError(wrapping: error).cause)"
    }
  }
}
