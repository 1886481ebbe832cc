import UnicodeText

/// What `status` says: the state of the work on all branches, as it concerns whoever is asking.
package struct StatusReport: Sendable {
  /// Specs to approve, work to review and finished branches to merge, in that order.
  package var waiting: [TransitTask] = []
  /// What is claimed or in progress, the longest silent first.
  package var active: [TransitTask] = []
  package var mine: [TransitTask] = []
  package var overdue: [TransitTask] = []
  package var next: NextTasks
  /// For each active task, when its claim, its file, its comments or its branch last changed.
  package var lastSigns: [UniqueID: Timestamp] = [:]
  package var sync = SyncState()
  /// How many overwritten versions nobody has restored or combined.
  package var overwrittenCount = 0
  package var unsentClaimCount = 0
  /// The claims on tasks that no branch of this clone has.
  package var claimsOnUnknownTasks: [Claim] = []
  package var hasRemote = false
  /// Why the last push in the background failed.
  package var pushFailure: String?
}

package struct StatusReader {
  let reader: TaskReader
  let upkeep: Upkeep
  let keeper: ClaimKeeper
  let backgroundPush: BackgroundPush

  private static let nextCount = 3

  package func report() throws -> StatusReport {
    let overview = try reader.onAllBranches.overview()
    var best = TaskQuery()
    best.limit = Self.nextCount
    var report = StatusReport(next: try reader.next(in: overview, among: best, onlyApproved: false))

    let claims = try keeper.known().all
    let tasks = overview.tasks(including: overview.plainIndices { !$0.status.isTerminal })
      .sorted { ($0.number ?? .max, $0.path) < ($1.number ?? .max, $1.path) }
    let waiting = tasks.filter { $0.handoffStatus != nil }
    let specs = waiting.filter { $0.handoffStatus == .readyForImplementation }
    let reviews = waiting.filter { $0.handoffStatus == .readyForReview }
    report.waiting = specs + reviews + waiting.filter { $0.handoffStatus?.isHandoff == false }
    let active = tasks.filter { $0.isUnderWay && $0.handoffStatus == nil }
    report.lastSigns = try lastSigns(of: active, in: overview)
    report.active = active.sorted { report.lastSigns[$0.id] ?? .distantPast < report.lastSigns[$1.id] ?? .distantPast }
    report.mine = tasks.filter { $0.isOwn(of: reader.context.actor) }
    let overdue = tasks.filter { $0.isOverdue(on: reader.context.today) }
    report.overdue = overdue.sorted { $0.due?.ordinal ?? 0 < $1.due?.ordinal ?? 0 }

    report.sync = try upkeep.syncState()
    report.pushFailure = try backgroundPush.lastFailure()
    report.overwrittenCount = try keeper.refs.store.overwrittenVersions().count { !$0.isSettled }
    report.hasRemote = !keeper.refs.repository.configuration.remotes.isEmpty
    report.unsentClaimCount = report.hasRemote ? try keeper.refs.read().values.count { $0.unsent != nil } : 0
    let unknown = claims.filter { $0.value.stands && overview.task(withID: $0.key) == nil }
    report.claimsOnUnknownTasks = unknown.values.sorted { $0.since < $1.since }
    return report
  }

  private func lastSigns(of tasks: [TransitTask], in overview: Overview) throws -> [UniqueID: Timestamp] {
    guard !tasks.isEmpty else { return [:] }
    let comments = try reader.comments(in: overview)
    var signs: [UniqueID: Timestamp] = [:]
    for task in tasks {
      var times = [task.lastSign(with: comments[task.id] ?? [])]
      // The default branch moves on through everyone's work.
      let branch = task.claim?.branch ?? task.shownVersion?.branch
      let places = overview.elsewhere?.places.filter { $0.branch == branch && !$0.isDefaultBranch } ?? []
      times += places.map(\.lastCommit)
      signs[task.id] = times.compactMap(\.self).max()
    }
    return signs
  }
}

extension TransitTask {
  fileprivate var isUnderWay: Bool {
    guard isOpen else { return false }
    return claim != nil || (status == .inProgress && earlierWork == nil)
  }
}
