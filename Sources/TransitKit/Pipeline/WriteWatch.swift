import UnicodeText

/// What a write to a task owes to others: it heeds their claims and their later versions, and keeps its own claims alive.
struct WriteWatch {
  let keeper: ClaimKeeper
  let overviews: OverviewLoader
  /// Whether the branches are read while the write is made.
  var looksAhead = false

  /// The holder is about to change a status, and the claim may have been taken over since this clone last asked.
  struct ClaimsMayBeStale: Error {}

  private var context: Context { keeper.identity.context }

  /// Throws if the transaction may not be made, and otherwise adds the warnings that it calls for.
  func check(_ transaction: inout Transaction, claimsAreFresh: Bool) throws {
    for change in transaction.taskChanges {
      guard let claim = change.before.claim, change.isChange else { continue }
      let changesStatus = change.before.status != change.after.status
      if claim.isMine {
        if changesStatus, !claimsAreFresh { throw ClaimsMayBeStale() }
        continue
      }
      guard claim.stands else { continue }
      if changesStatus { try refuseFormerHolder(of: change.before, claim: claim) }
      // Answering a handoff is what the claim waits for.
      let answersHandoff = claim.state == .handedOver && change.before.status == claim.lease.standing.status
      if !answersHandoff { transaction.warnings.append("\(change.before.label) \(claim.predicate(in: context.zone)).") }
    }
  }

  private func refuseFormerHolder(of task: TransitTask, claim: Claim) throws {
    guard !context.overridesClaims, let holder = try keeper.identity.current() else { return }
    guard try keeper.lostClaims.has(task.id, lostBy: holder) else { return }
    throw TransitError(
      claim: claim, "\(task.label) was taken over, and \(claim.predicate(in: context.zone)).",
      fix: "Nothing was changed. Leave a comment on how far you got, or add `--force` to change its status anyway.")
  }

  /// The versions elsewhere that a write to these tasks would win over, as warnings.
  ///
  /// - Parameter branches: The survey, if it has been made already.
  func warningsOfLaterVersions(for transaction: Transaction, on branches: Result<[BranchSurvey.Branch], any Error>?)
    -> [String]
  {
    let tasks = transaction.taskChanges.filter(\.isChange).map(\.before)
    guard !tasks.isEmpty else { return [] }
    let finder = overviews.finder
    guard
      let elsewhere = finder.unlessFailing({
        try finder.find(on: branches?.get() ?? finder.survey.branches(), concerning: tasks)
      }),
      !elsewhere.files.isEmpty
    else { return [] }
    let overview = Overview(transaction.snapshot, elsewhere: elsewhere, zone: context.zone)
    let extent = overview.projects.config.merge == .fields ? " where both change the same field" : ""
    return tasks.compactMap { task -> String? in
      guard let place = overview.versions[task.id]?.first?.place else { return nil }
      let isInReview = overview.task(withID: task.id)?.status == .readyForReview
      var warning =
        "\(task.label) has a later version \(place.phrase), and this write will win over it in a merge\(extent). "
      if isInReview { warning += "It waits for review there, so its work may not be merged. " }
      let command = "transit take \(task.label) --from \(place.name.shellWord)"
      return warning + "To build on that version instead, run `\(command)` and repeat the change."
    }
  }

  /// Renews or hands over the writer's own claims. The write stands whether or not that works.
  func follow(_ transaction: Transaction) {
    var work: [ClaimKeeper.Work] = []
    // A task that is moved with a comment is listed twice, and the move comes first.
    var seen: Set<UniqueID> = []
    for change in transaction.taskChanges {
      guard let claim = change.before.storedClaim.value, claim.isMine else { continue }
      let hasMoved = change.before.status != change.after.status || claim.lease.isBehind(change.after)
      guard seen.insert(change.after.id).inserted else { continue }
      work.append(ClaimKeeper.Work(id: change.after.id, moved: hasMoved ? change.after : nil))
    }
    guard !work.isEmpty else { return }
    do {
      try keeper.follow(work)
    } catch {
      context.warn("The change is saved, but its claim does not say so yet. \(TransitError(wrapping: error))")
    }
  }
}
