import Git
import Platform
import TransitStore
import UnicodeText

/// The work of post-commit: it numbers provisional tasks, closes those that the message names, and stamps hand edits.
struct PostCommitHook {
  let repositories: Repositories
  private(set) var numbering: Numbering
  let claimKeeper: ClaimKeeper
  let store: Store
  let context: Context

  private var pipeline: WritePipeline { numbering.pipeline }
  private var settings: Settings { Settings(repositories: repositories) }

  func run() throws -> HookReport {
    let position = try repositories.working.position()
    var hook = self
    // A linked tracker's files do not depend on where the code's HEAD is.
    if !repositories.isLinked { hook.numbering = numbering.pinned(to: position) }
    do {
      return try hook.run(at: position)
    } catch is Overtaken {
      context.warn("Another process moved HEAD before the hook had run. `transit sync` applies what the commit closes.")
      return HookReport()
    }
  }

  private func run(at position: HeadPosition) throws -> HookReport {
    guard let head = position.commit else { return HookReport() }
    // Every commit waits for this much, so the two halves run side by side.
    let (own, other) = Cores.both {
      try NewCommit(at: position, in: repositories.working)
    } and: {
      let changed = repositories.isLinked ? [] : try repositories.tracker.files(under: Layout.root, changedBy: head)
      return (changed: Set(changed), mayNeedNumbers: try !changed.isEmpty || mayHaveProvisionalTasks())
    }
    guard let commit = try own.get() else { return HookReport() }
    let (changed, mayNeedNumbers) = try other.get()
    let report = try apply(commit, changed: changed, mayNeedNumbers: mayNeedNumbers)
    followClaims(after: commit, changed: changed, closing: report.closed + report.inReview)
    return report
  }

  private func followClaims(after commit: NewCommit, changed: Set<String>, closing closed: [TaskChange]) {
    do {
      try claimKeeper.warnOfOthersClaims(on: closed.map(\.before))
      try claimKeeper.followCommit { task in
        changed.contains(task.path) || commit.message.mentions.contains { $0.names(task) }
      }
    } catch {
      context.warn("This work tree's claims were not renewed. \(TransitError(wrapping: error))")
    }
  }

  private func apply(_ commit: NewCommit, changed: Set<String>, mayNeedNumbers: Bool) throws -> HookReport {
    // A file that has lost its id in this very commit still has it in the one before.
    let identitiesFrom = repositories.isLinked ? "HEAD" : commit.predecessors.last ?? "HEAD"
    var report = HookReport()
    if mayNeedNumbers {
      report.numbered = try numbering.promoteInHook(.identifying(changed), identitiesFrom: identitiesFrom)
    }
    let finder = ClosedTaskFinder(
      commit: commit, repositories: repositories, loader: pipeline.loader, counter: numbering.counter,
      identitiesFrom: identitiesFrom, warn: context.warn)
    let closing = try finder.find()
    guard !closing.ids.isEmpty || !changed.isEmpty else { return report }

    if let code = repositories.code {
      let merged = MergedClosings(repositories: repositories, pipeline: pipeline, context: context)
      if let (edit, defaultBranch) = try merged.review(ofCommitAt: commit.position) {
        report.inReview = try apply(edit, to: closing.ids, amending: nil)
        report.defaultBranch = defaultBranch
      } else {
        let edit = TaskEdit.closing(by: commit.entry.id, in: code, of: repositories)
        report.closed = try apply(edit, to: closing.ids, amending: commit.amended)
      }
      report.isUncommitted = try !(report.closed + report.inReview).isEmpty && !settings.isOn(.autoCommit)
    } else {
      let large = LargeCommit(repository: repositories.tracker, store: store)
      let untouched = try large.additionsAsWritten(among: changed, in: commit, journal: pipeline.journal)
      try fold(
        closing, changed: changed.subtracting(untouched), into: commit, identitiesFrom: identitiesFrom, report: &report)
    }
    pipeline.warnOfOrder(in: report.closed)
    return report
  }

  /// Goes by the files' names, so that a commit which touches no task does not wait for every file to be checked.
  private func mayHaveProvisionalTasks() throws -> Bool {
    let files = try store.tasksWithoutNumberedNames().map { TaskFile($0.document, path: $0.path, zone: .utc) }
    let unnumbered = files.filter { $0.values.number == nil }.compactMap(\.values.id)
    guard !unnumbered.isEmpty else { return false }
    let allocations = try numbering.counter.knownAllocations()
    return unnumbered.contains { allocations.number(of: $0) == nil }
  }

  private func fold(
    _ closing: ClosedTaskFinder.Result, changed: Set<String>, into commit: NewCommit, identitiesFrom revision: String,
    report: inout HookReport
  ) throws {
    let fold = try LibGit2Store.loading {
      try pipeline.performWithoutCommit(identitiesFrom: revision, startingFrom: closing.scan) { transaction in
        var fold = Fold(commit: commit, repository: repositories.tracker, store: store, warn: context.warn)
        try fold.prepare(closing: closing.ids, changed: changed, in: &transaction)
        return fold
      }
    }
    report.closed = fold.closed
    report.stamped = fold.stampedCount
    // The work tree has it all by now, so whatever goes wrong below leaves ordinary uncommitted changes.
    do {
      if try settings.isOn(.fold) { report.foldedInto = try fold.replaceCommit()?.short }
    } catch {
      context.warn("The commit stands as you made it. \(TransitError(wrapping: error).cause)")
    }
    report.isUncommitted = fold.leavesSomeOut || (fold.changesCommit && report.foldedInto == nil)
  }

  /// Moves tasks that are not in the repository of the commit. The commit is left as it is.
  private func apply(_ edit: TaskEdit, to ids: Set<UniqueID>, amending amended: ObjectID?) throws -> [TaskChange] {
    try pipeline.unwatched.perform(as: .automatic) { transaction in
      // A task that the amended commit closed is to name the new one instead.
      let entries = transaction.snapshot.entries(withIDs: ids).filter { entry in
        entry.task.isOpen || amended.map(entry.task.recordsClosing) == true
      }
      transaction.summary = "Move \(entries.map(\.task.label).listed()) to \(edit.status?.rawValue ?? "")"
      var changes: [TaskChange] = []
      for entry in entries {
        let after = try entry.unlessUnwritable(warn: context.warn) { try transaction.apply(edit, to: entry) }
        if let after, entry.task.isOpen { changes.append(TaskChange(before: entry.task, after: after)) }
      }
      return try transaction.withRelations(changes, refusingCycles: false)
    }
  }
}
