/// Reads what `RecordWriter` wrote. Any bytes at all are safe to give it.
package struct RecordReader {
  package struct Damaged: Error {}

  /// "TRANSIT1" as a little-endian number.
  static let mark: Int64 = 0x3154_4953_4E41_5254
  /// The length that stands for no data, as opposed to empty data.
  static let lengthOfNil: Int64 = -1
  private static let numberSize = MemoryLayout<Int64>.size

  package private(set) var rest: ArraySlice<UInt8>

  package init(_ bytes: ArraySlice<UInt8>) { rest = bytes }

  package mutating func number() throws(Damaged) -> Int64 {
    guard rest.count >= Self.numberSize else { throw Damaged() }
    defer { rest = rest.dropFirst(Self.numberSize) }
    return Int64(littleEndian: rest.withUnsafeBytes { $0.loadUnaligned(as: Int64.self) })
  }

  package mutating func data() throws(Damaged) -> ArraySlice<UInt8>? {
    let count = try number()
    if count == Self.lengthOfNil { return nil }
    guard (0...Int64(rest.count)).contains(count) else { throw Damaged() }
    defer { rest = rest.dropFirst(Int(count)) }
    return rest.prefix(Int(count))
  }

  package mutating func text() throws(Damaged) -> String { String(decoding: try data() ?? [], as: UTF8.self) }

  /// Takes one framed record and returns a reader of its contents.
  package mutating func frame() throws(Damaged) -> RecordReader {
    guard try number() == Self.mark else { throw Damaged() }
    guard let contents = try data() else { throw Damaged() }
    let checksum = try number()
    guard checksum == contents.withUnsafeBytes(\.checksum) else { throw Damaged() }
    return RecordReader(contents)
  }

  /// Moves to the next place after the current one where a frame could start, or to the end.
  package mutating func skipToNextFrame() {
    let offset = rest.withUnsafeBytes { bytes in
      let candidates = stride(from: 1, through: bytes.count - Self.numberSize, by: 1)
      return candidates.first { bytes.loadUnaligned(fromByteOffset: $0, as: Int64.self) == Self.mark.littleEndian }
    }
    rest = rest.dropFirst(offset ?? rest.count)
  }
}
