import Platform
import Synchronization
import TransitKit
import TransitOperations
import TransitPresentation

/// Follows a tracker for as long as the server runs. It counts the changes, and keeps the tasks that it last read.
final class LiveTracker: Sendable {
  typealias Listener = @Sendable (_ revision: Int) -> Void

  private struct State {
    var revision = 1
    var listeners: [(until: Deadline, tell: Listener)] = []
    var fetchObstacle: String?
    var catalog: (revision: Int, value: Catalog)?
  }

  let context: Context
  private let state = Mutex(State())
  /// Held while the tasks are read, so that requests which come at once share one reading.
  private let reading = Mutex(())

  /// A checkout changes many files, one after another, and one reading should see them all.
  private static let settlingTime = Duration.milliseconds(40)
  private static let longestWait = Duration.seconds(10)
  private static let fetchInterval = Duration.seconds(60)

  init(context: Context) { self.context = context }

  /// Why the last fetch did not reach the remote.
  var fetchObstacle: String? { state.withLock { $0.fetchObstacle } }

  /// The tasks as they were last read, which is what the page shows.
  var lastCatalog: Catalog? { state.withLock { $0.catalog?.value } }

  func catalog(in context: Context) throws -> Catalog {
    try reading.withLock { _ in
      let (revision, known) = state.withLock { ($0.revision, $0.catalog) }
      if let known, known.revision == revision { return known.value }
      let catalog = Catalog(try Tracker.open(in: context).reader.onAllBranches.contents(), now: context.now)
      state.withLock { $0.catalog = (revision, catalog) }
      return catalog
    }
  }

  // MARK: Changes

  /// Tells the revision once it is another than `known`, or else after a while.
  func listen(after known: Int?, _ listener: @escaping Listener) {
    let current = state.withLock { state -> Int? in
      guard state.revision == known else { return state.revision }
      state.listeners.append((Deadline(after: Self.longestWait), listener))
      return nil
    }
    if let current { listener(current) }
  }

  func noteChange() {
    state.withLock { $0.revision += 1 }
    tellListeners { _ in true }
  }

  private func tellListeners(where isDue: (Deadline) -> Bool) {
    let (revision, due) = state.withLock { state in
      let firstDue = state.listeners.partition { isDue($0.until) }
      defer { state.listeners.removeSubrange(firstDue...) }
      return (state.revision, Array(state.listeners[firstDue...]))
    }
    for listener in due { listener.tell(revision) }
  }

  /// Watches the files from another thread. It returns once they are being watched.
  ///
  /// - Parameter everyMinute: Is also called at the start.
  func watch(_ upkeep: Upkeep, everyMinute: @escaping @Sendable () -> Void) throws {
    nonisolated(unsafe) let first = FolderWatcher(try upkeep.watchedFolders())
    let hasThread = BackgroundThread.start { [self] in
      var watcher = first
      var nextMinute = Deadline(after: .zero)
      while true {
        if nextMinute.hasPassed {
          nextMinute = Deadline(after: Self.fetchInterval)
          everyMinute()
        }
        if watcher.waitForChange(atMost: .seconds(1), settling: Self.settlingTime) {
          // If the work trees cannot be listed, the reading that follows says why.
          if let folders = try? upkeep.watchedFolders(), folders != watcher.folders { watcher = FolderWatcher(folders) }
          noteChange()
        }
        tellListeners(where: \.hasPassed)
      }
    }
    guard hasThread else { throw SystemError("watch", "the tasks", code: EAGAIN) }
  }

  // MARK: The remote

  /// Fetches, and syncs if the tracker does that by itself.
  func refresh() {
    var obstacle: String?
    do {
      let tracker = try Tracker.open(in: context)
      obstacle = try tracker.upkeep.refresh()
      if obstacle == nil, try tracker.upkeep.maySyncUnasked() { _ = try BoardWrite.backgroundSync.perform(on: tracker) }
    } catch {
      obstacle = TransitError(wrapping: error).description
    }
    note(fetchObstacle: obstacle)
  }

  func note(fetchObstacle: String?) { state.withLock { $0.fetchObstacle = fetchObstacle } }
}
