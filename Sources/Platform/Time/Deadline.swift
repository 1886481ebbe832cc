/// A moment to give up at, unmoved by changes to the wall clock.
package struct Deadline: Sendable {
  private let uptime: Duration

  package init(after duration: Duration) { uptime = SystemClock.uptime() + duration }

  package var remaining: Duration { max(.zero, uptime - SystemClock.uptime()) }
  package var hasPassed: Bool { remaining == .zero }
}
