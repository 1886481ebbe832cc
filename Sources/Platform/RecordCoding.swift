/// Builds a record of numbers and length-prefixed byte strings.
package struct RecordWriter {
  private var bytes: [UInt8] = []

  package init() {}

  package mutating func add(_ number: Int64) { withUnsafeBytes(of: number.littleEndian) { bytes += $0 } }

  package mutating func add(_ data: ArraySlice<UInt8>?) {
    add(Int64(data?.count ?? -1))
    if let data { bytes += data }
  }

  package mutating func add(_ text: String) { add(Array(text.utf8)) }

  package mutating func add(_ data: [UInt8]) { add(data[...]) }

  /// The record between a mark with its length and a checksum, by which a torn or damaged one is known.
  package var framed: [UInt8] {
    var frame = RecordWriter()
    frame.add(RecordReader.mark)
    frame.add(bytes)
    frame.add(bytes.withUnsafeBytes(\.checksum))
    return frame.bytes
  }
}

/// Reads what `RecordWriter` wrote. Any bytes at all are safe to give it.
package struct RecordReader {
  package struct Damaged: Error {}

  /// "TRANSIT1" as a little-endian number.
  static let mark: Int64 = 0x3154_4953_4E41_5254

  package private(set) var rest: ArraySlice<UInt8>

  package init(_ bytes: ArraySlice<UInt8>) { rest = bytes }

  package mutating func number() throws(Damaged) -> Int64 {
    guard rest.count >= 8 else { throw Damaged() }
    defer { rest = rest.dropFirst(8) }
    return Int64(littleEndian: rest.withUnsafeBytes { $0.loadUnaligned(as: Int64.self) })
  }

  package mutating func data() throws(Damaged) -> ArraySlice<UInt8>? {
    let count = try number()
    if count == -1 { return nil }
    guard (0...Int64(rest.count)).contains(count) else { throw Damaged() }
    defer { rest = rest.dropFirst(Int(count)) }
    return rest.prefix(Int(count))
  }

  package mutating func text() throws(Damaged) -> String { String(decoding: try data() ?? [], as: UTF8.self) }

  /// Takes one framed record and returns a reader of its contents.
  package mutating func frame() throws(Damaged) -> RecordReader {
    guard try number() == Self.mark, let contents = try data(), try number() == contents.withUnsafeBytes(\.checksum)
    else {
      throw Damaged()
    }
    return RecordReader(contents)
  }

  /// Moves to the next place after the current one where a frame could start, or to the end.
  package mutating func skipToNextFrame() {
    let offset = rest.withUnsafeBytes { bytes in
      stride(from: 1, through: bytes.count - 8, by: 1).first {
        bytes.loadUnaligned(fromByteOffset: $0, as: Int64.self) == Self.mark.littleEndian
      }
    }
    rest = rest.dropFirst(offset ?? rest.count)
  }

}
