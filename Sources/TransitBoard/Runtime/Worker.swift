import Platform
import Synchronization
import Terminal
import TransitKit
import TransitPresentation

/// Does the board's reading, writing and fetching off the main thread, and reports back in messages.
///
/// Writes and syncs share a queue, so that nothing is written into the middle of a pull.
final class Worker: Sendable {
  private let context: Context
  private let post: @Sendable ([Message]) -> Void
  private let (reads, writes, network) = (SerialQueue(), SerialQueue(), SerialQueue())
  private let isReloadQueued = Atomic(false)

  init(context: Context, post: @escaping @Sendable ([Message]) -> Void) {
    var context = context
    context.warn = { post([.notice(Notice(.warning, [Line($0)]))]) }
    // The user's hooks and signing programs must not draw on the board or take its keys.
    context.mayUseTerminal = false
    (self.context, self.post) = (context, post)
  }

  func reload() {
    guard !isReloadQueued.exchange(true, ordering: .relaxed) else { return }
    reads.add { [self] in
      isReloadQueued.store(false, ordering: .relaxed)
      load(after: [])
    }
  }

  func loadNotes(of task: TransitTask) {
    reads.add { [self] in
      switch attempt({ Notes(comments: try $0.comments(on: task), history: try $0.history(of: task)) }) {
      case .success(let notes): post([.notes(of: task.id, notes)])
      case .failure(let error): post([.notice(Notice(error))])
      }
    }
  }

  func perform(_ write: Write) {
    writes.add { [self] in
      let result = attempt { try Self.perform(write, on: $0) }
      // By way of the reads, so that no older reading can arrive after this one.
      reads.add { [self] in load(after: [.finished(result)]) }
      if !write.isSync, case .success(true) = attempt({ try $0.maySyncUnasked() }) { fetch() }
    }
  }

  func fetch() {
    guard network.isIdle else { return }
    network.add { [self] in
      switch attempt({ try $0.refresh() }) {
      case .failure(let error): post([.fetched(obstacle: error.description)])
      case .success(let obstacle):
        post([.fetched(obstacle: obstacle)])
        if obstacle == nil, case .success(true) = attempt({ try $0.maySyncUnasked() }) { post([.syncIsDue]) }
      }
      reload()
    }
  }

  private func load(after ending: [Message]) {
    let now = context.now
    post(ending + [.loaded(attempt { Catalog(try $0.contents(), now: now) }, now: now)])
    // If the tracker cannot be opened, the failure above has said so.
    if case .success(let state) = attempt({ try $0.syncState() }) { post([.syncState(state)]) }
  }

  /// Opens the tracker afresh, since its settings can change while the board is open.
  private func attempt<Value>(_ body: (Tracker) throws -> Value) -> Result<Value, TransitError> {
    Result { try body(Tracker.open(in: context)) }.mapError(TransitError.init(wrapping:))
  }

  private static func perform(_ write: Write, on tracker: Tracker) throws -> Outcome {
    switch write {
    case .add(let draft):
      let added = try tracker.add(draft)
      return Outcome(lines: [added.line], warning: added.warning, subject: added.task.id)
    case .edit(let id, let edit):
      return Outcome(lines: [try tracker.edit(id.description, edit).line])
    case .move(let id, let status):
      return Outcome(lines: try tracker.move([id.description], to: status).map(\.line))
    case .comment(let id, let text):
      try tracker.comment(on: id.description, text: text)
      return Outcome(lines: ["Comment added"])
    case .checklist(let id, let edit):
      try tracker.editChecklist(of: id.description, edit)
      return Outcome(lines: [])
    case .addProject(let values):
      return Outcome(lines: [try tracker.addProject(values).confirmation("added")])
    case .editProject(let id, let edit):
      return Outcome(lines: [try tracker.editProject(id.description, edit).confirmation("changed")])
    case .setSync(let isOn):
      var tracker = tracker
      try tracker.set(.sync, to: String(isOn))
      return isOn ? try perform(.sync, on: tracker) : Outcome(lines: ["Sync is off"])
    case .undo:
      let undone = try tracker.undo()
      return Outcome(lines: undone.lines, subject: undone.files.first?.task?.after.id)
    case .sync, .backgroundSync:
      var options = SyncOptions()
      options.isUnasked = write == .backgroundSync
      let report = try tracker.sync(options)
      if let failure = report.failure { throw failure }
      return Outcome(
        lines: report.lines, warning: report.overwritten.isEmpty ? nil : "Nothing is lost: see `transit conflicts`.")
    }
  }
}
