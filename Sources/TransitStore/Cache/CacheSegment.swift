import Platform
import TransitModel

/// Files and what was decoded from them, in one block of memory that is used as it lies. On disk it is a cache.
///
/// The block holds a header, a row for each file, the paths with a NUL after each, and then each file's contents: its
/// text followed by its record of decoded values. The header's checksum covers the rows and the paths. Each row has the
/// checksum of its contents, so contents that nobody asks for are never touched.
struct CacheSegment: Sendable {
  /// What is known of a file without looking at its contents.
  struct Facts: BitwiseCopyable {
    /// From before the file was read. The empty fingerprint matches no file.
    var fingerprint = FileStatus.Fingerprint()
    let modified: Timestamp
    /// Only a sound task has one.
    let outline: TaskOutline?
    fileprivate let checksum: Int64
  }

  /// One file. It points into memory that must outlive it.
  struct File {
    let facts: Facts
    let path: UnsafeRawBufferPointer
    let text: UnsafeRawBufferPointer
    /// Empty if the file has to be parsed each time, as one with a problem does.
    let record: UnsafeRawBufferPointer
  }

  /// One file of a segment, which must outlive it.
  struct Item: @unchecked Sendable {
    fileprivate let base: UnsafeRawPointer
    fileprivate let row: UnsafePointer<Row>

    var facts: Facts { row.pointee.facts }
    var path: UnsafeRawBufferPointer { bytes(at: row.pointee.pathStart, count: row.pointee.pathCount) }
    var text: UnsafeRawBufferPointer { bytes(at: row.pointee.textStart, count: row.pointee.textCount) }
    var record: UnsafeRawBufferPointer {
      bytes(at: row.pointee.textStart + Int(row.pointee.textCount), count: row.pointee.recordCount)
    }
    var pathString: String { String(decoding: path, as: UTF8.self) }
    var file: File { File(facts: facts, path: path, text: text, record: record) }

    /// Whether the text and the record are as they were stored. Ask before trusting either.
    var isIntact: Bool { Facts.checksum(text: text, record: record) == row.pointee.facts.checksum }

    private func bytes(at start: Int, count: Int32) -> UnsafeRawBufferPointer {
      UnsafeRawBufferPointer(start: base + start, count: Int(count))
    }
  }

  fileprivate struct Row: BitwiseCopyable {
    let facts: Facts
    let pathStart: Int
    let textStart: Int
    let pathCount: Int32
    let textCount: Int32
    let recordCount: Int32
  }

  private struct Header: BitwiseCopyable {
    let mark = CacheSegment.mark
    /// Of everything between the header and the contents.
    let checksum: Int64
    let edition = CacheSegment.edition
    let count: Int
    let contentsStart: Int
    let size: Int
  }

  /// Raise this whenever a row, a record or a rule of reading changes.
  private static let layoutVersion = 4
  private static let mark = RecordReader.mark(ofLayout: layoutVersion)
  /// Another release, or one with other fields, may read the same file differently.
  private static let edition: Int64 = {
    let description = "\(Release.version) \(MemoryLayout<Row>.stride) \(TaskRecord.fieldSignature)"
    return Array(description.utf8).withUnsafeBytes(\.checksum)
  }()
  private static var rowsStart: Int { MemoryLayout<Header>.stride }

  let memory: Memory

  var items: [Item] {
    guard let base = memory.bytes.baseAddress else { return [] }
    let rows = (base + Self.rowsStart).assumingMemoryBound(to: Row.self)
    return (0..<base.load(as: Header.self).count).map { Item(base: base, row: rows + $0) }
  }

  /// Nil if the file is missing, damaged or of another layout or edition.
  init?(mapping path: FilePath) {
    guard let memory = Memory(mapping: path), memory.bytes.count >= Self.rowsStart else { return nil }
    let header = memory.bytes.load(as: Header.self)
    guard header.mark == Self.mark, header.edition == Self.edition else { return nil }
    guard header.size == memory.bytes.count, (Self.rowsStart...header.size).contains(header.contentsStart),
      header.checksum == Self.checksum(of: memory.bytes, count: header.count, contentsStart: header.contentsStart)
    else { return nil }
    self.memory = memory
  }

  /// A new segment with a copy of each file.
  init(count: Int, file fileAt: (Int) -> File) {
    let (index, size) = Self.index(count: count, file: fileAt)
    memory = Memory(count: size) { block in
      index.withUnsafeBytes { block.copy($0, to: 0) }
      var position = index.count
      for number in 0..<count {
        let file = fileAt(number)
        block.copy(file.text, to: position)
        block.copy(file.record, to: position + file.text.count)
        position += file.text.count + file.record.count
      }
    }
  }

  /// Gives `write` the bytes of the segment of these files, piece by piece. That is quicker than making it whole.
  static func write(count: Int, file fileAt: (Int) -> File, to write: (UnsafeRawBufferPointer) throws -> Void) throws {
    try index(count: count, file: fileAt).bytes.withUnsafeBytes(write)
    let pieceSize = 256 << 10
    var piece: [UInt8] = []
    for position in 0..<count {
      let file = fileAt(position)
      piece.append(contentsOf: file.text)
      piece.append(contentsOf: file.record)
      guard piece.count >= pieceSize || position == count - 1 else { continue }
      try piece.withUnsafeBytes(write)
      piece.removeAll(keepingCapacity: true)
    }
  }

  /// Everything that comes before the contents, and the size of the whole segment.
  private static func index(count: Int, file fileAt: (Int) -> File) -> (bytes: [UInt8], size: Int) {
    let pathsStart = rowsStart + count * MemoryLayout<Row>.stride
    var contentsStart = pathsStart
    for position in 0..<count { contentsStart += fileAt(position).path.count + 1 }

    // The zeros give each path its NUL, and the padding in the rows a definite value.
    var bytes = [UInt8](repeating: 0, count: contentsStart)
    var pathStart = pathsStart
    var textStart = contentsStart
    bytes.withUnsafeMutableBytes { block in
      for position in 0..<count {
        let file = fileAt(position)
        let row = Row(
          facts: file.facts, pathStart: pathStart, textStart: textStart, pathCount: Int32(file.path.count),
          textCount: Int32(file.text.count), recordCount: Int32(file.record.count))
        block.storeBytes(of: row, toByteOffset: rowsStart + position * MemoryLayout<Row>.stride, as: Row.self)
        block.copy(file.path, to: pathStart)
        pathStart += file.path.count + 1
        textStart += file.text.count + file.record.count
      }
      let checksum = checksum(of: UnsafeRawBufferPointer(block), count: count, contentsStart: contentsStart)
      let header = Header(checksum: checksum, count: count, contentsStart: contentsStart, size: textStart)
      block.storeBytes(of: header, as: Header.self)
    }
    return (bytes, size: textStart)
  }

  private static func checksum(of block: UnsafeRawBufferPointer, count: Int, contentsStart: Int) -> Int64 {
    UnsafeRawBufferPointer(rebasing: block[rowsStart..<contentsStart]).checksum ^ Int64(count)
  }
}

extension CacheSegment.Facts {
  init(
    of text: UnsafeRawBufferPointer, record: UnsafeRawBufferPointer, outline: TaskOutline?, modified: Timestamp
  ) {
    self.init(modified: modified, outline: outline, checksum: Self.checksum(text: text, record: record))
  }

  fileprivate static func checksum(text: UnsafeRawBufferPointer, record: UnsafeRawBufferPointer) -> Int64 {
    text.checksum ^ record.checksum
  }
}

extension UnsafeMutableRawBufferPointer {
  fileprivate func copy(_ bytes: UnsafeRawBufferPointer, to offset: Int) {
    UnsafeMutableRawBufferPointer(rebasing: self[offset...]).copyMemory(from: bytes)
  }
}
