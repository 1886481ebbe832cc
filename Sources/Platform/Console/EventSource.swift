import Synchronization

/// Waits, without using the processor, for keys, signals, changed files or a nudge from another thread.
package final class EventSource: Sendable {
  package enum Event: Equatable, Sendable {
    case input([UInt8])
    /// The terminal has gone.
    case hangUp
    case resized
    /// Something other than the keyboard asked the process to stop.
    case stopRequested
    case filesChanged
  }

  /// It ends a wait, and is rung with the number of a signal, or with 0 for a nudge.
  private let doorbell: Doorbell
  /// The doorbell's button, where a signal handler can reach it.
  private static let signalButton = Atomic<Int32>(-1)
  private static let handledSignals = [SIGWINCH, SIGCONT, SIGTSTP]

  package init() throws(SystemError) {
    doorbell = try Doorbell()
    Self.signalButton.store(doorbell.button, ordering: .relaxed)
    for number in Self.handledSignals {
      signal(number) { number in
        Doorbell.ring(EventSource.signalButton.load(ordering: .relaxed), with: UInt8(number))
      }
    }
  }

  deinit {
    for number in Self.handledSignals { signal(number, SIG_DFL) }
  }

  /// Makes `wait` return. Safe from any thread.
  package func nudge() { doorbell.ring() }

  /// Runs `body` while a child has the terminal, so that Ctrl-Z there stops this process too.
  package func lendingTerminal<Value>(_ body: () throws -> Value) rethrows -> Value {
    let handler = signal(SIGTSTP, SIG_DFL)
    defer { signal(SIGTSTP, handler) }
    return try body()
  }

  /// Waits until something happens or the time is up. A nudge ends the wait, but is no event.
  package func wait(atMost timeout: Duration, watching watcher: FolderWatcher) -> [Event] {
    var requests = [
      pollfd(STDIN_FILENO, awaiting: POLLIN),
      pollfd(doorbell.descriptor, awaiting: POLLIN),
      pollfd(watcher.descriptor, awaiting: POLLIN),
    ]
    let milliseconds = min(timeout, watcher.longestWait) / .milliseconds(1)
    Libc.waitForInput(&requests, milliseconds: Int32(milliseconds.rounded(.up)))
    let hasInput = requests[0].isReady
    let wasWoken = requests[1].isReady

    var events: [Event] = []
    if hasInput {
      let bytes = Descriptor.readAvailable(from: STDIN_FILENO)
      events.append(bytes.isEmpty ? .hangUp : .input(bytes))
    }
    if wasWoken { events += takeSignalEvents() }
    if watcher.takeChange() { events.append(.filesChanged) }
    return events
  }

  private func takeSignalEvents() -> [Event] {
    let signals = doorbell.silence().map(Int32.init)
    var events: [Event] = []
    // The window may have been resized while the process was stopped.
    if signals.contains(SIGWINCH) || signals.contains(SIGCONT) { events.append(.resized) }
    if signals.contains(SIGTSTP) { events.append(.stopRequested) }
    return events
  }
}
