import Git
import TransitStore
import UnicodeText

/// The steps of a sync that involve the remote.
extension SyncRun {
  /// Pulls, commits and pushes. Returns false if the push lost a race.
  mutating func exchange() throws -> Bool {
    let branch = position.branch ?? ""
    guard let upstream = settings.upstream(at: position) else {
      try commitEverything()
      if isOnOwnBranch {
        throw TransitError(
          .gitFailed, "\(whatIsCommitted), but Transit cannot tell which remote they go to.",
          fix: "Name it with `transit config remote NAME`.")
      }
      let remote = repository.configuration.remotes.contains("origin") ? "origin" : "REMOTE"
      throw TransitError(
        .gitFailed, "\(whatIsCommitted), but the branch \(branch.quoted) has no upstream.",
        fix: "Publish it with `git push -u \(remote) \(branch)`.")
    }
    report.upstream = upstream.name
    let forkPoint = try upstream.forkPoint(of: position.commit)
    let refspecs = try claimKeeper.refspecsToNoticeClaims(on: upstream.source.remote)
    let tip = try reaching(upstream.source, of: upstream) { try $0.fetch(upstream.source, with: refspecs) }
    if !options.isUnasked { try fetchDefaultBranch(for: upstream) }
    if options.isUnasked, !isOnOwnBranch, try wouldMoveOtherFiles(withUpstreamAt: tip) {
      report.whySkipped = "Not synced by itself, because more than tasks would move."
      return true
    }
    if let tip { try bringIn(source(at: tip, of: upstream, forkPoint: forkPoint)) }
    try levelIfMerged(with: tip, of: upstream)
    try commitEverything()
    guard let name = options.destination else { return try push(to: upstream, whichIsAt: tip) }
    return try propose(on: name, for: upstream, whichIsAt: tip)
  }

  /// Commits what is pending and pulls a commit, unless the branch has it.
  mutating func bringIn(_ source: Pull.Source) throws {
    guard try !branchHas(source.tip) else { return }
    try commitBeforePull()
    try pull(source)
  }

  /// Commits that the upstream has got through a squash are left behind, since merging them would repeat their changes.
  private func source(at tip: ObjectID, of upstream: Upstream, forkPoint: ObjectID?) throws -> Pull.Source {
    if let head = position.commit, let squashed = try proposals.squashed(in: head, into: tip) {
      return Pull.Source(tip, named: upstream.name, by: .rebase, forkPoint: squashed)
    }
    return Pull.Source(tip, named: upstream.name, by: upstream.strategy, forkPoint: forkPoint)
  }

  /// A tracker on its own branch learns from the default branch which tasks are merged.
  private mutating func fetchDefaultBranch(for upstream: Upstream) throws {
    guard isOnOwnBranch, let branch = try DefaultBranch(in: repository, settings: settings)?.onRemote else { return }
    try reaching(branch, of: upstream) { try $0.updateTrackingBranch(of: branch) }
  }

  /// Runs a fetch or a push. If the remote gives no answer, commits everything and throws what is left waiting.
  mutating func reaching<Value>(
    _ branch: BranchOnRemote, of upstream: Upstream, _ body: (Connection) throws -> Value
  ) throws -> Value {
    do {
      return try body(settings.transferConnection(to: branch.remote, mayPrompt: options.mayPrompt))
    } catch let failure as RemoteFailure {
      usesCounter = false
      try commitEverything()
      let waiting = try countUnpushedCommits(to: upstream).counting("commit")
      throw TransitError(
        .gitFailed,
        "\(CounterObstacle(failure, remote: branch.remote)) \(whatIsCommitted) here, "
          + "with \(waiting) to tasks waiting to be pushed.",
        fix: "Sync again when the remote is back.")
    }
  }

  private func countUnpushedCommits(to upstream: Upstream) throws -> Int {
    guard let head = position.commit else { return 0 }
    var selection = [head.description]
    if let published = try upstream.lastFetchedTip() { selection.append("^\(published)") }
    return try repository.log(selection, touching: [Layout.root]).count
  }

  func branchHas(_ commit: ObjectID) throws -> Bool {
    guard let head = position.commit else { return false }
    return try repository.isAncestor(commit, of: head)
  }

  private func wouldMoveOtherFiles(withUpstreamAt tip: ObjectID?) throws -> Bool {
    guard let head = position.commit, let tip else { return true }
    return try !repository.differOnlyInTasks(head, tip)
  }

  func tasksDiffering(_ old: ObjectID?, _ new: ObjectID) throws -> [String] {
    try trackerFilesDiffering(old, new).filter { Layout.kind(of: $0) == .task }
  }

  func trackerFilesDiffering(_ old: ObjectID?, _ new: ObjectID) throws -> [String] {
    try repository.paths(differingBetween: old, and: new, under: Layout.root)
  }
}
