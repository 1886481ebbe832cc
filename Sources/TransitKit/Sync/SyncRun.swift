import Git
import TransitStore
import UnicodeText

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
      let tasks = transaction.snapshot.entries(at: pending).filter(\.file.document.isWritable)
      for (entry, baseline) in zip(tasks, try transaction.baselines(of: tasks))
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
      let commits = try ClosingCommits(source.log(mentioning: ClosingCommits.searchWords), in: source)
      report.closed += try tracker.transact(.automatic) { [tracker] transaction in
        try commits.unapplied(to: transaction.snapshot).compactMap { entry, closing in
          let edit =
            source.root == tracker.repository.root
            ? TaskEdit(status: .done) : .closing(by: closing.commit.id, in: source)
          let time = closing.date.after(entry.task.lastStatusChangeDate)
          return try tracker.skippingUnwritable(entry) {
            TaskChange(before: entry.task, after: try transaction.apply(edit, to: entry, at: time))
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
    if let head = try repository.resolve("HEAD") {
      try warnOfDeletions(among: paths, by: "This sync", restoringFrom: head.short)
    }
    if try repository.commit(only: paths, under: Layout.root, message: message(for: paths)) {
      report.committed += paths.count
    }
  }

  /// Tasks are meant to be abandoned and not deleted, so one that goes is worth a word. A moved file is not gone.
  func warnOfDeletions(among paths: [String], by cause: String, restoringFrom revision: String) throws {
    let absent = try paths.filter { try Layout.kind(of: $0) == .task && tracker.store.read($0) == nil }
    guard !absent.isEmpty else { return }
    let present = Set(try tracker.snapshot().entries.map(\.task.id))
    let gone = try zip(absent, repository.files(absent, at: revision))
      .filter { path, bytes in
        bytes.map { !present.contains(TaskFile(Document($0), path: path, zone: .utc).id) } ?? false
      }
    guard let first = gone.first?.0 else { return }
    tracker.warn(
      "\(cause) deletes \(gone.count.counting("task")). To bring one back: `git restore --source \(revision) \(first)`."
    )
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
