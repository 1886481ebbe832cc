/// A time zone, as the seconds east of UTC that it has at each moment.
package struct Zone: Sendable {
  package let offset: @Sendable (Timestamp) -> Int

  package init(offset: @escaping @Sendable (Timestamp) -> Int) { self.offset = offset }

  package static let utc = Zone { _ in 0 }

  /// The moment at which this zone's clocks show the date and time that `wallClock` is in UTC.
  package func moment(showing wallClock: Timestamp) -> Timestamp {
    // The offset depends on the moment, so it is looked up again at a first estimate.
    let estimate = wallClock.adding(seconds: -offset(wallClock))
    return wallClock.adding(seconds: -offset(estimate))
  }
}
