/// Builds a record of numbers and length-prefixed byte strings.
package struct RecordWriter {
  private var bytes: [UInt8] = []

  package init() {}

  package mutating func add(_ number: Int64) { withUnsafeBytes(of: number.littleEndian) { bytes += $0 } }

  package mutating func add(_ data: ArraySlice<UInt8>?) {
    guard let data else { return add(RecordReader.lengthOfNil) }
    add(Int64(data.count))
    bytes += data
  }

  package mutating func add(_ text: String) { add(Array(text.utf8)) }

  package mutating func add(_ data: [UInt8]) { add(data[...]) }

  /// The record in a frame, with a mark and its length before it and a checksum after it. The checksum shows a record
  /// that is torn or damaged.
  ///
  /// - Parameter layout: The version of what the record holds, which the mark names.
  package func framed(layout: Int) -> [UInt8] {
    var frame = RecordWriter()
    frame.add(RecordReader.mark(ofLayout: layout))
    frame.add(bytes)
    frame.add(bytes.withUnsafeBytes(\.checksum))
    return frame.bytes
  }
}
