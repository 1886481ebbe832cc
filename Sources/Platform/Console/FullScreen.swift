import Synchronization

/// The terminal in raw mode, put back as it was however the process ends.
package enum FullScreen {
  // Signal handlers read these, so they are plain globals. They are written only while no handler is installed.
  private nonisolated(unsafe) static var savedMode = termios()
  private nonisolated(unsafe) static var farewell = UnsafeMutableRawBufferPointer(start: nil, count: 0)
  private nonisolated(unsafe) static var savedHandlers: [(number: Int32, handler: sig_t?)] = []

  private static var isActive: Bool { !savedHandlers.isEmpty }

  private static let fatalSignals = [
    SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV,
  ]

  /// Switches to raw mode and sends `greeting`. `farewell` is sent on leaving, also if a signal or a crash ends it.
  package static func enter(greeting: String, farewell text: String) throws(SystemError) {
    guard !isActive else { return }
    guard tcgetattr(STDIN_FILENO, &savedMode) == 0 else { throw SystemError("set up", "the terminal") }
    farewell.deallocate()
    farewell = .allocate(byteCount: text.utf8.count, alignment: 1)
    farewell.copyBytes(from: text.utf8)
    installHandlers()
    var rawMode = savedMode
    cfmakeraw(&rawMode)
    guard tcsetattr(STDIN_FILENO, TCSANOW, &rawMode) == 0 else { throw SystemError("set up", "the terminal") }
    try StandardStream.output.write(greeting)
  }

  /// Puts the terminal and the signal handlers back as they were. It does nothing outside the full screen.
  package static func leave() {
    guard isActive else { return }
    restoreTerminal()
    for (number, handler) in savedHandlers { signal(number, handler) }
    savedHandlers = []
  }

  /// Stops the process as Ctrl-Z does, and returns when it is continued. Leave the full screen first.
  package static func suspend() {
    let handler = signal(SIGTSTP, SIG_DFL)
    // A child that stopped before its `exec` would keep its parent thread, and so this process, from stopping.
    Subprocess.spawning.withLock { _ in _ = kill(0, SIGTSTP) }
    signal(SIGTSTP, handler)
  }

  private static func installHandlers() {
    for number in fatalSignals {
      let previous = signal(number) { number in
        FullScreen.restoreTerminal()
        CurrentProcess.die(by: number)
      }
      savedHandlers.append((number, previous))
    }
  }

  /// This makes only calls that are safe in a signal handler.
  private static func restoreTerminal() {
    _ = write(STDOUT_FILENO, farewell.baseAddress, farewell.count)
    // Unread mouse reports would land on the shell's prompt.
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &savedMode)
  }
}
