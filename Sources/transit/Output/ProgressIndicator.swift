import Platform
import Synchronization

/// Says on the terminal what the program is doing, once that has taken a second.
final class ProgressIndicator: Sendable {
  private struct State {
    /// Counts starts and stops, so that a thread knows when its turn is over.
    var turn = 0
    var isOnScreen = false
    var activity = ""
  }

  private static let spinner = Array("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
  private static let eraseToEndOfLine = "\u{1B}[K"

  private let isEnabled: Bool
  private let state = Mutex(State())

  init(isEnabled: Bool) { self.isEnabled = isEnabled }

  /// - Parameter animated: False prints one plain line, for work during which git may prompt.
  func start(_ activity: String, animated: Bool = true) {
    guard isEnabled else { return }
    stop()
    update(activity)
    let turn = state.withLock { $0.turn }
    BackgroundThread.start { [self] in
      SystemClock.sleep(for: .seconds(1))
      animated ? spin(during: turn) : announce(during: turn)
    }
  }

  func update(_ activity: String) { state.withLock { $0.activity = activity } }

  func stop() {
    state.withLock { state in
      state.turn += 1
      Self.erase(&state)
    }
  }

  /// Runs `body` with the indicator out of the way. It comes back by itself.
  func interrupt(_ body: () -> Void) {
    state.withLock { state in
      Self.erase(&state)
      body()
    }
  }

  private func announce(during turn: Int) {
    state.withLock { state in
      if state.turn == turn { try? StandardStream.error.write("\(state.activity)…\n") }
    }
  }

  private func spin(during turn: Int) {
    var frame = 0
    while draw(Self.spinner[frame], during: turn) {
      frame = (frame + 1) % Self.spinner.count
      SystemClock.sleep(for: .milliseconds(100))
    }
  }

  /// Draws one frame. It returns false, and draws nothing, once the turn is over.
  private func draw(_ symbol: Character, during turn: Int) -> Bool {
    state.withLock { state in
      guard state.turn == turn else { return false }
      try? StandardStream.error.write("\r\(symbol) \(state.activity)…\(Self.eraseToEndOfLine)")
      state.isOnScreen = true
      return true
    }
  }

  private static func erase(_ state: inout State) {
    if state.isOnScreen { try? StandardStream.error.write("\r" + eraseToEndOfLine) }
    state.isOnScreen = false
  }
}
