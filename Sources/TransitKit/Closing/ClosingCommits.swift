import Git
import TransitStore

/// The commits of a repository that say they close tasks, and were not reverted.
final class ClosingCommits {
  /// A commit's word that tasks are done.
  struct Closing {
    /// The commit that carries the message. For a squash, that is not the one that first had it.
    let commit: LogEntry
    let hash: String
    /// When it was written or, once it is to be applied, when it counts.
    var date: Timestamp
    let message: CommitMessage
  }

  /// A task that is still open, and the commit that closes it.
  typealias Unapplied = (entry: Snapshot.Entry, closing: Closing)

  /// Every message that closes or reverts has one of these in it.
  static let searchWords = ["close", "fix", "resolve", "revert"]

  private let repository: Repository
  private let head: ObjectID
  private let countsFromMerge: Bool
  private var knownGraph: CommitGraph?
  /// Oldest first.
  private var standing: [Closing] = []

  /// - Parameters:
  ///   - log: Commits in the history of `head`, newest first, as git lists them.
  ///   - countsFromMerge: Whether a commit speaks as of when the branch at `head` got it, and not as of when it was made.
  init(_ log: [LogEntry], upTo head: ObjectID, in repository: Repository, countsFromMerge: Bool = false) throws {
    self.countsFromMerge = countsFromMerge
    self.repository = repository
    self.head = head
    let all = log.filter { !$0.isCopy }.flatMap(Self.closings)
    let hashes = HashIndex(all.map(\.hash))
    var revertedHashes: Set<String> = []
    var revertedSubjects: Set<String> = []
    for closing in all {
      // A revert that is itself reverted no longer counts.
      guard !revertedHashes.contains(closing.hash), !revertedSubjects.contains(closing.message.subject) else {
        continue
      }
      standing.append(closing)
      let cited = closing.message.revertedHashes
      let known = cited.flatMap(hashes.startingWith)
      revertedHashes.formUnion(known)
      if closing.message.revertsMerge {
        for merge in try cited.compactMap({ try ObjectID($0) ?? repository.resolve($0) }) {
          revertedHashes.formUnion(try graph().commits(broughtBy: merge).map(\.description))
        }
      }
      // A rebase changes the hash that a revert cites, and then only the quoted subject is left to go by.
      if known.isEmpty, let subject = closing.message.revertedSubject { revertedSubjects.insert(subject) }
    }
    standing.reverse()
  }

  /// All that the commits say they close.
  var references: [CommitMessage.Reference] { standing.flatMap(\.message.closes) }

  /// The open tasks that nobody has reopened since a commit closed them, each with the first such commit.
  ///
  /// - Parameter store: Has the versions that lost a merge in this clone.
  func unapplied(to snapshot: Snapshot, in store: Store) throws -> [Unapplied] {
    let candidates = try closingsLaterThanTheirTasks(in: snapshot)
    guard let oldest = candidates.first?.closing.commit.id else { return [] }
    let reopenings = try Reopenings(
      of: candidates.map(\.entry), from: oldest, to: head, in: repository, losers: store.overwrittenVersions())
    var closed: Set<UniqueID> = []
    let unapplied = try candidates.filter { entry, closing in
      guard !closed.contains(entry.task.id), !reopenings.uncommitted.contains(entry.task.path) else { return false }
      let cameAfterClosing = { (reopening: ObjectID) in
        try reopening != closing.commit.id && self.graph().isAncestor(closing.commit.id, of: reopening)
      }
      if try reopenings.committed[entry.task.path, default: []].contains(where: cameAfterClosing) { return false }
      closed.insert(entry.task.id)
      return true
    }
    return countsFromMerge ? try unapplied.map { ($0, try datedByMerge($1)) } : unapplied
  }

  private func datedByMerge(_ closing: Closing) throws -> Closing {
    guard let seconds = try repository.arrival(of: closing.commit.id, on: head) else { return closing }
    var dated = closing
    dated.date = max(closing.date, Timestamp(seconds: seconds))
    return dated
  }

  private static func closings(in entry: LogEntry) -> [Closing] {
    let message = CommitMessage(entry.message)
    let date = Timestamp(seconds: entry.authorDate)
    let own = Closing(commit: entry, hash: entry.id.description, date: date, message: message)
    return [own]
      + message.quoted.map { Closing(commit: entry, hash: $0.hash, date: $0.date ?? date, message: $0.message) }
  }

  private func graph() throws -> CommitGraph {
    let graph = try knownGraph ?? CommitGraph(of: head, in: repository)
    knownGraph = graph
    return graph
  }

  /// Each pair of an open task and a commit that closes it after its last change of status, oldest commit first.
  private func closingsLaterThanTheirTasks(in snapshot: Snapshot) throws -> [Unapplied] {
    let byNumber = Dictionary(grouping: snapshot.entries, by: \.task.number)
    let byFormerNumber = Dictionary(grouping: snapshot.entries, by: \.task.formerNumber)
    let byShortID = Dictionary(grouping: snapshot.entries, by: \.task.id.short)
    var found: [Unapplied] = []
    for closing in standing {
      for reference in closing.message.closes {
        let matches =
          switch reference {
          case .number(let number):
            try holders(of: number, at: closing, now: byNumber[number] ?? [], formerly: byFormerNumber[number] ?? [])
          case .idPrefix(let prefix):
            byShortID[String(prefix.prefix(8)), default: []].filter { reference.names($0.task) }
          }
        guard matches.count == 1, let entry = matches.first, entry.task.status?.isTerminal == false else { continue }
        if try isStillToClose(entry.task, by: closing) { found.append((entry, closing)) }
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
    guard then.isEmpty else { return then }
    // A linked repository's commits hold no tasks, so there only the time of the renumbering can tell.
    let isSettled = formerly.allSatisfy { ($0.task.modificationDate ?? .distantPast) < closing.date }
    return isSettled ? now : []
  }

  private func isStillToClose(_ task: TransitTask, by closing: Closing) throws -> Bool {
    // A task that waits for a merge is closed by any commit that has come since, whatever the clocks say.
    if let base = task.closingBase, try !repository.commits(presentAmong: [base]).isEmpty {
      return try !repository.isAncestor(closing.commit.id, of: base)
    }
    // A task that records this very commit was closed by it, and has been reopened since.
    let recorded = task.metadata[MetadataKey.closingCommit]
    guard let changed = task.lastStatusChangeDate, recorded != closing.hash, !task.recordsClosing(by: closing.commit.id)
    else { return false }
    if try isEarlier(task, changedAt: changed, than: closing) { return true }
    guard countsFromMerge else { return false }
    guard let tipThen = try repository.tip(of: head, atSeconds: changed.seconds) else { return false }
    return try !repository.isAncestor(closing.commit.id, of: tipThen)
  }

  /// Whether the task's last change of status came before the commit.
  private func isEarlier(_ task: TransitTask, changedAt changed: Timestamp, than closing: Closing) throws -> Bool {
    if changed.seconds != closing.date.seconds { return changed < closing.date }
    guard closing.hash == closing.commit.id.description else { return false }
    // git dates are whole seconds. Within one, the change came first if the commit or a parent already has it.
    let versions = try versions(of: task, in: [closing.commit.id] + closing.commit.parents)
    return versions.isEmpty
      || versions.contains { $0.values.lifecycle.lastChange == changed && $0.status == task.status }
  }

  private func versions(of task: TransitTask, in commits: [ObjectID]) throws -> [TaskFile] {
    try repository.objects(named: commits.map { "\($0):\(task.path)" })
      .compactMap { $0.map { TaskFile(bytes: $0.bytes, path: task.path) } }
  }
}

/// Finds hashes by an abbreviation of 7 digits or more.
private struct HashIndex {
  private let byStart: [Substring: [String]]

  init(_ hashes: [String]) { byStart = Dictionary(grouping: Set(hashes)) { $0.prefix(7) } }

  func startingWith(_ abbreviation: String) -> [String] {
    byStart[abbreviation.prefix(7), default: []].filter { $0.hasPrefix(abbreviation) }
  }
}
