/// Bytes that stay where they are, and as they are, while this lives: a mapped file, or a block that was filled once.
package final class Memory: @unchecked Sendable {
  package let bytes: UnsafeRawBufferPointer
  private let isMapped: Bool

  /// Nil if the file is missing, empty or cannot be mapped. It must only ever be replaced, never written in place.
  package init?(mapping path: FilePath) {
    guard let file = try? Descriptor(opening: path, FileSystem.readingFlags, toDo: "read") else { return nil }
    defer { withExtendedLifetime(file) {} }
    var status = stat()
    guard fstat(file.number, &status) == 0 else { return nil }
    let size = Int(status.st_size)
    guard size > 0 else { return nil }
    guard let start = mmap(nil, size, PROT_READ, MAP_PRIVATE, file.number, 0), start != MAP_FAILED else { return nil }
    bytes = UnsafeRawBufferPointer(start: start, count: size)
    isMapped = true
  }

  /// - Parameter fill: Writes every byte.
  package init(count: Int, fill: (UnsafeMutableRawBufferPointer) -> Void) {
    let block = UnsafeMutableRawBufferPointer.allocate(byteCount: count, alignment: 16)
    fill(block)
    bytes = UnsafeRawBufferPointer(block)
    isMapped = false
  }

  deinit {
    if isMapped {
      munmap(UnsafeMutableRawPointer(mutating: bytes.baseAddress), bytes.count)
    } else {
      bytes.deallocate()
    }
  }
}
