import Git
import TransitStore
import UnicodeText

/// Starts a task on a new branch, switches to that, and records it in the task.
///
/// The task is started first, because that is the step that an expected status makes atomic. It goes back to how it was
/// if git does not switch.
package struct BranchStarter {
  let pipeline: WritePipeline
  /// The repository that gets the branch.
  let repository: Repository
  let warn: @Sendable (String) -> Void

  package func start(_ reference: String, ifStatus expected: Status?) throws -> (change: TaskChange, branch: String) {
    if let operation = try repository.operationInProgress() {
      throw TransitError(
        .gitFailed, "A \(operation.rawValue) is in progress.", fix: "Finish or abort it before starting a branch.")
    }
    return try pipeline.perform { transaction in
      let entry = try transaction.snapshot.find(reference)
      try entry.task.requireStatus(expected)
      let branch = try freeBranch(for: entry.task)
      var edit = TaskEdit(status: .inProgress)
      edit.metadataToSet = [MetadataKey.branch: branch]
      transaction.summary = "Start \(entry.task.label)"
      let changes = try transaction.apply([edit], to: [entry])
      return (change: try transaction.withRelations(changes, refusingCycles: false)[0], branch: branch)
    } beforeCommit: { started, written in
      do {
        // Outside the lock, because the user's post-checkout hook may call Transit.
        try switchToNewBranch(started.branch)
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

  /// The name of the task's branch. Throws if that exists and is not the current one.
  private func freeBranch(for task: TransitTask) throws -> String {
    let branch = "\(task.label)-\(Slug.make(from: task.name, fallback: "task"))"
    if try repository.position().branch != branch, try repository.resolve("refs/heads/\(branch)") != nil {
      throw TransitError(
        .gitFailed, "The branch \(branch.quoted) exists already.",
        fix: "Run `git switch \(branch)`, then start the task there.")
    }
    return branch
  }

  private func switchToNewBranch(_ branch: String) throws {
    guard try repository.position().branch != branch else { return }
    do {
      try repository.run(["switch", "--quiet", "--create", branch])
    } catch let error as GitError {
      // git switches before it runs post-checkout, and then reports that hook's failure as its own.
      guard try repository.position().branch == branch else { throw error }
      warn("The post-checkout hook failed: \(error.message)")
    }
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
