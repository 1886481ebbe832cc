import Git
import Platform
import TransitStore
import UnicodeText

extension Tracker {
  func afterCommit() throws -> HookReport {
    let position = try workingRepository.position()
    do {
      // A linked tracker's files do not depend on where the code's HEAD is.
      return try (codeRepository == nil ? pinned(to: position) : self).afterCommit(at: position)
    } catch is Overtaken {
      warn("Another process moved HEAD before the hook had run. `transit sync` applies what the commit closes.")
      return HookReport()
    }
  }

  private func afterCommit(at position: HeadPosition) throws -> HookReport {
    guard let head = position.commit else { return HookReport() }
    // Every commit waits for this much.
    let (own, other) = Cores.both {
      try NewCommit(at: position, in: workingRepository)
    } and: {
      let changed = Set(codeRepository == nil ? try repository.files(under: Layout.root, changedBy: head) : [])
      return (changed, try !changed.isEmpty || mayHaveProvisionalTasks())
    }
    guard let commit = try own.get() else { return HookReport() }
    let (changed, promotes) = try other.get()
    let before = codeRepository == nil ? commit.predecessors.last ?? "HEAD" : "HEAD"
    var report = HookReport()
    if promotes {
      report.numbered = try promoteInHook(.identifying(changed), identitiesFrom: before)
    }
    let (closing, scan) = try tasks(closedBy: commit, identitiesFrom: before)
    guard !closing.isEmpty || !changed.isEmpty else { return report }

    if let codeRepository {
      report.closed = try close(closing, by: commit, in: codeRepository)
      report.isUncommitted = try !report.closed.isEmpty && !isOn(.autoCommit)
      return report
    }
    var fold = Fold(tracker: self, commit: commit, closing: closing, changed: changed)
    _ = try LibGit2Store.loading {
      try transact(.automatic, identitiesFrom: before, startingFrom: scan) { transaction in
        try fold.prepare(in: &transaction)
      }
    }
    report.closed = fold.closed
    report.stamped = fold.stamped
    // The work tree has it all by now, so whatever goes wrong below leaves ordinary uncommitted changes.
    do {
      report.foldedInto = try isOn(.fold) ? fold.replaceCommit()?.short : nil
    } catch {
      warn("The commit stands as you made it. \(TransitError(wrapping: error).cause)")
    }
    report.isUncommitted = fold.leavesSomeOut || (fold.changesCommit && report.foldedInto == nil)
    return report
  }

  /// Goes by the files' names, so that a commit which touches no task does not wait for every file to be checked.
  private func mayHaveProvisionalTasks() throws -> Bool {
    let unnumbered = try store.tasksWithoutNumberedNames().map {
      TaskFile($0.document, path: $0.path, zone: .utc).values
    }.filter { $0.number == nil }.compactMap(\.id)
    guard !unnumbered.isEmpty else { return false }
    let claims = try counter.knownClaims(consultingRef: false)
    return unnumbered.contains { claims.number(of: $0) == nil }
  }

  /// The tasks that a commit closes, with a warning for each reference that closes none, and the files if they were read.
  private func tasks(closedBy commit: NewCommit, identitiesFrom revision: String) throws -> (Set<UniqueID>, TaskScan?) {
    let earlier = try commit.amended.flatMap { try workingRepository.log(["-1", $0.description]).first }
    let closedBefore = earlier.map { CommitMessage($0.message).closes } ?? []
    var references = commit.message.closes
    guard !references.isEmpty || !closedBefore.isEmpty || !commit.message.quoted.isEmpty else { return ([], nil) }
    var snapshot = try snapshot(identitiesFrom: revision)
    // The commits that a squash quotes are old news, and count only if nothing has undone them since.
    if !commit.message.quoted.isEmpty {
      let squash = try ClosingCommits([commit.entry], upTo: commit.entry.id, in: workingRepository)
      references += try squash.unapplied(to: snapshot, in: store).map { .idPrefix($0.entry.task.id.description) }
    }
    func matches(_ reference: CommitMessage.Reference) -> [TransitTask] {
      snapshot.entries(namedBy: reference).map(\.task)
    }
    // A number may be one that another clone has given to a task that is still provisional here.
    if references.contains(where: { if case .number = $0 { matches($0).isEmpty } else { false } }),
      snapshot.examined.contains(where: { $0.task.number == nil }), try counter.fetch() == nil
    {
      snapshot = try self.snapshot(identitiesFrom: revision)
    }

    for task in closedBefore.flatMap(matches)
    where task.status == .done && !references.contains(where: { $0.names(task) }) {
      warn(
        "The message no longer closes \(task.label), which stays done. To reopen it, run `transit start \(task.label)`."
      )
    }
    let ids: [UniqueID] = try references.compactMap { reference in
      let found = matches(reference)
      guard found.count == 1, let task = found.first else {
        // Eight hex digits that name no task are most likely a commit's hash.
        if found.isEmpty, case .number = reference { warn("There is no task \(reference), so it was not closed.") }
        if found.count > 1 {
          warn("\(reference) names \(found.count) tasks, so none was closed. Run `transit doctor --fix`.")
        }
        return nil
      }
      if task.status == .abandoned {
        warn(
          "\(task.label) is abandoned, so it was not closed. To close it anyway, run `transit done \(task.label)`.")
        return nil
      }
      // Amending a commit that has closed a task must not close it again once the user has reopened it.
      if task.isOpen, let earlier, closedBefore.contains(where: { $0.names(task) }), try wasClosed(task, by: earlier) {
        return nil
      }
      return task.id
    }
    return (Set(ids), snapshot.scan)
  }

  private func wasClosed(_ task: TransitTask, by commit: LogEntry) throws -> Bool {
    guard codeRepository == nil else { return task.metadata["git.commit"] == commit.id.description }
    return try repository.files([task.path], at: commit.id.description)[0].map {
      TaskFile(Document($0), path: task.path, zone: .utc)
    }?.status == .done
  }

  /// Closes tasks from a linked repository. The commit there is left as it is.
  private func close(_ ids: Set<UniqueID>, by commit: NewCommit, in code: Repository) throws -> [TaskChange] {
    try autoCommitting(
      transact(.automatic) { transaction in
        let entries = transaction.snapshot.entries(at: [], orWith: ids).filter { entry in
          let isAmended = commit.amended != nil && entry.task.metadata["git.commit"] == commit.amended?.description
          return entry.task.isOpen || isAmended
        }
        transaction.summary = "Move \(entries.map(\.task.label).listed()) to done"
        return try entries.compactMap { entry in
          try skippingUnwritable(entry) {
            let edit = TaskEdit.closing(by: commit.entry.id, in: code)
            return TaskChange(before: entry.task, after: try transaction.apply(edit, to: entry))
          }
        }.filter(\.before.isOpen)
      })
  }

  /// Runs `body`, or warns and returns nil if the task's file cannot take the change: one bad file affects no other.
  func skippingUnwritable<Value>(_ entry: Snapshot.Entry, _ body: () throws -> Value) throws -> Value? {
    do {
      return try body()
    } catch let error as TransitError where error.code == .invalidFile || error.code == .invalidInput {
      warn("\(entry.task.label) was left as it is. \(error)")
      return nil
    }
  }
}

extension TaskEdit {
  /// The edit that closes a task from a commit in a linked repository.
  static func closing(by commit: ObjectID, in repository: Repository) -> TaskEdit {
    // A URL's user and password must not end up in a tracked file.
    let url = repository.configuration["remote.origin.url"]?.replacing(/^(https?:\/\/)[^\/]*@/) { $0.1 }
    var edit = TaskEdit(status: .done)
    edit.metadataToSet = ["git.commit": commit.description, "git.repo": url ?? repository.root.name]
    return edit
  }
}
