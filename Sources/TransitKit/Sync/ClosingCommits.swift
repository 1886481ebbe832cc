import Git
import TransitStore

/// The commits of a repository that say they close tasks, and were not reverted.
struct ClosingCommits {
  /// A task that is open although a commit closes it.
  struct Unapplied {
    let entry: Snapshot.Entry
    let commit: LogEntry
  }

  /// Every message that closes or reverts has one of these in it.
  static let searchWords = ["close", "fix", "resolve", "revert"]

  private let repository: Repository
  /// Oldest first.
  private let commits: [(entry: LogEntry, closes: [CommitMessage.Reference])]

  /// - Parameter log: Newest first, as git lists them.
  init(_ log: [LogEntry], in repository: Repository) {
    var reverts: [CommitMessage] = []
    var standing: [(entry: LogEntry, closes: [CommitMessage.Reference])] = []
    let hashes = log.map(\.id.description)
    for entry in log {
      let message = CommitMessage(entry.message)
      // A rebase changes the hash that a revert cites, and then only the quoted subject is left to go by.
      let isReverted = reverts.contains { revert in
        revert.revertedHashes.contains(where: entry.id.description.hasPrefix)
          || (revert.quotesAsReverted(message.subject)
            && !revert.revertedHashes.contains { cited in hashes.contains { $0.hasPrefix(cited) } })
      }
      // A revert that is itself reverted no longer counts.
      guard !isReverted else { continue }
      if !message.revertedHashes.isEmpty || message.subject.hasPrefix("Revert \"") { reverts.append(message) }
      if case let closes = message.closes, !closes.isEmpty { standing.append((entry, closes)) }
    }
    self.repository = repository
    commits = standing.reversed()
  }

  /// The open tasks whose status has not changed since a commit closed them, each with the first such commit.
  func unapplied(to snapshot: Snapshot) throws -> [Unapplied] {
    let byNumber = Dictionary(grouping: snapshot.entries, by: \.task.number)
    var (found, seen) = ([Unapplied](), Set<UniqueID>())
    for (commit, references) in commits {
      for reference in references {
        let matches =
          if case .number(let number) = reference { byNumber[number, default: []] } else {
            snapshot.entries.filter { reference.names($0.task) }
          }
        guard matches.count == 1, let entry = matches.first, entry.task.isOpen, entry.task.status != nil,
          !seen.contains(entry.task.id),
          try isEarlier(entry.task, than: commit)
        else { continue }
        seen.insert(entry.task.id)
        found.append(Unapplied(entry: entry, commit: commit))
      }
    }
    return found
  }

  /// Whether the task's last change of status came before the commit.
  private func isEarlier(_ task: TransitTask, than commit: LogEntry) throws -> Bool {
    guard let changed = task.lastStatusChangeDate else { return false }
    if changed.seconds != commit.authorDate { return changed.seconds < commit.authorDate }
    // git dates are whole seconds. Within one, the change came first if the commit or a parent already has it.
    let versions = try repository.objects(named: ([commit.id] + commit.parents).map { "\($0):\(task.path)" })
      .compactMap(\.self)
    guard !versions.isEmpty else { return task.metadata["git.commit"] != commit.id.description }
    return versions.contains {
      TaskFile(Document($0.bytes), path: task.path, zone: .utc).values.lifecycle.lastChange == changed
    }
  }
}
