import Git
import Platform
import TransitStore

extension Tracker {
  /// Finds the tracker for the context's directory, and refuses one whose format is too new.
  package static func open(in context: Context) throws -> Tracker {
    let tracker = try locate(in: context)
    try tracker.store.requireFolder(in: tracker.repository)
    try tracker.store.requireKnownFormat()
    tracker.keepCodeFolderInOrder()
    tracker.catchUp.run()
    return tracker
  }

  /// The tracker on a clone's own branch, whatever the clone links to.
  static func open(checkoutOf workTree: Repository, context: Context) throws -> Tracker {
    // The settings may have been changed since the work tree was opened.
    let current = try Repository.other(at: workTree.root, environment: context.environment) ?? workTree
    guard let repositories = try TrackerLocator(context: context).onOwnBranch(of: current, usedFrom: current) else {
      throw TransitError(.noTracker, "This clone has no tracker on a branch.", fix: "Run `transit init`.")
    }
    let tracker = Tracker(repositories, context: context)
    try tracker.store.requireKnownFormat()
    return tracker
  }

  /// The tracker whose conflicts the user means. Where it is on a branch, git may have stopped on files from before that.
  package static func locateConflicts(in context: Context) throws -> Tracker {
    let tracker = try locate(in: context)
    guard let folder = tracker.codeFolder, try folder.workTree.unmergedPaths().contains(where: Layout.holds) else {
      return tracker
    }
    try folder.removeLinks()
    return Tracker(Repositories(tracker: folder.workTree), context: context)
  }

  /// Tells of what has happened while nobody was looking, each thing once.
  package func passOnNews() throws {
    try notices.take().forEach(context.warn)
    if repositories.trackerBranch != nil { try backgroundPush.tellOfFailure() }
    try claimKeeper.passOnNews()
  }

  func keepCodeFolderInOrder() { codeFolder?.keepUp(with: store, warn: context.warn) }

  /// The tracker's files in another work tree of the clone, whatever that links to.
  static func open(workTree root: FilePath, context: Context) throws -> Tracker {
    guard let repository = try Repository.other(at: root, environment: context.environment) else {
      throw TransitError(.noTracker, "The work tree \(root) is gone.", fix: "Try again.")
    }
    let tracker = Tracker(Repositories(tracker: repository), context: context)
    try tracker.store.requireKnownFormat()
    return tracker
  }

  /// Finds where the tracker is or would be, without looking inside it. This is for commands that mend one.
  package static func locate(in context: Context) throws -> Tracker {
    Tracker(try TrackerLocator(context: context).locate(), context: context)
  }

  /// The enclosing repository as if it had no link, for commands that change only its own set-up.
  package static func enclosing(_ context: Context) throws -> Tracker {
    Tracker(Repositories(tracker: try TrackerLocator(context: context).requireEnclosing()), context: context)
  }

  /// As `locate`, but a link that leads nowhere is passed over, so that it can be mended.
  package static func locateOrEnclosing(_ context: Context) throws -> Tracker {
    do {
      return try locate(in: context)
    } catch let error as TransitError where error.code == .noTracker {
      return try enclosing(context)
    }
  }
}
