import Git
import TransitStore

/// The commits of a repository that say they close tasks, and were not reverted.
struct ClosingCommits {
  /// A commit's word that tasks are done.
  struct Closing {
    /// The commit that carries the message. For a squash, that is not the one that first had it.
    let commit: LogEntry
    let hash: String
    let date: Timestamp
    let message: CommitMessage
  }

  /// Every message that closes or reverts has one of these in it.
  static let searchWords = ["close", "fix", "resolve", "revert"]

  private let repository: Repository
  /// Oldest first.
  private var standing: [Closing] = []

  /// - Parameter log: Newest first, as git lists them.
  init(_ log: [LogEntry], in repository: Repository) throws {
    self.repository = repository
    let all = log.flatMap { entry in
      let (message, date) = (CommitMessage(entry.message), Timestamp(seconds: entry.authorDate))
      return [Closing(commit: entry, hash: entry.id.description, date: date, message: message)]
        + message.quoted.map { Closing(commit: entry, hash: $0.hash, date: $0.date ?? date, message: $0.message) }
    }
    var (revertedHashes, revertsOfUnknown) = ([String](), [CommitMessage]())
    for closing in all {
      // A revert that is itself reverted no longer counts.
      guard !revertedHashes.contains(where: closing.hash.hasPrefix),
        !revertsOfUnknown.contains(where: { $0.quotesAsReverted(closing.message.subject) })
      else { continue }
      let cited = closing.message.revertedHashes
      revertedHashes += cited
      if closing.message.revertsMerge {
        revertedHashes += try cited.flatMap { try repository.log([$0, "^\($0)^"]) }.map(\.id.description)
      }
      // A rebase changes the hash that a revert cites, and then only the quoted subject is left to go by.
      if closing.message.subject.hasPrefix("Revert \""),
        !cited.contains(where: { hash in all.contains { $0.hash.hasPrefix(hash) } })
      {
        revertsOfUnknown.append(closing.message)
      }
      standing.append(closing)
    }
    standing.reverse()
  }

  /// The open tasks that nobody has reopened since a commit closed them, each with the first such commit.
  func unapplied(to snapshot: Snapshot) throws -> [(entry: Snapshot.Entry, closing: Closing)] {
    let byNumber = Dictionary(grouping: snapshot.entries, by: \.task.number)
    let byFormerNumber = Dictionary(grouping: snapshot.entries, by: \.task.formerNumber)
    var found: [(entry: Snapshot.Entry, closing: Closing)] = []
    for closing in standing {
      for reference in closing.message.closes {
        let matches =
          switch reference {
          case .number(let number):
            try holders(of: number, at: closing, now: byNumber[number] ?? [], formerly: byFormerNumber[number] ?? [])
          case .idPrefix: snapshot.entries.filter { reference.names($0.task) }
          }
        guard matches.count == 1, let entry = matches.first, entry.task.isOpen, entry.task.status != nil,
          !found.contains(where: { $0.entry.task.id == entry.task.id }), try isEarlier(entry.task, than: closing),
          try !wasReopenedWithoutStamp(entry.task, after: closing.commit)
        else { continue }
        found.append((entry, closing))
      }
    }
    return found
  }

  /// The tasks that a number meant when the commit was made. A task that has been renumbered since may have had it.
  private func holders(of number: Int, at closing: Closing, now: [Snapshot.Entry], formerly: [Snapshot.Entry]) throws
    -> [Snapshot.Entry]
  {
    guard !formerly.isEmpty else { return now }
    let then = try (now + formerly).filter {
      try versions(of: $0.task, in: [closing.commit.id]).first?.values.number == number
    }
    // A linked repository's commits hold no tasks, so there only the time of the renumbering can tell.
    let isSettled = formerly.allSatisfy { $0.task.modificationDate ?? .distantPast < closing.date }
    return then.isEmpty ? (isSettled ? now : []) : then
  }

  /// Whether the task's last change of status came before the commit.
  private func isEarlier(_ task: TransitTask, than closing: Closing) throws -> Bool {
    guard let changed = task.lastStatusChangeDate else { return false }
    if changed.seconds != closing.date.seconds { return changed < closing.date }
    guard closing.hash == closing.commit.id.description else { return false }
    // git dates are whole seconds. Within one, the change came first if the commit or a parent already has it.
    let versions = try versions(of: task, in: [closing.commit.id] + closing.commit.parents)
    guard !versions.isEmpty else { return task.metadata["git.commit"] != closing.hash }
    return versions.contains { $0.values.lifecycle.lastChange == changed && $0.status == task.status }
  }

  /// Whether a later commit took the task out of `done` without dating that: a revert, or an edit on a web page.
  ///
  /// A stamped edit that overwrote the close has advanced `modificationDate`, and does not count.
  private func wasReopenedWithoutStamp(_ task: TransitTask, after commit: LogEntry) throws -> Bool {
    try repository.log(["--no-merges", "--full-history", "HEAD", "^\(commit.id)"], touching: [task.path]).contains {
      later in
      let versions = try versions(of: task, in: later.parents + [later.id])
      return versions.count == 2 && versions[0].status == .done && versions[1].status?.isTerminal == false
        && versions[1].values.modificationDate ?? .distantPast <= versions[0].values.modificationDate ?? .distantPast
    }
  }

  private func versions(of task: TransitTask, in commits: [ObjectID]) throws -> [TaskFile] {
    try repository.objects(named: commits.map { "\($0):\(task.path)" })
      .compactMap { $0.map { TaskFile(Document($0.bytes), path: task.path, zone: .utc) } }
  }
}
