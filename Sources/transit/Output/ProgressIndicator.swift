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
      let frames = Array("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
      for frame in 0... {
        let goesOn = state.withLock { state in
          guard state.turn == turn else { return false }
          try? StandardStream.error.write(
            animated ? "\r\(frames[frame % frames.count]) \(state.activity)…\u{1B}[K" : "\(state.activity)…\n")
          state.isOnScreen = animated
          return animated
        }
        guard goesOn else { return }
        SystemClock.sleep(for: .milliseconds(100))
      }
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

  private static func erase(_ state: inout State) {
    if state.isOnScreen { try? StandardStream.error.write("\r\u{1B}[K") }
    state.isOnScreen = false
  }
}
