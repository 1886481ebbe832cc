import Git
import TransitStore
import UnicodeText

/// The steps of a sync that bring the tracker's files up to date and commit them.
extension SyncRun {
  /// Commits what is pending and no more. Closing commits and wrong numbers are best seen to after the pull.
  mutating func commitBeforePull() throws {
    let pending = try stampPending()
    try numberProvisionalTasks()
    // Only files that are being committed anyway get their numbers, because the rest may have them upstream.
    try numbering.identities.store { $0.lacksKnownNumber && pending.contains($0.task.path) }
    try commitPending()
  }

  mutating func commitEverything() throws {
    try stampPending()
    try numberProvisionalTasks()
    if usesCounter {
      // With no task to number, this learns of other clones' numbers and publishes those that only this one knows.
      let stated = try pipeline.loader.load().numbersInFiles
      note(try numbering.counter.allocate(NumberRequest(stated: stated)))
    }
    if usesCounter {
      let repair = try NumberRepair(numbering: numbering).run()
      report.renumbered += repair.changes
      note(repair.obstacle)
    }
    try numbering.identities.store(where: \.lacksKnownNumber)
    try applyClosingCommits()
    try commitPending()
  }

  private mutating func numberProvisionalTasks() throws {
    guard usesCounter else { return }
    let promotion = try numbering.promote(.storing)
    report.numbered += promotion.numbered
    note(promotion.obstacle)
  }

  private mutating func note(_ obstacle: CounterObstacle?) {
    guard let obstacle else { return }
    usesCounter = false
    context.warn("Task numbers are not up to date. \(obstacle)")
  }

  /// Dates the hand edits in the uncommitted files, and returns the paths of all those files.
  @discardableResult
  private func stampPending() throws -> Set<String> {
    let pending = Set(try repository.uncommittedTrackerPaths())
    guard !pending.isEmpty else { return [] }
    try pipeline.performWithoutCommit { transaction in
      let tasks = transaction.snapshot.entries(at: pending).filter(\.file.document.isWritable)
      for (entry, baseline) in zip(tasks, try transaction.baselineReader.baselines(of: tasks)) {
        guard !baseline.isCommitted(entry.file.document) else { continue }
        let stamped = try entry.unlessUnwritable(warn: context.warn) {
          try transaction.stamped(entry, against: baseline)
        }
        if let stamped { transaction.write(stamped, over: entry) }
      }
      let companions = try transaction.companionFiles(at: pending)
      for (file, baseline) in zip(companions, try transaction.baselineReader.baselines(of: companions.map(\.subject))) {
        transaction.replace(file.raw, with: try file.stamped(file.raw.document, baseline), of: file.id)
      }
    }
    return pending
  }

  private mutating func applyClosingCommits() throws {
    if let head = position.commit {
      report.closed += try applyClosingCommits(upTo: head, in: repository) { _ in TaskEdit(status: .done) }
    }
    let repositories = settings.repositories
    let merged = MergedClosings(repositories: repositories, pipeline: pipeline, context: context)
    if try merged.isInForce() {
      report.closed += try merged.applyWithoutCommit(onlyNew: options.isUnasked)
    } else if let code = repositories.code, let head = try code.head() {
      report.closed += try applyClosingCommits(upTo: head, in: code) { .closing(by: $0, in: code, of: repositories) }
    }
  }

  /// - Parameter edit: Gives the change to a task that a commit closes.
  private func applyClosingCommits(upTo head: ObjectID, in source: Repository, edit: (ObjectID) -> TaskEdit) throws
    -> [TaskChange]
  {
    let log = try source.log(mentioning: ClosingCommits.searchWords, in: head.description)
    guard !log.isEmpty else { return [] }
    let commits = try ClosingCommits(log, upTo: head, in: source)
    return try pipeline.performWithoutCommit { transaction in
      let unapplied = try commits.unapplied(to: transaction.snapshot, in: store)
      return try transaction.closeBelatedly(unapplied, warn: context.warn, edit: edit)
    }
  }

  /// Commits the pending files, except those that pre-commit would refuse and editors' leftovers.
  private mutating func commitPending() throws {
    let uncommitted = try repository.uncommittedTrackerPaths().filter { !$0.hasSuffix("/") }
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
    let files = try paths.filter { Layout.kind(of: $0) != nil }.compactMap(store.read)
    let problems = try commitCheck.newProblems(in: files.map { ($0.path, $0.document) })
    filesWithProblems = Set(problems.map(\.path))
    shortfall = nil
    guard let first = problems.first else { return }
    let count = filesWithProblems.count.counting("file")
    shortfall = TransitError(
      .invalidFile, "\(count) could not be committed. \(first.path):\(first.line): \(first.cause)",
      fix: first.fix + (problems.count > 1 ? " `transit doctor` lists the rest." : ""))
  }

  /// Tasks are meant to be abandoned and not deleted, so one that goes is worth a word. A moved file is not gone.
  func warnOfDeletions(among paths: [String], by cause: String, restoringFrom commit: ObjectID) throws {
    let absent = try paths.filter { try Layout.kind(of: $0) == .task && store.read($0) == nil }
    guard !absent.isEmpty, let head = position.commit else { return }
    // The work tree may be another branch's by now, so the commit has the last word.
    let atHead = try repository.files(absent, at: head.description)
    let deleted = absent.indices.filter { atHead[$0] == nil }.map { absent[$0] }

    let snapshot = try pipeline.loader.load()
    var gone: [String] = []
    for case (let path, let bytes?) in zip(deleted, try repository.files(deleted, at: commit.description)) {
      if snapshot.entry(withID: TaskFile(bytes: bytes, path: path).id) == nil { gone.append(path) }
    }
    guard let first = gone.first else { return }
    let advice = "To bring one back: `git restore --source \(commit.short) \(first)`."
    context.warn("\(cause) deletes \(gone.count.counting("task")). \(advice)")
  }

  /// Names tasks by number only. A task's name could hold a closing keyword.
  private func message(for paths: [String]) throws -> String {
    let labels = paths.isEmpty ? [] : try pipeline.loader.load().entries(at: Set(paths)).map(\.task.label)
    guard !labels.isEmpty else { return "Update the tracker" }
    return "Update \(labels.count > 5 ? labels.count.counting("task") : labels.listed())"
  }
}

extension Snapshot.Entry {
  /// Whether the counter has given the task a number that its file does not have yet.
  fileprivate var lacksKnownNumber: Bool { task.number != nil && statedNumber == nil }
}
