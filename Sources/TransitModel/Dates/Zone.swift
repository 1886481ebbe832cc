/// A time zone, as the seconds east of UTC that it has at each moment.
package struct Zone: Sendable {
  package let offset: @Sendable (Timestamp) -> Int

  package init(offset: @escaping @Sendable (Timestamp) -> Int) { self.offset = offset }

  package static let utc = Zone { _ in 0 }
}
