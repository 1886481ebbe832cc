/// A moment to give up at, unmoved by changes to the wall clock.
package struct Deadline: Sendable {
  private let uptime: Duration

  package init(after duration: Duration) { uptime = SystemClock.uptime() + duration }

  package var remaining: Duration { max(.zero, uptime - SystemClock.uptime()) }
  package var hasPassed: Bool { remaining == .zero }
}

/// Pauses between retries that grow, and are random so that rivals fall out of step.
package struct Backoff {
  private var ceiling: Duration
  private let longest: Duration

  package init(from first: Duration, to longest: Duration) {
    ceiling = first
    self.longest = longest
  }

  /// Pauses, and returns whether there is time left for another try.
  package mutating func wait(until deadline: Deadline) -> Bool {
    SystemClock.sleep(for: min(ceiling * Double.random(in: 0.1...1), deadline.remaining))
    ceiling = min(ceiling * 2, longest)
    return !deadline.hasPassed
  }
}
