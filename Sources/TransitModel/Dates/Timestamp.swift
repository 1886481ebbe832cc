import UnicodeText

/// A moment, to the millisecond, in the years 1 to 9999.
public struct Timestamp: Hashable, Comparable, Sendable, BitwiseCopyable, CustomStringConvertible {
  /// Milliseconds since 1970.
  public let milliseconds: Int64

  /// A value outside the years 1 to 9999 becomes the nearest moment inside them.
  public init(milliseconds: Int64) {
    let startOfYear1: Int64 = -62_135_596_800_000
    let endOfYear9999: Int64 = 253_402_300_799_999
    self.milliseconds = min(max(milliseconds, startOfYear1), endOfYear9999)
  }

  package init(seconds: Int64) {
    // This is far past the year 9999, and small enough that the product cannot overflow.
    let limit: Int64 = 1 << 40
    self.init(milliseconds: min(max(seconds, -limit), limit) * 1000)
  }

  package static let distantPast = Timestamp(milliseconds: .min)

  /// Whole seconds since 1970, rounded down.
  package var seconds: Int64 { (milliseconds - Int64(fraction)) / 1000 }

  package func adding(seconds: Int) -> Timestamp { Timestamp(milliseconds: milliseconds + Int64(seconds) * 1000) }

  /// This moment, or one millisecond after `old` if that is later.
  ///
  /// A write that is dated with it counts as newer than the version it replaces, even if the clock is slow.
  package func after(_ old: Timestamp?) -> Timestamp {
    guard let old else { return self }
    return max(self, Timestamp(milliseconds: old.milliseconds + 1))
  }

  /// The calendar day and the seconds into it on the clocks of `zone`.
  package func wallClock(in zone: Zone) -> (day: Day, seconds: Int) {
    let localSeconds = Int(seconds) + zone.offset(self)
    let secondsIntoDay = localSeconds.modulo(Self.secondsPerDay)
    let day = Day(ordinal: (localSeconds - secondsIntoDay) / Self.secondsPerDay)
    return (day, secondsIntoDay)
  }

  /// The moment in UTC with milliseconds: `2026-12-02T10:30:00.123Z`.
  public var description: String { text(withMilliseconds: true) }

  /// The moment in UTC in whole seconds: `2026-12-02T10:30:00Z`.
  package var wholeSeconds: String { text(withMilliseconds: false) }

  public static func < (left: Timestamp, right: Timestamp) -> Bool { left.milliseconds < right.milliseconds }

  static let secondsPerDay = 86_400

  /// The milliseconds past the whole second.
  private var fraction: Int { Int(milliseconds.modulo(1000)) }

  /// Writes the digits straight into the string, because a long list formats thousands of dates.
  private func text(withMilliseconds: Bool) -> String {
    let (day, time) = wallClock(in: .utc)
    let longestLength = 24
    return String(unsafeUninitializedCapacity: longestLength) { buffer in
      var length = 0
      func append(_ number: Int, digits: Int, then mark: Unicode.Scalar) {
        var rest = number
        for index in (length..<length + digits).reversed() {
          buffer[index] = UInt8(ascii: "0") + UInt8(rest % 10)
          rest /= 10
        }
        buffer[length + digits] = UInt8(ascii: mark)
        length += digits + 1
      }
      append(day.year, digits: 4, then: "-")
      append(day.month, digits: 2, then: "-")
      append(day.day, digits: 2, then: "T")
      append(time / 3600, digits: 2, then: ":")
      append(time / 60 % 60, digits: 2, then: ":")
      if withMilliseconds {
        append(time % 60, digits: 2, then: ".")
        append(fraction, digits: 3, then: "Z")
      } else {
        append(time % 60, digits: 2, then: "Z")
      }
      return length
    }
  }
}

extension Timestamp {
  /// The local date and time: `2027-01-15 09:30`.
  package func dateAndTime(in zone: Zone) -> String {
    let (day, seconds) = wallClock(in: zone)
    let hour = seconds / 3600
    let minute = seconds / 60 % 60
    return "\(day) \(hour.padded(to: 2)):\(minute.padded(to: 2))"
  }
}
