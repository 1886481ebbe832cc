import Git
import Platform
import TransitStore
import UnicodeText

/// How far a sync goes.
package struct SyncOptions: Sendable {
  /// Commits, and leaves the remote alone.
  package var isLocal = false
  /// Pushes even if that publishes commits to files outside `.transit/`.
  package var pushesAll = false
  /// Whether git may ask for a password.
  package var mayPrompt = false

  package init() {}
}

extension Tracker {
  /// Commits what is pending under `.transit/`, pulls, applies closing commits, numbers tasks, and pushes.
  ///
  /// It never stashes, never forces, and commits no other file. Throws if it cannot begin; once it has, a reason to
  /// stop is in the report.
  package func sync(_ options: SyncOptions) throws -> SyncReport {
    if let operation = try repository.operationInProgress() {
      throw TransitError(
        .gitFailed, "A \(operation.rawValue) is in progress in \(root).",
        fix: "Finish or abort it first. `transit resolve` settles its conflicts under \(Layout.root)/.")
    }
    guard let branch = try repository.currentBranch() else {
      throw TransitError(.gitFailed, "HEAD is detached in \(root).", fix: "Switch to a branch, then sync.")
    }
    if try !repository.unmergedPaths().isEmpty {
      throw TransitError(
        .gitFailed, "Some files in \(root) are in conflict.",
        fix: "Settle them first; `transit resolve` does the tasks.")
    }
    let isLocal = try options.isLocal || repository.configuration.remotes.isEmpty || !isOn(.sync)
    if try !options.isLocal && !isOn(.sync) { warn("transit.sync is off, so nothing is pulled or pushed.") }

    let known = try store.overwrittenVersions()
    var run = SyncRun(tracker: self, options: options, usesCounter: try !isLocal || counter.authority() == .local)
    do {
      try isLocal ? run.commitEverything() : run.exchange(on: branch)
    } catch {
      run.report.failure = TransitError(wrapping: error)
    }
    run.report.failure = run.report.failure ?? run.shortfall
    run.report.overwritten = try store.overwrittenVersions().count { !known.contains($0) }
    return run.report
  }
}

/// The state of one sync, and the steps of it that stay in this clone.
struct SyncRun {
  let tracker: Tracker
  let options: SyncOptions
  /// False once the counter has proved out of reach, so that it stalls the sync only once.
  var usesCounter: Bool
  var report = SyncReport()
  /// Something that did not stop the sync but leaves it incomplete.
  var shortfall: TransitError?

  var repository: Repository { tracker.withoutOwnHooks }

  /// - Parameter repairs: Whether to apply closing commits and repair numbers, which is best left until after a pull.
  mutating func commitEverything(repairs: Bool = true) throws {
    let counter = Counter(tracker: tracker, ignoresPause: true)
    try stampPending()
    if usesCounter {
      let promotion = try tracker.promote(.storing, using: counter)
      report.numbered += promotion.numbered
      note(promotion.obstacle)
    }
    if usesCounter, repairs {
      // With no task to number, this learns other clones' claims and publishes those that only this one knows.
      note(try counter.claim(for: [], stated: tracker.snapshot().statedClaims))
    }
    if usesCounter, repairs {
      let repair = try tracker.repairNumbers(using: counter)
      report.renumbered += repair.changes
      note(repair.obstacle)
    }
    // Before the pull, only files that are being committed anyway get their numbers: the rest may have them upstream.
    let pending = repairs ? nil : Set(try repository.uncommittedPaths(under: Layout.root))
    try tracker.storeIdentities {
      $0.task.number != nil && $0.statedNumber == nil && pending?.contains($0.task.path) != false
    }
    if repairs { try applyClosingCommits() }
    try commitPending()
  }

  private mutating func note(_ obstacle: ClaimObstacle?) {
    guard let obstacle else { return }
    usesCounter = false
    tracker.warn("Task numbers are not up to date. \(obstacle)")
  }

  private func stampPending() throws {
    let pending = Set(try repository.uncommittedPaths(under: Layout.root))
    guard !pending.isEmpty else { return }
    try tracker.transact(.automatic) { transaction in
      let tasks = transaction.snapshot.entries.filter { pending.contains($0.task.path) && $0.file.document.isWritable }
      for (entry, baseline) in zip(tasks, try transaction.baselines(of: tasks.map { ($0.task.path, $0.task.id) }))
      where !baseline.isCommitted(entry.file.document) {
        _ = try tracker.skippingUnwritable(entry) {
          transaction.write(try transaction.stamped(entry, against: baseline), over: entry)
        }
      }
      let projects = transaction.snapshot.projects.files.filter {
        pending.contains($0.file.path) && $0.file.document.isWritable
      }
      for ((file, source), baseline) in zip(
        projects, try transaction.baselines(of: projects.map { ($0.file.path, $0.file.project.id) }))
      {
        transaction.replace(
          source, with: try file.stamped(against: baseline, modified: source.modified).document, of: file.project.id)
      }
    }
  }

  private mutating func applyClosingCommits() throws {
    for source in [tracker.repository, tracker.codeRepository].compactMap(\.self) {
      let commits = ClosingCommits(try source.log(mentioning: ClosingCommits.searchWords), in: source)
      report.closed += try tracker.transact(.automatic) { [tracker] transaction in
        try commits.unapplied(to: transaction.snapshot).compactMap { closing in
          let edit =
            source.root == tracker.repository.root
            ? TaskEdit(status: .done) : .closing(by: closing.commit.id, in: source)
          let time = Timestamp(seconds: closing.commit.authorDate).after(closing.entry.task.lastStatusChangeDate)
          return try tracker.skippingUnwritable(closing.entry) {
            TaskChange(before: closing.entry.task, after: try transaction.apply(edit, to: closing.entry, at: time))
          }
        }
      }.value
    }
  }

  /// Commits the pending files, except those that pre-commit would refuse and editors' leftovers.
  private mutating func commitPending() throws {
    let uncommitted = try repository.uncommittedPaths(under: Layout.root)
    let tracked = try repository.tracked(among: uncommitted)
    let pending = uncommitted.filter { tracked.contains($0) || !Layout.isLeftover(at: $0) }
    let problems = try tracker.newProblems(
      in: pending.filter { Layout.kind(of: $0) != nil }.compactMap(tracker.store.read).map { ($0.path, $0.document) })
    let broken = Set(problems.map(\.path))
    if let first = problems.first {
      shortfall = TransitError(
        .invalidFile,
        "\(broken.count.counting("file")) could not be committed. \(first.path):\(first.line): \(first.cause)",
        fix: first.fix + (problems.count > 1 ? " `transit doctor` lists the rest." : ""))
    }
    let paths = pending.filter { !broken.contains($0) }
    if try repository.commit(only: paths, under: Layout.root, message: message(for: paths)) {
      report.committed += paths.count
    }
  }

  /// Names tasks by number only. A task's name could hold a closing keyword.
  private func message(for paths: [String]) throws -> String {
    let changed = Set(paths)
    let labels =
      changed.isEmpty
      ? []
      : try tracker.snapshot().entries.map(\.task).filter { changed.contains($0.path) }
        .sorted { $0.number ?? .max < $1.number ?? .max }.map(\.label)
    return labels.isEmpty
      ? "Update the tracker" : "Update \(labels.count > 5 ? labels.count.counting("task") : labels.listed())"
  }
}
