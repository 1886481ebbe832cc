/// Reads what `RecordWriter` wrote. Any bytes at all are safe to give it.
package struct RecordReader {
  package struct Damaged: Error {
    package init() {}
  }

  /// The length that stands for no data, as opposed to empty data.
  static let lengthOfNil: Int64 = -1
  private static let numberSize = MemoryLayout<Int64>.size

  /// The eight bytes that start a binary file or record: "TRANSIT", then the digit of its layout's version.
  package static func mark(ofLayout version: Int) -> Int64 {
    Array("TRANSIT\(version)".utf8).withUnsafeBytes { Int64(littleEndian: $0.loadUnaligned(as: Int64.self)) }
  }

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

  /// Takes one framed record and returns a reader of its contents. One of another layout counts as damaged.
  package mutating func frame(layout: Int) throws(Damaged) -> RecordReader {
    guard try number() == Self.mark(ofLayout: layout) else { throw Damaged() }
    guard let contents = try data() else { throw Damaged() }
    let checksum = try number()
    guard checksum == contents.withUnsafeBytes(\.checksum) else { throw Damaged() }
    return RecordReader(contents)
  }

  /// How many bytes the frame at the start of these takes. Nil if they cannot hold it.
  package static func lengthOfFrame(in bytes: UnsafeRawBufferPointer) -> Int? {
    let overhead = 3 * numberSize
    guard bytes.count >= overhead else { return nil }
    let count = Int64(littleEndian: bytes.loadUnaligned(fromByteOffset: numberSize, as: Int64.self))
    return (0...Int64(bytes.count - overhead)).contains(count) ? Int(count) + overhead : nil
  }

  /// Moves to the next place after the current one where a frame could start, or to the end.
  package mutating func skipToNextFrame(layout: Int) {
    let mark = Self.mark(ofLayout: layout).littleEndian
    let offset = rest.withUnsafeBytes { bytes in
      let candidates = stride(from: 1, through: bytes.count - Self.numberSize, by: 1)
      return candidates.first { bytes.loadUnaligned(fromByteOffset: $0, as: Int64.self) == mark }
    }
    rest = rest.dropFirst(offset ?? rest.count)
  }
}
