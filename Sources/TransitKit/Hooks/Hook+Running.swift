import Git
import TransitStore

extension Hook {
  /// Does this hook's work. Does nothing in a repository that has neither `.transit/` nor a link.
  package func run(in context: Context) throws -> HookReport {
    guard try mayHaveWork(in: context), let tracker = try tracker(in: context) else { return HookReport() }
    switch self {
    case .preCommit: return try Self.beforeCommit(in: tracker)
    case .postCommit:
      try Self.prepare(tracker)
      try tracker.exchangeHooks.duringRebase()
      return try tracker.postCommitHook.run()
    case .prePush:
      try Self.prepare(tracker)
      guard let branch = tracker.repositories.trackerBranch else { return try tracker.exchangeHooks.beforePush() }
      return try tracker.trackerBranchHooks.beforePush(sending: branch)
    case .postMerge:
      try Self.prepare(tracker)
      let closesByMerge = try tracker.catchUp.closings.isInForce()
      return try closesByMerge ? tracker.trackerBranchHooks.afterMerge() : tracker.exchangeHooks.afterMerge()
    }
  }

  /// Files beside a pointer have no projects there to be checked against.
  private static func beforeCommit(in tracker: Tracker) throws -> HookReport {
    let isPointer = try tracker.store.config().branch != nil
    return HookReport(refusals: isPointer ? [] : try tracker.commitCheck.newProblemsInStagedFiles())
  }

  private static func prepare(_ tracker: Tracker) throws {
    try tracker.store.requireKnownFormat()
    tracker.keepCodeFolderInOrder()
    tracker.catchUp.takeInFetchedTasks()
  }

  private func mayHaveWork(in context: Context) throws -> Bool {
    // A refusal protects the files, so it is the one thing that Transit's own commits do not skip.
    guard self == .preCommit else { return context.environment[Self.silencingVariable] == nil }
    return try Repository.mayHaveStaged(Layout.root, in: context.directory, environment: context.environment)
  }

  private func tracker(in context: Context) throws -> Tracker? {
    let locator = TrackerLocator(context: context)
    guard let enclosing = try locator.enclosing() else { return nil }
    // What is being committed is this repository's own files, even if it links to another's.
    // So is what someone commits by hand in the checkout of the tracker's branch.
    let isOwn = self == .preCommit || TrackerCheckout(of: enclosing, files: context.files).isHost
    let repositories = try isOwn ? locator.own(of: enclosing) : locator.linkedOrOwn(of: enclosing)
    return repositories.map { Tracker($0, context: context) }
  }
}
