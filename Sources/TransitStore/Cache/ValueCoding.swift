import Platform
import TransitModel

/// Appends decoded values to a record in the cache. Small numbers take one byte, since most are small.
struct ValueWriter {
  private(set) var bytes: [UInt8] = []

  /// Seven bits go in each byte, the lowest first. The eighth bit says that more follow.
  mutating func add(count: Int) {
    var rest = UInt(count)
    while rest >= 0x80 {
      bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
      rest >>= 7
    }
    bytes.append(UInt8(rest))
  }

  mutating func add(_ flag: Bool) { bytes.append(flag ? 1 : 0) }

  mutating func add(_ text: String) {
    var text = text
    text.withUTF8 { utf8 in
      add(count: utf8.count)
      bytes.append(contentsOf: utf8)
    }
  }

  /// - Parameter isLocal: Whether the file names no zone, so that `time` is only what the clock showed.
  mutating func add(_ time: Timestamp?, isLocal: Bool) {
    add(time != nil)
    guard let time else { return }
    add(isLocal)
    withUnsafeBytes(of: time.milliseconds) { bytes.append(contentsOf: $0) }
  }

  /// Adds what `write` writes, in such a way that a reader can pass over it.
  mutating func addSection(_ write: (inout ValueWriter) -> Void) {
    var section = ValueWriter()
    write(&section)
    add(count: section.bytes.count)
    bytes += section.bytes
  }

  /// Adds a file's description. Mostly that is simply the end of the file's text, and then it is not stored again.
  mutating func add(description: String, of text: UnsafeRawBufferPointer) {
    var description = description
    let isEndOfText = description.withUTF8 { UnsafeRawBufferPointer($0).isSame(as: text.ending(count: $0.count)) }
    add(isEndOfText)
    if isEndOfText { add(count: description.utf8.count) } else { add(description) }
  }
}

/// Reads what a `ValueWriter` wrote, in the same order. Any bytes at all are safe to give it.
struct ValueReader {
  struct Damaged: Error {}

  private let bytes: UnsafeRawBufferPointer
  private var position = 0

  init(_ bytes: UnsafeRawBufferPointer) { self.bytes = bytes }

  mutating func count() throws(Damaged) -> Int {
    var count = 0
    for shift in stride(from: 0, to: 56, by: 7) {
      let byte = try take(1)[0]
      count |= Int(byte & 0x7F) << shift
      if byte < 0x80 { return count }
    }
    throw Damaged()
  }

  mutating func flag() throws(Damaged) -> Bool { try take(1)[0] == 1 }

  mutating func text() throws(Damaged) -> String {
    let length = try count()
    return String(decoding: try take(length), as: UTF8.self)
  }

  /// - Parameter zone: The zone of a date that names none.
  mutating func time(in zone: Zone) throws(Damaged) -> Timestamp? {
    guard try flag() else { return nil }
    let isLocal = try flag()
    let time = Timestamp(milliseconds: try take(MemoryLayout<Int64>.size).loadUnaligned(as: Int64.self))
    return isLocal ? zone.moment(showing: time) : time
  }

  /// A reader of the next section. This one goes on after it.
  mutating func section() throws(Damaged) -> ValueReader {
    let length = try count()
    return ValueReader(try take(length))
  }

  mutating func description(of text: UnsafeRawBufferPointer) throws(Damaged) -> String {
    let isEndOfText = try flag()
    guard isEndOfText else { return try self.text() }
    return String(decoding: text.ending(count: try count()), as: UTF8.self)
  }

  private mutating func take(_ count: Int) throws(Damaged) -> UnsafeRawBufferPointer {
    guard count <= bytes.count - position else { throw Damaged() }
    defer { position += count }
    return UnsafeRawBufferPointer(rebasing: bytes[position..<position + count])
  }
}

extension UnsafeRawBufferPointer {
  /// The last bytes before the final line end, or as many of them as there are.
  fileprivate func ending(count wanted: Int) -> UnsafeRawBufferPointer {
    let end = last == .lineFeed ? count - 1 : count
    return UnsafeRawBufferPointer(rebasing: self[Swift.max(0, end - wanted)..<end])
  }
}
