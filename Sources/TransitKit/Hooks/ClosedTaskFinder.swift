import Git
import TransitStore

/// Works out which tasks a new commit closes, and warns of each reference that closes none.
struct ClosedTaskFinder {
  struct Result {
    var ids: Set<UniqueID> = []
    /// The task files, if they had to be read.
    var scan: TaskScan?
  }

  private typealias Reference = CommitMessage.Reference

  let commit: NewCommit
  let repositories: Repositories
  let loader: SnapshotLoader
  let counter: Counter
  /// Where to look for the id of a file that has lost its own.
  let identitiesFrom: String
  let warn: @Sendable (String) -> Void

  func find() throws -> Result {
    var references = commit.message.closes
    let closedBeforeAmend = try referencesInAmendedCommit()
    let isSquash = !commit.message.quoted.isEmpty
    guard !references.isEmpty || !closedBeforeAmend.isEmpty || isSquash else { return Result() }

    var snapshot = try loader.load(identitiesFrom: identitiesFrom)
    if isSquash { references += try referencesInQuotedCommits(stillOpenIn: snapshot) }
    if mayNameProvisionalTask(references, in: snapshot), try counter.fetch() == nil {
      snapshot = try loader.load(identitiesFrom: identitiesFrom)
    }
    warnOfTasks(noLongerClosedBy: references, closedBefore: closedBeforeAmend, in: snapshot)

    var result = Result(scan: snapshot.scan)
    for reference in references {
      guard let task = task(toCloseFor: reference, in: snapshot) else { continue }
      // Amending a commit that has closed a task must not close it again once the user has reopened it.
      if task.isOpen, closedBeforeAmend.contains(where: { $0.names(task) }), try wasClosedBeforeAmend(task) { continue }
      result.ids.insert(task.id)
    }
    return result
  }

  private func referencesInAmendedCommit() throws -> [Reference] {
    guard let amended = commit.amended else { return [] }
    guard let entry = try repositories.working.log(["-1", amended.description]).first else { return [] }
    return CommitMessage(entry.message).closes
  }

  /// The commits that a squash quotes are old news, and count only if nothing has undone them since.
  private func referencesInQuotedCommits(stillOpenIn snapshot: Snapshot) throws -> [Reference] {
    let squash = try ClosingCommits([commit.entry], upTo: commit.entry.id, in: repositories.working)
    return try squash.unapplied(to: snapshot, in: counter.store).map { .idPrefix($0.entry.task.id.description) }
  }

  /// A number that names no task may be one that another clone has given to a task that is still provisional here.
  private func mayNameProvisionalTask(_ references: [Reference], in snapshot: Snapshot) -> Bool {
    guard snapshot.examined.contains(where: { $0.task.number == nil }) else { return false }
    return references.contains { reference in
      guard case .number = reference else { return false }
      return snapshot.entries(namedBy: reference).isEmpty
    }
  }

  private func warnOfTasks(noLongerClosedBy references: [Reference], closedBefore: [Reference], in snapshot: Snapshot) {
    for task in closedBefore.flatMap(snapshot.entries(namedBy:)).map(\.task) where task.status == .done {
      guard !references.contains(where: { $0.names(task) }) else { continue }
      let label = task.label
      warn("The message no longer closes \(label), which stays done. To reopen it, run `transit start \(label)`.")
    }
  }

  /// Nil, with a warning, if the reference does not name one task that can be closed.
  private func task(toCloseFor reference: Reference, in snapshot: Snapshot) -> TransitTask? {
    let tasks = snapshot.entries(namedBy: reference).map(\.task)
    guard let task = tasks.first else {
      // Eight hex digits that name no task are most likely a commit's hash.
      if case .number = reference { warn("There is no task \(reference), so it was not closed.") }
      return nil
    }
    guard tasks.count == 1 else {
      warn("\(reference) names \(tasks.count) tasks, so none was closed. Run `transit doctor --fix`.")
      return nil
    }
    guard task.status != .abandoned else {
      warn("\(task.label) is abandoned, so it was not closed. To close it anyway, run `transit done \(task.label)`.")
      return nil
    }
    return task
  }

  private func wasClosedBeforeAmend(_ task: TransitTask) throws -> Bool {
    guard let amended = commit.amended else { return false }
    guard !repositories.isLinked else { return task.recordsClosing(by: amended) }
    return try repositories.tracker.taskFile(at: task.path, in: amended.description)?.status == .done
  }
}
