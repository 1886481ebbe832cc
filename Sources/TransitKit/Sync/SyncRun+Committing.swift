import Git
import TransitStore
import UnicodeText

/// The steps of a sync that bring the tracker's files up to date and commit them.
extension SyncRun {
  private var counter: Counter { Counter(tracker: tracker, isAskedFor: true, mayPrompt: options.mayPrompt) }

  /// Commits what is pending and no more. Closing commits and wrong numbers are best seen to after the pull.
  mutating func commitBeforePull() throws {
    try stampPending()
    try numberProvisionalTasks()
    // Only files that are being committed anyway get their numbers, because the rest may have them upstream.
    let pending = Set(try repository.uncommittedPaths(under: Layout.root))
    try tracker.storeIdentities { $0.lacksKnownNumber && pending.contains($0.task.path) }
    try commitPending()
  }

  mutating func commitEverything() throws {
    try stampPending()
    try numberProvisionalTasks()
    if usesCounter {
      // With no task to number, this learns other clones' claims and publishes those that only this one knows.
      note(try counter.claim(NumberRequest(stated: tracker.snapshot().statedClaims)))
    }
    if usesCounter {
      let repair = try tracker.repairNumbers(using: counter)
      report.renumbered += repair.changes
      note(repair.obstacle)
    }
    try tracker.storeIdentities(where: \.lacksKnownNumber)
    try applyClosingCommits()
    try commitPending()
  }

  private mutating func numberProvisionalTasks() throws {
    guard usesCounter else { return }
    let promotion = try tracker.promote(.storing, using: counter)
    report.numbered += promotion.numbered
    note(promotion.obstacle)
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
      let baselines = try transaction.baselines(of: projects.map { ($0.file.path, $0.file.project.id) })
      for ((file, source), baseline) in zip(projects, baselines) {
        let stamped = try file.stamped(against: baseline, modified: source.modified)
        transaction.replace(source, with: stamped.document, of: file.project.id)
      }
    }
  }

  private mutating func applyClosingCommits() throws {
    if let head = position.commit {
      try applyClosingCommits(upTo: head, in: tracker.repository) { _ in TaskEdit(status: .done) }
    }
    if let code = tracker.codeRepository, let head = try code.head() {
      try applyClosingCommits(upTo: head, in: code) { .closing(by: $0, in: code) }
    }
  }

  private mutating func applyClosingCommits(upTo head: ObjectID, in source: Repository, edit: (ObjectID) -> TaskEdit)
    throws
  {
    let log = try source.log(mentioning: ClosingCommits.searchWords, in: head.description)
    guard !log.isEmpty else { return }
    let commits = try ClosingCommits(log, upTo: head, in: source)
    let tracker = tracker
    report.closed += try tracker.transact(.automatic) { transaction in
      let due = try commits.unapplied(to: transaction.snapshot, in: tracker.store)
      let baselines = try transaction.baselines(of: due.map(\.entry))
      return try zip(due, baselines).compactMap { due, baseline in
        try tracker.skippingUnwritable(due.entry) {
          let after = try transaction.applyBelatedly(
            edit(due.closing.commit.id), to: due.entry, baseline: baseline, asOf: due.closing.date)
          return TaskChange(before: due.entry.task, after: after)
        }
      }
    }.value
  }

  /// Commits the pending files, except those that pre-commit would refuse and editors' leftovers.
  private mutating func commitPending() throws {
    let uncommitted = try repository.uncommittedPaths(under: Layout.root).filter { !$0.hasSuffix("/") }
    // Had someone just committed the files, nothing would be pending and yet `position` would lack them.
    try repository.requireUndisturbed(at: position)
    let tracked = try repository.tracked(among: uncommitted)
    let pending = uncommitted.filter { tracked.contains($0) || !Layout.isLeftover(at: $0) }
    try setAsideFilesWithProblems(among: pending)
    let paths = pending.filter { !filesWithProblems.contains($0) }

    let before = position.commit
    let commit = try repository.commit(only: paths, under: Layout.root, message: message(for: paths), at: position)
    position = commit.position
    report.committed += commit.paths.count
    if let before { try warnOfDeletions(among: commit.paths, by: "This sync", restoringFrom: before) }
  }

  /// Notes which of these files have a new problem, and makes that the shortfall.
  private mutating func setAsideFilesWithProblems(among paths: [String]) throws {
    let sources = try paths.filter { Layout.kind(of: $0) != nil }.compactMap(tracker.store.read)
    let problems = try tracker.newProblems(in: sources.map { ($0.path, $0.document) })
    let broken = Set(problems.map(\.path))
    shortfall = problems.first.map { first in
      TransitError(
        .invalidFile,
        "\(broken.count.counting("file")) could not be committed. \(first.path):\(first.line): \(first.cause)",
        fix: first.fix + (problems.count > 1 ? " `transit doctor` lists the rest." : ""))
    }
    filesWithProblems = broken
  }

  /// Tasks are meant to be abandoned and not deleted, so one that goes is worth a word. A moved file is not gone.
  func warnOfDeletions(among paths: [String], by cause: String, restoringFrom commit: ObjectID) throws {
    let absent = try paths.filter { try Layout.kind(of: $0) == .task && tracker.store.read($0) == nil }
    guard !absent.isEmpty, let head = position.commit else { return }
    // The work tree may be another branch's by now, so the commit has the last word.
    let deleted = try zip(absent, repository.files(absent, at: head.description)).filter { $1 == nil }.map(\.0)
    let present = Set(try tracker.snapshot().entries.map(\.task.id))
    let gone = try zip(deleted, repository.files(deleted, at: commit.description)).filter { path, bytes in
      bytes.map { !present.contains(TaskFile(Document($0), path: path, zone: .utc).id) } ?? false
    }
    guard let first = gone.first?.0 else { return }
    let advice = "To bring one back: `git restore --source \(commit.short) \(first)`."
    tracker.warn("\(cause) deletes \(gone.count.counting("task")). \(advice)")
  }

  /// Names tasks by number only. A task's name could hold a closing keyword.
  private func message(for paths: [String]) throws -> String {
    let labels = paths.isEmpty ? [] : try tracker.snapshot().entries(at: Set(paths)).map(\.task.label)
    guard !labels.isEmpty else { return "Update the tracker" }
    return "Update \(labels.count > 5 ? labels.count.counting("task") : labels.listed())"
  }
}

extension Snapshot.Entry {
  /// Whether the counter has given the task a number that its file does not have yet.
  fileprivate var lacksKnownNumber: Bool { task.number != nil && statedNumber == nil }
}
