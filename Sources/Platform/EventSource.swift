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

  private let ends: (reader: Int32, writer: Int32)
  /// Where the signal handler writes.
  private static let signalPipe = Atomic<Int32>(-1)

  package init() throws(SystemError) {
    var ends: [Int32] = [0, 0]
    guard pipe(&ends) == 0 else { throw SystemError("create", "a pipe") }
    for end in ends {
      _ = fcntl(end, F_SETFD, FD_CLOEXEC)
      _ = fcntl(end, F_SETFL, O_NONBLOCK)
    }
    self.ends = (ends[0], ends[1])
    Self.signalPipe.store(ends[1], ordering: .relaxed)
    for number in [SIGWINCH, SIGCONT, SIGTSTP] {
      signal(number) { number in
        var byte = UInt8(number)
        _ = write(EventSource.signalPipe.load(ordering: .relaxed), &byte, 1)
      }
    }
  }

  deinit {
    for number in [SIGWINCH, SIGCONT, SIGTSTP] { signal(number, SIG_DFL) }
    close(ends.reader)
    close(ends.writer)
  }

  /// Makes `wait` return. Safe from any thread.
  package func nudge() {
    var byte: UInt8 = 0
    _ = write(ends.writer, &byte, 1)
  }

  /// Runs `body` while a child has the terminal, so that Ctrl-Z there stops this process too.
  package func lendingTerminal<Value>(_ body: () throws -> Value) rethrows -> Value {
    let handler = signal(SIGTSTP, SIG_DFL)
    defer { signal(SIGTSTP, handler) }
    return try body()
  }

  package func wait(atMost timeout: Duration, watching watcher: FolderWatcher) -> [Event] {
    var requests = [STDIN_FILENO, ends.reader, watcher.descriptor].map {
      pollfd(fd: $0, events: Int16(POLLIN), revents: 0)
    }
    poll(&requests, 3, Int32((min(timeout, watcher.longestWait) / .milliseconds(1)).rounded(.up)))
    var events: [Event] = []
    if requests[0].revents != 0 {
      let bytes = Descriptor.readAvailable(from: STDIN_FILENO)
      events.append(bytes.isEmpty ? .hangUp : .input(bytes))
    }
    let signals = requests[1].revents == 0 ? [] : Descriptor.readAvailable(from: ends.reader).map(Int32.init)
    if signals.contains(SIGWINCH) || signals.contains(SIGCONT) { events.append(.resized) }
    if signals.contains(SIGTSTP) { events.append(.stopRequested) }
    if watcher.takeChange() { events.append(.filesChanged) }
    return events
  }
}
