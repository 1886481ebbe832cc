import Git

/// The work of pre-push and post-merge where the tasks do not travel with the commits that git pushes or merges.
struct TrackerBranchHooks {
  let upkeep: Upkeep
  let synchronizer: Synchronizer
  let catchUp: CatchUp
  let backgroundPush: BackgroundPush
  let context: Context

  /// Sends the tracker's own branch, if that has anything to send. The user's push goes ahead whatever happens.
  func beforePush(sending branch: String) throws -> HookReport {
    var report = HookReport(closed: catchUp.run())
    try upkeep.claimKeeper.resend()
    let state = try upkeep.syncState()
    guard state.isOn, state.upstream != nil, try state.uncommitted > 0 || upkeep.isAhead() else { return report }
    let push = RunningPush(environment: context.environment)
    guard !push.isDryRun, !push.includes(branch) else { return report }

    var options = SyncOptions()
    options.isUnasked = true
    let sync = try synchronizer.sync(options)
    for conflict in sync.overwritten { context.warn(conflict.notice) }
    if let failure = sync.failure { context.warn(failure.description) }
    report.closed += sync.closed
    report.numbered = sync.numbered
    report.sent = sync.sent
    return report
  }

  /// Closes the tasks whose commits have reached the default branch.
  func afterMerge() throws -> HookReport {
    var report = HookReport(closed: catchUp.run())
    report.isUncommitted = try !report.closed.isEmpty && !upkeep.settings.isOn(.autoCommit)
    // A partial clone cannot take in what was fetched without the network.
    if try upkeep.isAhead() || upkeep.syncState().waiting > 0 { backgroundPush.start() }
    return report
  }
}
