import Git

extension Tracker {
  /// Finds the tracker for the context's directory, and refuses one whose format is too new.
  package static func open(in context: Context) throws -> Tracker {
    let tracker = try locate(in: context)
    try tracker.store.requireFolder(in: tracker.repository)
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
