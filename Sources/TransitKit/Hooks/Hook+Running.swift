import Git
import TransitStore

extension Hook {
  /// Does this hook's work. Does nothing in a repository that has neither `.transit/` nor a link.
  package func run(in context: Context) throws -> HookReport {
    guard try mayHaveWork(in: context), let tracker = try tracker(in: context) else { return HookReport() }
    try tracker.store.requireKnownFormat()
    switch self {
    case .preCommit: return HookReport(refusals: try tracker.commitCheck.newProblemsInStagedFiles())
    case .postCommit:
      try tracker.exchangeHooks.duringRebase()
      return try tracker.postCommitHook.run()
    case .prePush: return try tracker.exchangeHooks.beforePush()
    case .postMerge: return try tracker.exchangeHooks.afterMerge()
    }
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
    let repositories = try self == .preCommit ? locator.own(of: enclosing) : locator.linkedOrOwn(of: enclosing)
    return repositories.map { Tracker($0, context: context) }
  }
}
