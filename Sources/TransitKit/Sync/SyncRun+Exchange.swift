import Git
import TransitStore
import UnicodeText

/// The steps of a sync that involve the remote.
extension SyncRun {
  /// Pulls, commits and pushes. Returns false if the push lost a race.
  mutating func exchange() throws -> Bool {
    let branch = position.branch ?? ""
    guard let upstream = Upstream(of: branch, in: repository) else {
      try commitEverything()
      let remote = repository.configuration.remotes.contains("origin") ? "origin" : "REMOTE"
      throw TransitError(
        .gitFailed, "\(whatIsCommitted), but the branch \(branch.quoted) has no upstream.",
        fix: "Publish it with `git push -u \(remote) \(branch)`.")
    }
    report.upstream = upstream.name
    let forkPoint = try upstream.forkPoint(of: position.commit)
    let refspecs = try claimKeeper.refspecsToNoticeClaims(on: upstream.source.remote)
    let tip = try reaching(upstream.source, of: upstream) { try $0.fetch(upstream.source, with: refspecs) }
    if options.isUnasked, try wouldMoveOtherFiles(withUpstreamAt: tip) {
      report.whySkipped = "Not synced by itself, because more than tasks would move."
      return true
    }
    if let tip, try !branchHas(tip) {
      try commitBeforePull()
      try pull(tip, from: upstream, forkPoint: forkPoint)
    }
    try commitEverything()
    return try push(to: upstream, whichIsAt: tip)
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
