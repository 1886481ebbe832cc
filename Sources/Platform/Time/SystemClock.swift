/// The wall clock and the local time zone.
package enum SystemClock {
  /// Milliseconds since 1970.
  package static func now() -> Int64 { milliseconds(read(CLOCK_REALTIME)) }

  /// Seconds east of UTC in the local zone at a moment, given in seconds since 1970.
  package static func localOffset(at seconds: Int64) -> Int {
    var moment = time_t(seconds)
    var parts = tm()
    guard localtime_r(&moment, &parts) != nil else { return 0 }
    return parts.tm_gmtoff
  }

  package static func sleep(for duration: Duration) {
    let (seconds, attoseconds) = duration.components
    var time = timespec(tv_sec: Int(seconds), tv_nsec: Int(attoseconds / 1_000_000_000))
    nanosleep(&time, nil)
  }

  static func uptime() -> Duration {
    let time = read(CLOCK_MONOTONIC)
    return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
  }

  // A file can have any time at all, so these two wrap around where plain arithmetic would trap.

  static func milliseconds(_ time: timespec) -> Int64 { Int64(time.tv_sec) &* 1000 &+ Int64(time.tv_nsec / 1_000_000) }

  static func nanoseconds(_ time: timespec) -> Int64 { Int64(time.tv_sec) &* 1_000_000_000 &+ Int64(time.tv_nsec) }

  private static func read(_ clock: clockid_t) -> timespec {
    var time = timespec()
    clock_gettime(clock, &time)
    return time
  }
}
