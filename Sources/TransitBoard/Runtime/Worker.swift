import Platform
import Synchronization
import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

/// Does the board's reading, writing and fetching off the main thread, and reports back in messages.
///
/// Writes and syncs share a queue, so that nothing is written into the middle of a pull.
final class Worker: Sendable {
  private let context: Context
  private let post: @Sendable ([Message]) -> Void
  private let reads = SerialQueue()
  private let writes = SerialQueue()
  private let network = SerialQueue()
  private let usualOrder: TaskQuery.Order?
  private let chosenOrder = Mutex<TaskQuery.Order?>(nil)
  private let isReloadQueued = Atomic(false)
  private let warningsGiven = Mutex(Set<String>())
  private let showsAllBranches = Atomic(true)

  init(context: Context, order: TaskQuery.Order?, post: @escaping @Sendable ([Message]) -> Void) {
    var context = context
    context.warn = { post([.notice(Notice(.warning, [Line($0)]))]) }
    // The user's hooks and signing programs must not draw on the board or take its keys.
    context.mayUseTerminal = false
    self.context = context
    usualOrder = order
    self.post = post
  }

  /// Reads the tasks again, unless a reading is already waiting to start.
  func reload() {
    let wasQueued = isReloadQueued.exchange(true, ordering: .relaxed)
    guard !wasQueued else { return }
    reads.add { [self] in
      isReloadQueued.store(false, ordering: .relaxed)
      load(postingFirst: [])
    }
  }

  func show(allBranches: Bool) {
    showsAllBranches.store(allBranches, ordering: .relaxed)
    reload()
  }

  func sort(by order: TaskQuery.Order?) {
    chosenOrder.withLock { $0 = order }
    reload()
  }

  func loadNotes(of task: TransitTask) {
    reads.add { [self] in
      let result = attempt { try Notes(on: task, in: $0) }
      switch result {
      case .success(let notes): post([.notes(of: task.id, notes)])
      case .failure(let error): post([.notice(Notice(error))])
      }
    }
  }

  func perform(_ write: BoardWrite) {
    writes.add { [self] in
      let result = attempt(write.perform)
      // The result goes through the queue of reads, so that no reading from before the write can arrive after it.
      reads.add { [self] in load(postingFirst: [.finished(result)]) }
      if !write.isSync, maySyncUnasked() { fetch() }
    }
  }

  /// Fetches from the remote and then reloads, unless a fetch is under way.
  func fetch() {
    guard network.isIdle else { return }
    network.add { [self] in
      switch attempt({ try $0.upkeep.refresh() }) {
      case .failure(let error): post([.fetched(obstacle: error.description)])
      case .success(let obstacle):
        post([.fetched(obstacle: obstacle)])
        if obstacle == nil, maySyncUnasked() { post([.syncIsDue]) }
      }
      reload()
    }
  }

  /// Reads the tasks, and posts them together with `messages`, so that no frame is drawn between the two.
  private func load(postingFirst messages: [Message]) {
    let now = context.now
    let catalog = attempt(warningOnlyOnce: true) { tracker in
      let reader = tracker.reader.onAllBranches(showsAllBranches.load(ordering: .relaxed))
      return Catalog(try reader.contents(), now: now, order: chosenOrder.withLock { $0 } ?? usualOrder)
    }
    post(messages + [.loaded(catalog, now: now)])
    // If the tracker cannot be opened, the failure above has said so.
    if case .success(let state) = attempt({ try $0.upkeep.syncState() }) { post([.syncState(state)]) }
  }

  /// Whether a background sync is allowed now. If that cannot be told, it is not.
  private func maySyncUnasked() -> Bool {
    guard case .success(let isAllowed) = attempt({ try $0.upkeep.maySyncUnasked() }) else { return false }
    return isAllowed
  }

  /// Opens the tracker afresh, since its settings can change while the board is open.
  ///
  /// - Parameter warningOnlyOnce: For a reading, which would say the same at every reload.
  private func attempt<Value>(warningOnlyOnce: Bool = false, _ body: (Tracker) throws -> Value)
    -> Result<Value, TransitError>
  {
    var context = context
    if warningOnlyOnce {
      context.warn = { [self, warn = context.warn] warning in
        if warningsGiven.withLock({ $0.insert(warning).inserted }) { warn(warning) }
      }
    }
    return Result { try body(Tracker.open(in: context)) }.mapError(TransitError.init(wrapping:))
  }
}

extension Notes {
  fileprivate init(on task: TransitTask, in tracker: Tracker) throws {
    let reader = tracker.reader
    comments = try task.elsewhere == nil ? reader.comments(on: task) : reader.commentsOnAllBranches(on: task)
    history = try tracker.historyHere(of: task)
  }
}
