import Git
import Platform
import TransitStore
import UnicodeText

/// Under `close: merged`, closes the tasks whose closing commits have reached the default branch.
struct MergedClosings {
  let repositories: Repositories
  let pipeline: WritePipeline
  let context: Context

  /// The default branch of one repository of code.
  private struct Source {
    let repository: Repository
    let tips: [ObjectID]

    /// Holds the tips that were looked at last.
    var memory: FilePath { Store.localFolder(in: repository.commonDirectory) / "closings-seen" }
    var description: String { tips.map(\.description).joined(separator: " ") }
  }

  /// Whether the tracker closes in this way. One that is beside the code does so anyway, as part of each merge.
  func isInForce() throws -> Bool {
    guard repositories.isLinked || repositories.trackerBranch != nil else { return false }
    return try pipeline.store.config().close == .merged
  }

  /// Applies the commits that have arrived since the last call, and commits that if the tracker commits by itself.
  func applyNew() throws -> [TaskChange] {
    guard try isInForce() else { return [] }
    var changes: [TaskChange] = []
    for source in try sources() where try context.files.readText(source.memory) != source.description {
      let closings = try commits(of: source, onlyNew: true)
      if !closings.isEmpty {
        changes += try pipeline.perform(as: .automatic) { try apply(closings, of: source, in: &$0) }
      }
      try remember(source)
    }
    return changes
  }

  /// Makes the next call look although no commit has arrived, because tasks have. One may be waiting for a merge.
  func lookAgain() throws {
    guard try isInForce() else { return }
    for source in try sources() {
      guard let seen = try context.files.readText(source.memory) else { continue }
      try write(seen + " again", asMemoryOf: source)
    }
  }

  /// Applies closing commits for a sync, which commits later.
  ///
  /// - Parameter onlyNew: False goes through the whole history.
  func applyWithoutCommit(onlyNew: Bool) throws -> [TaskChange] {
    try sources().flatMap { source in
      let closings = try commits(of: source, onlyNew: onlyNew)
      var changes: [TaskChange] = []
      if !closings.isEmpty { changes = try pipeline.performWithoutCommit { try apply(closings, of: source, in: &$0) } }
      try remember(source)
      return changes
    }
  }

  /// The edit for a task that the commit at `position` closes. Nil if it is to be done at once.
  func review(ofCommitAt position: HeadPosition) throws -> (edit: TaskEdit, defaultBranch: String)? {
    let code = repositories.working
    guard try isInForce(), let branch = try defaultBranch(of: code), position.branch != branch.name else { return nil }
    var edit = TaskEdit(status: .readyForReview)
    edit.metadataToSet[MetadataKey.branch] = position.branch
    edit.metadataToSet[MetadataKey.closingBase] = try code.independentTips(among: branch.tips).last?.description
    return (edit, branch.name)
  }

  private func sources() throws -> [Source] {
    var code = [repositories.working]
    if repositories.trackerBranch != nil, !repositories.isOneClone { code.append(repositories.tracker) }
    return try code.compactMap { repository in
      guard let branch = try defaultBranch(of: repository) else { return nil }
      return Source(repository: repository.offline, tips: branch.tips)
    }
  }

  private func defaultBranch(of repository: Repository) throws -> DefaultBranch? {
    try DefaultBranch(in: repository, settings: Settings(repositories: Repositories(tracker: repository)))
  }

  private func commits(of source: Source, onlyNew: Bool) throws -> [ClosingCommits] {
    let start = onlyNew ? try startOfNews(in: source) : nil
    return try source.repository.independentTips(among: source.tips).compactMap { tip in
      let range = start.map { "\($0)..\(tip)" } ?? tip.description
      let log = try source.repository.log(mentioning: ClosingCommits.searchWords, in: range)
      return log.isEmpty ? nil : try ClosingCommits(log, upTo: tip, in: source.repository, countsFromMerge: true)
    }
  }

  /// The commit up to which nothing can close a task any more. Nil if there is none.
  ///
  /// A task may hear of its review only after its commit was seen, so the commits since each open review count too.
  private func startOfNews(in source: Source) throws -> ObjectID? {
    let seen = try context.files.readText(source.memory)?.split(separator: " ").compactMap { ObjectID($0) } ?? []
    guard let latest = try source.repository.independentTips(among: seen).last else { return nil }
    let snapshot = try pipeline.loader.load()
    let open = snapshot.tasks(including: snapshot.plainIndices { !$0.status.isTerminal }).filter(\.isOpen)
    let bases = try source.repository.commits(presentAmong: open.compactMap(\.closingBase))
    return try source.repository.commonAncestor(of: [latest] + bases)
  }

  private func apply(_ closings: [ClosingCommits], of source: Source, in transaction: inout Transaction) throws
    -> [TaskChange]
  {
    var seen: Set<UniqueID> = []
    let unapplied = try closings.flatMap { try $0.unapplied(to: transaction.snapshot, in: pipeline.store) }
      .filter { seen.insert($0.entry.task.id).inserted }
    transaction.summary = "Move \(unapplied.map(\.entry.task.label).listedInBrief()) to done"
    return try transaction.closeBelatedly(unapplied, warn: context.warn) {
      .closing(by: $0, in: source.repository, of: repositories)
    }
  }

  private func remember(_ source: Source) throws { try write(source.description, asMemoryOf: source) }

  private func write(_ text: String, asMemoryOf source: Source) throws {
    let files = context.files.with(source.repository.sharing)
    try files.createFolder(source.memory.parent)
    try files.replace(source.memory, with: Array(text.utf8))
  }
}
