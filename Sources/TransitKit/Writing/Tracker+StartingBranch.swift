import Git
import TransitStore
import UnicodeText

extension Tracker {
  /// Starts a task on a new branch of the working repository, switches to it and records it as `git.branch`.
  ///
  /// The task is started first, because that is the step that `expected` makes atomic. It goes back to how it was if
  /// git does not switch.
  package func startOnBranch(_ reference: String, ifStatus expected: Status?) throws -> (
    change: TaskChange, branch: String
  ) {
    let code = workingRepository
    if let operation = try code.operationInProgress() {
      throw TransitError(
        .gitFailed, "A \(operation.rawValue) is in progress.", fix: "Finish or abort it before starting a branch.")
    }
    var result = try transact(.user) { transaction in
      let entry = try find(reference, in: transaction.snapshot)
      try Self.require(expected, of: entry.task)
      let branch = "\(entry.task.label)-\(Slug.make(from: entry.task.name, fallback: "task"))"
      if try code.position().branch != branch, try code.resolve("refs/heads/\(branch)") != nil {
        throw TransitError(
          .gitFailed, "The branch \(branch.quoted) exists already.",
          fix: "Run `git switch \(branch)`, then start the task there.")
      }
      var edit = TaskEdit(status: .inProgress)
      edit.metadataToSet = ["git.branch": branch]
      transaction.summary = "Start \(entry.task.label)"
      return (change: TaskChange(before: entry.task, after: try transaction.apply(edit, to: entry)), branch: branch)
    }
    do {
      // Outside the lock, because the user's post-checkout hook may call Transit.
      try switchToNewBranch(result.value.branch)
    } catch {
      let failure = TransitError(wrapping: error)
      let outcome = takeBack(result.change, of: result.value.change.before)
      throw TransitError(failure.code, "\(failure.cause) \(outcome)", fix: failure.fix)
    }
    // The change now belongs on the new branch.
    result.change.position = nil
    return try autoCommitting(result)
  }

  private func switchToNewBranch(_ branch: String) throws {
    let code = workingRepository
    guard try code.position().branch != branch else { return }
    do {
      try code.run(["switch", "--quiet", "--create", branch])
    } catch let error as GitError {
      // git switches before it runs post-checkout, and then reports that hook's failure as its own.
      guard try code.position().branch == branch else { throw error }
      warn("The post-checkout hook failed: \(error.message)")
    }
  }

  /// Puts a task's file back as it was before a change, unless it has been edited since. Returns a sentence on the outcome.
  private func takeBack(_ change: Change, of task: TransitTask) -> String {
    guard let write = change.writes.first else { return "\(task.label) is as it was." }
    do {
      try transact(.automatic) { transaction in
        guard try store.read(write.path)?.bytes == write.contents else {
          throw TransitError(.invalidFile, "Its file has changed since.", fix: "")
        }
        // So that `undo` does not take the change back a second time.
        let last = try Journal(in: store).lastUndoable(in: workTreeName)
        if let last, last.summary == change.summary { transaction.origin = .undo(of: last.serial) }
        transaction.add(FileWrite(path: write.path, expected: write.contents, contents: write.expected), of: task.id)
      }
      return "\(task.label) is as it was."
    } catch {
      return "\(task.label) was started all the same, and could not be put back. \(TransitError(wrapping: error).cause)"
    }
  }
}
