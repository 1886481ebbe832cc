import Platform
import TransitModel

/// Task files and what is known of them, in one block that is used as it lies: on disk it is the cache.
///
/// After a header come the rows, then the paths, each with a NUL, then the files' bytes. One checksum covers the rows
/// and paths, and each row has that of its file.
struct Shelf: Sendable {
  struct Row: BitwiseCopyable {
    var fingerprint: FileStatus.Fingerprint
    /// The file's modification time, in milliseconds.
    let modified: Int64
    let outline: TaskOutline?
    let isComposed: Bool
    let checksum: Int64
    fileprivate var path = (start: 0, count: 0)
    fileprivate var text = (start: 0, count: 0)

    /// - Parameter fingerprint: From before `text` was read.
    init(_ text: UnsafeRawBufferPointer, fingerprint: FileStatus.Fingerprint, modified: Int64) {
      var values = ComposedForm.values(in: text)
      isComposed = values != nil
      if !isComposed, case let file = TaskFile(Document(Array(text)), path: "", zone: .utc), file.problems.isEmpty {
        values = file.values
      }
      (self.fingerprint, self.modified, outline, checksum) = (
        fingerprint, modified, values.flatMap(TaskOutline.init), text.checksum
      )
    }
  }

  /// One file. It points into its shelf, which must outlive it.
  struct Item: @unchecked Sendable {
    fileprivate let base: UnsafeRawPointer
    let row: UnsafePointer<Row>

    var path: UnsafeRawBufferPointer {
      UnsafeRawBufferPointer(start: base + row.pointee.path.start, count: row.pointee.path.count)
    }
    var text: UnsafeRawBufferPointer {
      UnsafeRawBufferPointer(start: base + row.pointee.text.start, count: row.pointee.text.count)
    }
  }

  private struct Header: BitwiseCopyable {
    /// Of everything after it, up to the files' bytes.
    var checksum: Int64 = 0
    var edition = Shelf.edition
    let count: Int
    let textsStart: Int
    let size: Int
  }

  /// Another release may read the same file differently. Change the first part whenever rows or the rules of reading do.
  private static let edition = Array("1 \(Release.version) \(MemoryLayout<Row>.stride)".utf8).withUnsafeBytes(
    \.checksum)
  private static var rowsStart: Int { MemoryLayout<Header>.stride }

  let memory: Memory

  var items: [Item] {
    guard let base = memory.bytes.baseAddress else { return [] }
    let rows = (base + Self.rowsStart).assumingMemoryBound(to: Row.self)
    return (0..<base.load(as: Header.self).count).map { Item(base: base, row: rows + $0) }
  }

  /// Nil if the file is missing, damaged or of another edition.
  init?(mapping path: FilePath) {
    guard let memory = Memory(mapping: path), memory.bytes.count >= Self.rowsStart,
      case let header = memory.bytes.load(as: Header.self),
      header.edition == Self.edition, header.size == memory.bytes.count,
      (Self.rowsStart...header.size).contains(header.textsStart),
      header.checksum == UnsafeRawBufferPointer(rebasing: memory.bytes[8..<header.textsStart]).checksum
    else { return nil }
    self.memory = memory
  }

  init(count: Int, file: (Int) -> (row: Row, path: UnsafeRawBufferPointer, text: UnsafeRawBufferPointer)) {
    let pathsStart = Self.rowsStart + count * MemoryLayout<Row>.stride
    let textsStart = (0..<count).reduce(pathsStart) { $0 + file($1).path.count + 1 }
    let size = (0..<count).reduce(textsStart) { $0 + file($1).text.count }
    memory = Memory(count: size) { block in
      block[..<textsStart].initializeMemory(as: UInt8.self, repeating: 0)
      var (nextPath, nextText) = (pathsStart, textsStart)
      for index in 0..<count {
        var (row, path, text) = file(index)
        (row.path, row.text) = ((nextPath, path.count), (nextText, text.count))
        block.storeBytes(of: row, toByteOffset: Self.rowsStart + index * MemoryLayout<Row>.stride, as: Row.self)
        UnsafeMutableRawBufferPointer(rebasing: block[nextPath...]).copyMemory(from: path)
        UnsafeMutableRawBufferPointer(rebasing: block[nextText...]).copyMemory(from: text)
        (nextPath, nextText) = (nextPath + path.count + 1, nextText + text.count)
      }
      block.storeBytes(of: Header(count: count, textsStart: textsStart, size: size), as: Header.self)
      block.storeBytes(of: UnsafeRawBufferPointer(rebasing: block[8..<textsStart]).checksum, as: Int64.self)
    }
  }
}
