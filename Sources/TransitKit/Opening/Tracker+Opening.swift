import Git
import Platform

extension Tracker {
  /// Finds the tracker for the context's directory, and refuses one whose format is too new.
  package static func open(in context: Context) throws -> Tracker {
    let tracker = try locate(in: context)
    try tracker.store.requireFolder(in: tracker.repository)
    try tracker.store.requireKnownFormat()
    return tracker
  }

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
