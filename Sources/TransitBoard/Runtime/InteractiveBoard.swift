import Platform
import Synchronization
import Terminal
import TransitKit
import TransitPresentation
import UnicodeText

/// The full-screen board: a loop that feeds events to the state, carries out its effects and draws it.
package struct InteractiveBoard {
  /// Opens a task in the user's editor while the board has given up the terminal.
  package typealias Editor = (_ reference: String) throws -> TaskChange

  private enum Timer: Hashable {
    /// Ends the wait for the rest of an escape sequence.
    case input
    case reload, fetch, notice
  }

  /// What was last drawn. The next frame sends only what differs from it.
  private struct Screen {
    let canvas: Canvas
    let palette: Palette
  }

  /// The worker's messages, until the loop takes them.
  private final class Inbox: Sendable {
    let messages = Mutex([Message]())
  }

  private static let fetchInterval = Duration.seconds(60)
  private static let noticeLifetime = Duration.seconds(4)
  /// A checkout changes many files, one after another, and one reload should see them all.
  private static let reloadDelay = Duration.milliseconds(60)

  private var state: BoardState
  private let editor: Editor
  private let worker: Worker
  private let events: EventSource
  private let upkeep: Upkeep
  private var watcher: FolderWatcher
  private let inbox = Inbox()
  private var decoder = InputDecoder()
  private var timers: [Timer: Deadline] = [:]
  /// The notice that the notice timer is running for.
  private var noticeSerial = 0
  /// It is nil when the whole screen has to be drawn.
  private var onScreen: Screen?
  private var isOver = false

  /// - Parameters:
  ///   - query: The filter that the board starts with.
  ///   - order: What to sort each column by. Nil is the board's own order.
  package init(tracker: Tracker, query: TaskQuery, order: TaskQuery.Order?, palette: Palette, editor: @escaping Editor)
    throws
  {
    let context = tracker.context
    let size = Self.size
    state = BoardState(
      width: size.columns, height: size.rows, palette: palette, now: context.now, zone: context.zone,
      version: Release.version, isCompact: try tracker.settings.isOn(.compact))
    state.filter = try BoardFilter(query, reader: tracker.reader)
    state.usualProject = try tracker.usualProject()?.id
    self.editor = editor
    events = try EventSource()
    upkeep = tracker.upkeep
    watcher = FolderWatcher(try upkeep.watchedFolders())
    worker = Worker(context: context, order: order) { [inbox, events] messages in
      inbox.messages.withLock { $0 += messages }
      events.nudge()
    }
  }

  /// Runs until the user quits. The terminal is restored however that ends.
  package mutating func run() throws {
    defer { FullScreen.leave() }
    try enter()
    worker.reload()
    timers[.fetch] = Deadline(after: .zero)
    while !isOver {
      try draw()
      let timeout = timers.values.map(\.remaining).min() ?? Self.fetchInterval
      for event in events.wait(atMost: timeout, watching: watcher) { try handle(event) }
      for (timer, deadline) in timers where deadline.hasPassed { try fire(timer) }
      let messages = inbox.messages.withLock { exchange(&$0, with: []) }
      try send(messages)
    }
    let unsaved = state.pending.count { !$0.write.isSync }
    guard unsaved > 0 else { return }
    throw TransitError(
      .ioFailed, "The board was closed with \(unsaved.counting("change")) still being saved.",
      fix: "Open it again to check.")
  }

  private static var size: (columns: Int, rows: Int) { StandardStream.output.windowSize ?? (80, 24) }

  private mutating func enter() throws {
    try FullScreen.enter(greeting: Canvas.greeting, farewell: Canvas.farewell)
    try handle(.resized)
  }

  private mutating func draw() throws {
    let canvas = state.frame.canvas
    if onScreen?.palette != state.palette { onScreen = nil }
    try StandardStream.output.write(canvas.update(from: onScreen?.canvas, palette: state.palette))
    onScreen = Screen(canvas: canvas, palette: state.palette)
  }

  private mutating func handle(_ event: EventSource.Event) throws {
    switch event {
    case .input(let bytes):
      let inputs = decoder.decode(bytes)
      timers[.input] = decoder.patience.map(Deadline.init)
      if inputs.contains(.key(.control("l"))) { onScreen = nil }
      try send(inputs.map(Message.input))
    case .hangUp: isOver = true
    case .resized:
      onScreen = nil
      let size = Self.size
      try send([.resized(width: size.columns, height: size.rows)])
    case .stopRequested: try perform(.suspend)
    case .filesChanged: if timers[.reload] == nil { timers[.reload] = Deadline(after: Self.reloadDelay) }
    }
  }

  private mutating func fire(_ timer: Timer) throws {
    timers[timer] = nil
    switch timer {
    case .input: try send(decoder.flush().map(Message.input))
    case .reload:
      watchNewWorkTrees()
      worker.reload()
    case .fetch: try perform(.fetch)
    case .notice: try send([.noticeExpired(serial: noticeSerial)])
    }
  }

  /// If the work trees cannot be listed, the reading that follows says why.
  private mutating func watchNewWorkTrees() {
    guard let folders = try? upkeep.watchedFolders(), folders != watcher.folders else { return }
    watcher = FolderWatcher(folders)
  }

  private mutating func send(_ messages: [Message]) throws {
    for message in messages where !isOver {
      for effect in state.update(message) { try perform(effect) }
    }
  }

  private mutating func perform(_ effect: Effect) throws {
    switch effect {
    case .write(let write): worker.perform(write)
    case .loadNotes(let task): worker.loadNotes(of: task)
    case .fetch:
      timers[.fetch] = Deadline(after: Self.fetchInterval)
      worker.fetch()
    case .show(let allBranches): worker.show(allBranches: allBranches)
    case .sort(let order): worker.sort(by: order)
    case .expireNotice(let serial):
      noticeSerial = serial
      timers[.notice] = Deadline(after: Self.noticeLifetime)
    case .quit: isOver = true
    case .suspend:
      FullScreen.leave()
      FullScreen.suspend()
      try enter()
    case .openEditor(let id): try openEditor(on: id)
    }
  }

  private mutating func openEditor(on id: UniqueID) throws {
    FullScreen.leave()
    let result = Result { try events.lendingTerminal { try editor(id.description) } }
    try enter()
    switch result {
    case .success(let change): try send([.notice(Notice(.confirmation, [change.line]))])
    case .failure(let error): try send([.notice(Notice(TransitError(wrapping: error)))])
    }
  }
}
