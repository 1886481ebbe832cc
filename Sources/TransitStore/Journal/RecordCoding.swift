/// Builds a record of numbers and length-prefixed byte strings.
struct RecordWriter {
  private(set) var bytes: [UInt8] = []

  mutating func add(_ number: Int64) { withUnsafeBytes(of: number.littleEndian) { bytes += $0 } }

  mutating func add(_ data: (some Collection<UInt8>)?) {
    add(Int64(data?.count ?? -1))
    if let data { bytes += data }
  }

  mutating func add(_ text: String) { add(text.utf8) }

  /// The record between a mark with its length and a checksum, by which a torn or damaged one is known.
  var framed: [UInt8] {
    var frame = RecordWriter()
    frame.add(RecordReader.mark)
    frame.add(bytes)
    frame.add(RecordReader.checksum(of: bytes[...]))
    return frame.bytes
  }
}

/// Reads what `RecordWriter` wrote. Any bytes at all are safe to give it.
struct RecordReader {
  struct Damaged: Error {}

  /// "TRANSIT1" as a little-endian number.
  static let mark: Int64 = 0x3154_4953_4E41_5254

  private(set) var rest: ArraySlice<UInt8>

  init(_ bytes: ArraySlice<UInt8>) { rest = bytes }

  mutating func number() throws(Damaged) -> Int64 {
    guard rest.count >= 8 else { throw Damaged() }
    defer { rest = rest.dropFirst(8) }
    return Int64(littleEndian: rest.withUnsafeBytes { $0.loadUnaligned(as: Int64.self) })
  }

  mutating func data() throws(Damaged) -> ArraySlice<UInt8>? {
    let count = try number()
    if count == -1 { return nil }
    guard (0...Int64(rest.count)).contains(count) else { throw Damaged() }
    defer { rest = rest.dropFirst(Int(count)) }
    return rest.prefix(Int(count))
  }

  mutating func text() throws(Damaged) -> String { String(decoding: try data() ?? [], as: UTF8.self) }

  /// Takes one framed record and returns a reader of its contents.
  mutating func frame() throws(Damaged) -> RecordReader {
    guard try number() == Self.mark, let contents = try data(), try number() == Self.checksum(of: contents) else {
      throw Damaged()
    }
    return RecordReader(contents)
  }

  /// Moves to the next place after the current one where a frame could start, or to the end.
  mutating func skipToNextFrame() {
    let start = rest.dropFirst().firstRange(of: "TRANSIT1".utf8)?.lowerBound
    rest = rest[(start ?? rest.endIndex)...]
  }

  static func checksum(of bytes: ArraySlice<UInt8>) -> Int64 {
    bytes.withUnsafeBytes { buffer in
      var (sum, offset) = (UInt64(0xCBF2_9CE4_8422_2325), 0)
      while offset < buffer.count {
        let isWhole = offset + 8 <= buffer.count
        let word =
          isWhole
          ? UInt64(littleEndian: buffer.loadUnaligned(fromByteOffset: offset, as: UInt64.self)) : UInt64(buffer[offset])
        sum = (sum ^ word) &* 0x100_0000_01B3
        sum ^= sum >> 32
        offset += isWhole ? 8 : 1
      }
      return Int64(bitPattern: sum)
    }
  }
}
