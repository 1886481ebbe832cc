import UnicodeText

/// A moment, to the millisecond, in the years 1 to 9999.
public struct Timestamp: Hashable, Comparable, Sendable, BitwiseCopyable, CustomStringConvertible {
  /// Milliseconds since 1970.
  public let milliseconds: Int64

  public init(milliseconds: Int64) {
    self.milliseconds = min(max(milliseconds, -62_135_596_800_000), 253_402_300_799_999)
  }

  package init(seconds: Int64) { self.init(milliseconds: min(max(seconds, -1 << 40), 1 << 40) * 1000) }

  package static let distantPast = Timestamp(milliseconds: .min)

  /// Whole seconds since 1970, rounded down.
  package var seconds: Int64 { (milliseconds - Int64(fraction)) / 1000 }

  package func adding(seconds: Int) -> Timestamp { Timestamp(milliseconds: milliseconds + Int64(seconds) * 1000) }

  /// This moment, or one millisecond after `old` if that is later: a slow clock must not lose to its own past.
  package func after(_ old: Timestamp?) -> Timestamp {
    old.map { max(self, Timestamp(milliseconds: $0.milliseconds + 1)) } ?? self
  }

  /// The calendar day and the seconds into it on the clocks of `zone`.
  package func wallClock(in zone: Zone) -> (day: Day, seconds: Int) {
    let local = Int(seconds) + zone.offset(self)
    let time = (local % 86_400 + 86_400) % 86_400
    return (Day(ordinal: (local - time) / 86_400), time)
  }

  /// UTC with milliseconds: `2026-12-02T10:30:00.123Z`.
  public var description: String { text(length: 24) }

  /// UTC in whole seconds: `2026-12-02T10:30:00Z`.
  package var wholeSeconds: String { text(length: 20) }

  public static func < (left: Timestamp, right: Timestamp) -> Bool { left.milliseconds < right.milliseconds }

  private var fraction: Int { Int((milliseconds % 1000 + 1000) % 1000) }

  private func text(length: Int) -> String {
    let (day, time) = wallClock(in: .utc)
    return String(unsafeUninitializedCapacity: 24) { buffer in
      func put(_ number: Int, digits: Int, at start: Int, then mark: Unicode.Scalar) {
        var rest = number
        for index in (start..<start + digits).reversed() {
          (buffer[index], rest) = (UInt8(0x30 + rest % 10), rest / 10)
        }
        buffer[start + digits] = UInt8(ascii: mark)
      }
      put(day.year, digits: 4, at: 0, then: "-")
      put(day.month, digits: 2, at: 5, then: "-")
      put(day.day, digits: 2, at: 8, then: "T")
      put(time / 3600, digits: 2, at: 11, then: ":")
      put(time / 60 % 60, digits: 2, at: 14, then: ":")
      put(time % 60, digits: 2, at: 17, then: length == 20 ? "Z" : ".")
      put(fraction, digits: 3, at: 20, then: "Z")
      return length
    }
  }
}

/// A time zone, as the seconds east of UTC that it has at each moment.
package struct Zone: Sendable {
  package let offset: @Sendable (Timestamp) -> Int

  package init(offset: @escaping @Sendable (Timestamp) -> Int) { self.offset = offset }

  package static let utc = Zone { _ in 0 }
}
