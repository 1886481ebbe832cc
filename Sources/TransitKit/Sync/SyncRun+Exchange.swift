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
    let tip = try reaching(upstream.source, of: upstream) { try $0.fetch(upstream.source) }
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
  private mutating func reaching<Value>(
    _ branch: BranchOnRemote, of upstream: Upstream, _ body: (Connection) throws -> Value
  ) throws -> Value {
    do {
      return try body(tracker.transferConnection(to: branch.remote, mayPrompt: options.mayPrompt))
    } catch let failure as RemoteFailure {
      usesCounter = false
      try commitEverything()
      let published = try upstream.lastFetchedTip().map { ["^\($0)"] } ?? []
      let waiting = try position.commit.map {
        try repository.log([$0.description] + published, touching: [Layout.root])
      }
      throw TransitError(
        .gitFailed,
        "\(ClaimObstacle(failure, remote: branch.remote)) \(whatIsCommitted) here, "
          + "with \((waiting?.count ?? 0).counting("commit")) to tasks waiting to be pushed.",
        fix: "Sync again when the remote is back.")
    }
  }

  private func branchHas(_ commit: ObjectID) throws -> Bool {
    try position.commit.map { try repository.isAncestor(commit, of: $0) } ?? false
  }

  private func wouldMoveOtherFiles(withUpstreamAt tip: ObjectID?) throws -> Bool {
    guard let head = position.commit, let tip else { return true }
    return try !tracker.differOnlyInTasks(head, tip)
  }

  // MARK: Pulling

  private mutating func pull(_ tip: ObjectID, from upstream: Upstream, forkPoint: ObjectID?) throws {
    let before = position.commit
    let repository = repository
    let pull = try repository.withScratchFolder { folder in
      let draft = DraftMerge(tracker: tracker, folder: folder)
      let pull: Pull
      do {
        if upstream.strategy == .merge { try requireCommonHistory(with: tip) }
        pull = try Pull(tip, from: upstream, forkPoint: forkPoint, at: position, in: repository, merge: draft.tree)
        // A task that was written while git writes the files could be overwritten unseen.
        position = try tracker.store.locked(pull.apply)
      } catch {
        throw explain(error, pulling: upstream)
      }
      losers += try draft.keepLosers()
      return pull
    }
    let received = try tasksDiffering(before, pull.result)
    report.received += received.count
    if let before { try warnOfDeletions(among: received, by: "The pull", restoringFrom: before) }
    try pull.announce()
    // The pull may have brought a newer format.
    _ = try tracker.store.config()
  }

  /// Two clones of an empty remote each make a first commit. If this one has only tasks, nothing is at stake.
  private func requireCommonHistory(with tip: ObjectID) throws {
    guard let head = position.commit, try repository.mergeBase(of: head, and: tip) == nil,
      try tracker.commitsToOtherFiles(from: head, excluding: []) > 0
    else { return }
    throw GitError(operation: "Merging", message: "The two histories are unrelated.")
  }

  private func explain(_ error: any Error, pulling upstream: Upstream) -> any Error {
    func failure(_ cause: String, fix: String) -> TransitError {
      TransitError(.gitFailed, "\(whatIsCommitted), but \(upstream.name) was not pulled. \(cause)", fix: fix)
    }
    func some(_ paths: [String]) -> String { paths.prefix(5).listed() + (paths.count > 5 ? ", among others" : "") }
    switch error {
    case let conflict as DraftMerge.OtherConflict:
      return failure(
        conflict.paths.isEmpty ? "It conflicts with this branch." : "It conflicts in \(some(conflict.paths)).",
        fix: "Your work is as it was. Run `git pull`, settle that, then sync again.")
    case Pull.Obstacle.untracked(let paths):
      return failure(
        "It would overwrite \(some(paths)), which git ignores or does not track.",
        fix: "Move that out of the way, then sync again.")
    case Pull.Obstacle.uncommitted(let complaint):
      return failure(
        "It would overwrite uncommitted work. git says: \(complaint)",
        fix: "Commit or stash that work, then sync again.")
    case let error as GitError:
      return failure(error.description, fix: "Mend that or run `git pull` yourself, then sync again.")
    default:
      return error
    }
  }

  // MARK: Pushing

  /// Returns false if the push lost a race.
  private mutating func push(to upstream: Upstream, whichIsAt tip: ObjectID?) throws -> Bool {
    guard let head = position.commit, head != tip else { return true }
    guard let destination = upstream.pushDestination else {
      throw TransitError(
        .gitFailed, "\(whatIsCommitted), but this branch has another name than its upstream, \(upstream.name).",
        fix: "Push it where you want it with `git push`.")
    }
    var replaced = tip
    if destination != upstream.source {
      report.destination = destination.name
      replaced = try reaching(destination, of: upstream) { try $0.fetch(destination) }
      if let replaced, try !branchHas(replaced) {
        throw TransitError(
          .gitFailed, "\(whatIsCommitted), but \(destination.name) has commits that this branch lacks.",
          fix: "Pull them, then sync again.")
      }
      if head == replaced { return true }
    }
    if !mayPushOtherFiles, let reason = try whyOtherFilesWouldChange(pushing: head, over: replaced, upstreamTip: tip) {
      let held = TransitError(
        .gitFailed, "Nothing was pushed, because that would also \(reason).",
        fix: "Run `transit sync --all` or `git push` when that is ready.")
      guard try trackerFilesDiffering(replaced ?? tip, head).isEmpty else { throw held }
      tracker.warn(held.description)
      return true
    }

    // What was judged above holds only for a branch that is still where it was.
    let condition: Connection.PushCondition = mayPushOtherFiles ? .fastForward : .exactly(replaced)
    switch try reaching(destination, of: upstream, { try $0.push(head, to: destination, replacing: condition) }) {
    case .pushed:
      report.sent += try tasksDiffering(replaced ?? tip, head).count
      return true
    case .moved:
      return false
    case .failed(let reason):
      throw TransitError(
        .gitFailed, "\(whatIsCommitted), but the push to \(destination.remote) failed: \(reason)",
        fix: "Mend that and sync again, or run `git push` yourself.")
    case .refused(let reason):
      throw TransitError(
        .gitFailed, "\(whatIsCommitted), but the push to \(destination.remote) was refused: \(reason)",
        fix: "If the branch is protected, push the commits to another branch and open a pull request.")
    }
  }

  /// The end of a sentence that says what a push would do outside `.transit/`. Nil if it would do nothing there.
  private func whyOtherFilesWouldChange(pushing head: ObjectID, over replaced: ObjectID?, upstreamTip: ObjectID?) throws
    -> String?
  {
    let published = [replaced, upstreamTip].compactMap(\.self)
    let count = try tracker.commitsToOtherFiles(from: head, excluding: published)
    if count > 0 { return "publish \(count.counting("commit")) to other files" }
    // A branch that is new on the remote is measured against the upstream that it starts from.
    let before = try repository.filesOutside(Layout.root, in: published.first)
    return try repository.filesOutside(Layout.root, in: head) == before ? nil : "change other files on the remote"
  }

  private func tasksDiffering(_ old: ObjectID?, _ new: ObjectID) throws -> [String] {
    try trackerFilesDiffering(old, new).filter { Layout.kind(of: $0) == .task }
  }

  private func trackerFilesDiffering(_ old: ObjectID?, _ new: ObjectID) throws -> [String] {
    try repository.paths(differingBetween: old, and: new, under: Layout.root)
  }
}
