import Git
import TransitStore
import UnicodeText

extension SyncRun {
  /// Returns false if the push lost a race.
  mutating func push(to upstream: Upstream, whichIsAt tip: ObjectID?) throws -> Bool {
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
    return try push(head, to: destination, replacing: replaced, for: upstream, whichIsAt: tip)
  }

  /// - Parameter replaced: Where the destination is, if it exists.
  mutating func push(
    _ head: ObjectID, to destination: BranchOnRemote, replacing replaced: ObjectID?, for upstream: Upstream,
    whichIsAt tip: ObjectID?
  ) throws -> Bool {
    if !mayPushOtherFiles, let reason = try whyOtherFilesWouldChange(pushing: head, over: replaced, upstreamTip: tip) {
      let held = TransitError(
        .gitFailed, "Nothing was pushed, because that would also \(reason).",
        fix: "Run `transit sync --all` or `git push` when that is ready.")
      guard try trackerFilesDiffering(replaced ?? tip, head).isEmpty else { throw held }
      context.warn(held.description)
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
      if !isOnOwnBranch, !report.isProposal {
        // The user may take these commits to a pull request by hand, or may have done so already.
        try proposals.add(head)
        if try levelIfMerged(with: tip, of: upstream) { return true }
      }
      throw TransitError(
        .gitFailed, "\(whatIsCommitted), but the push to \(destination.remote) was refused: \(reason)",
        fix: adviceAfterRefusal(by: destination))
    }
  }

  private func adviceAfterRefusal(by destination: BranchOnRemote) -> String {
    if isOnOwnBranch { return "Let everyone who writes tasks push to \(destination.name), then sync again." }
    if report.isProposal { return "Name a branch that you may push to." }
    return "If the branch is protected, there are two ways on. `transit sync --to BRANCH` pushes the tasks to a branch "
      + "for a pull request. `transit init --branch` moves them to a branch of their own, where they need none."
  }

  /// The end of a sentence that says what a push would do outside `.transit/`. Nil if it would do nothing there.
  private func whyOtherFilesWouldChange(pushing head: ObjectID, over replaced: ObjectID?, upstreamTip: ObjectID?) throws
    -> String?
  {
    let published = [replaced, upstreamTip].compactMap(\.self)
    let count = try repository.commitsToOtherFiles(from: head, excluding: published)
    if count > 0 { return "publish \(count.counting("commit")) to other files" }
    // A branch that is new on the remote is measured against the upstream that it starts from.
    let before = try repository.filesOutside(Layout.root, in: published.first)
    return try repository.filesOutside(Layout.root, in: head) == before ? nil : "change other files on the remote"
  }
}
