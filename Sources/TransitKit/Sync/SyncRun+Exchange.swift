import Git
import Platform
import TransitStore
import UnicodeText

/// The steps of a sync that involve the remote.
extension SyncRun {
  mutating func exchange(on branch: String) throws {
    guard let upstream = Upstream(of: branch, in: repository, mayPrompt: options.mayPrompt) else {
      try commitEverything()
      throw TransitError(
        .gitFailed, "The tasks are committed, but the branch \(branch.quoted) has no upstream.",
        fix:
          "Publish it with `git push -u \(tracker.repository.configuration.remotes.first { $0 == "origin" } ?? "REMOTE") \(branch)`."
      )
    }
    report.upstream = upstream.name
    var backoff = Backoff(from: .milliseconds(50), to: .seconds(1))
    do {
      for _ in 0..<20 {
        // Fetching comes first, so that a lost counter is rebuilt from branches that are up to date.
        let tip = try upstream.fetch(until: tracker.transferDeadline())
        if let tip, try !isPartOfHead(tip) {
          try commitEverything(repairs: false)
          try pull(tip, from: upstream)
        }
        try commitEverything()
        if try push(to: upstream, whichIsAt: tip) { return }
        _ = backoff.wait(until: Deadline(after: .seconds(5)))
      }
    } catch let failure as RemoteRef.Failure {
      usesCounter = false
      try commitEverything()
      let obstacle = ClaimObstacle(failure, remote: upstream.remote)
      let waiting = try repository.log(["HEAD", "^\(branch)@{upstream}"], touching: [Layout.root]).count
      throw TransitError(
        .gitFailed,
        "\(obstacle) Everything is committed here, with \(waiting.counting("commit")) to tasks waiting to be pushed.",
        fix: "Sync again when the remote is back.")
    }
    throw TransitError(
      .gitFailed, "Other pushes to \(upstream.name) kept getting in first.", fix: "Everything is committed. Sync again."
    )
  }

  private func isPartOfHead(_ commit: ObjectID) throws -> Bool {
    try repository.resolve("HEAD").map { try repository.isAncestor(commit, of: $0) } ?? false
  }

  private mutating func pull(_ tip: ObjectID, from upstream: Upstream) throws {
    let before = try repository.resolve("HEAD")
    // A clone that was never set up gets the driver for this once.
    let settings =
      tracker.hasMergeDriver ? [] : MergeDriver.settings + [(Tracker.executableKey, CurrentProcess.executable.string)]
    // Two clones of an empty remote each make a first commit. If this one has only tasks, nothing is at stake.
    let joinsUnrelated =
      try before != nil && repository.mergeBase(of: tip) == nil && commits(["HEAD"]).allSatisfy(\.changesOnlyTracker)
    var result = try upstream.integrate(tip, joinsUnrelated: joinsUnrelated, settings: settings)
    while !result.succeeded {
      guard let operation = try repository.operationInProgress() else {
        throw TransitError(
          .gitFailed, "The tasks are committed, but git would not pull \(upstream.name): \(result.complaint)",
          fix:
            "If uncommitted work is in the way, commit or stash it. Otherwise run `git pull` yourself. Then sync again."
        )
      }
      do {
        try settleConflicts(after: result, pulling: upstream)
      } catch {
        _ = try? repository.attempt([operation.rawValue, "--abort"])
        throw error
      }
      result = try upstream.resume(operation, settings: settings)
    }
    // The pull may have brought a newer format.
    _ = try tracker.store.config()
    let received = try tasksDiffering(before, repository.resolve("HEAD"))
    report.received += received.count
    if let before { try warnOfDeletions(among: received, by: "The pull", restoringFrom: before.short) }
  }

  private func settleConflicts(after result: Subprocess.Result, pulling upstream: Upstream) throws {
    let unmerged = try repository.unmergedPaths()
    let others = unmerged.filter { !Layout.holds($0) }.sorted()
    if others.isEmpty, !unmerged.isEmpty, try !tracker.resolve().isEmpty, try repository.unmergedPaths().isEmpty {
      return
    }
    let reason = others.isEmpty ? "stopped: \(result.complaint)" : "conflicts in \(others.prefix(5).listed())."
    throw TransitError(
      .gitFailed, "The tasks are committed, but pulling \(upstream.name) \(reason)",
      fix: "The pull was backed out and your work is as it was. Run `git pull`, settle that, then sync again.")
  }

  /// Returns false if the push lost a race.
  private mutating func push(to upstream: Upstream, whichIsAt tip: ObjectID?) throws -> Bool {
    guard let head = try repository.resolve("HEAD"), head != tip else { return true }
    guard let destination = upstream.pushDestination else {
      throw TransitError(
        .gitFailed, "The tasks are committed, but this branch has another name than its upstream, \(upstream.name).",
        fix: "Push it where you want it with `git push`.")
    }
    // What was just fetched says what the upstream has. Its remote-tracking branch can outlive the branch itself.
    let isUpstream = destination.remote == upstream.remote && destination.ref == upstream.ref
    let tracking = "refs/remotes/\(destination.remote)/\(destination.ref.trimmingPrefix("refs/heads/"))"
    let published = [tip, isUpstream ? nil : try repository.resolve(tracking)].compactMap(\.self)
    let outgoing = try commits([head.description] + published.map { "^\($0)" })
    let foreign = outgoing.count { !$0.changesOnlyTracker }
    if foreign > 0, !options.pushesAll {
      let reason = "Nothing was pushed, because that would also publish \(foreign.counting("commit")) to other files."
      let fix = "Run `transit sync --all` or `git push` when \(foreign == 1 ? "it is" : "they are") ready."
      guard outgoing.contains(where: { $0.paths.contains(where: Layout.holds) }) else {
        tracker.warn("\(reason) \(fix)")
        return true
      }
      throw TransitError(.gitFailed, reason, fix: fix)
    }
    switch try upstream.push(head, to: destination, until: tracker.transferDeadline()) {
    case .pushed:
      if !outgoing.isEmpty { report.sent = try tasksDiffering(tip, head).count }
      return true
    case .behind where destination.remote == upstream.remote:
      return false
    case .behind:
      throw TransitError(
        .gitFailed, "\(destination.remote) has commits that this branch lacks.", fix: "Pull them, then sync again.")
    case .refused(let reason):
      throw TransitError(
        .gitFailed, "The tasks are committed, but the push to \(destination.remote) was refused: \(reason)",
        fix: "If the branch is protected, push the commits to another branch and open a pull request.")
    }
  }

  /// A merge is listed with the files that differ from all its parents, which are the ones that it changes itself.
  private func commits(_ range: [String]) throws -> [LogEntry] {
    try repository.log(["-c"] + range, listingPaths: true)
  }

  private func tasksDiffering(_ old: ObjectID?, _ new: ObjectID?) throws -> [String] {
    guard let new else { return [] }
    let folder = Layout.Kind.task.folder
    let paths =
      try old.map { try repository.paths(differingBetween: $0, and: new, under: folder) }
      ?? repository.files(under: folder, at: new).map(\.path)
    return paths.filter { Layout.kind(of: $0) == .task }
  }
}

extension LogEntry {
  var changesOnlyTracker: Bool { paths.allSatisfy(Layout.holds) }
}
