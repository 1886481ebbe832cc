/// Bytes that stay where they are, and as they are, while this lives: a mapped file, or a block that was filled once.
package final class Memory: @unchecked Sendable {
  package let bytes: UnsafeRawBufferPointer
  private let isMapped: Bool

  /// Nil if the file is missing, empty or cannot be mapped. It must only ever be replaced, never written in place.
  package init?(mapping path: FilePath) {
    guard let file = try? Descriptor(opening: path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK, toDo: "read") else {
      return nil
    }
    defer { withExtendedLifetime(file) {} }
    var status = stat()
    guard fstat(file.number, &status) == 0, status.st_size > 0,
      let start = mmap(nil, Int(status.st_size), PROT_READ, MAP_PRIVATE, file.number, 0), start != MAP_FAILED
    else { return nil }
    (bytes, isMapped) = (UnsafeRawBufferPointer(start: start, count: Int(status.st_size)), true)
  }

  /// - Parameter fill: Writes every byte.
  package init(count: Int, fill: (UnsafeMutableRawBufferPointer) -> Void) {
    let block = UnsafeMutableRawBufferPointer.allocate(byteCount: count, alignment: 16)
    fill(block)
    (bytes, isMapped) = (UnsafeRawBufferPointer(block), false)
  }

  deinit {
    if isMapped {
      munmap(UnsafeMutableRawPointer(mutating: bytes.baseAddress), bytes.count)
    } else {
      bytes.deallocate()
    }
  }
}

extension UnsafeRawBufferPointer {
  package func isSame(as other: UnsafeRawBufferPointer) -> Bool {
    guard count == other.count, let start = baseAddress, let otherStart = other.baseAddress else {
      return isEmpty && other.isEmpty
    }
    return memcmp(start, otherStart, count) == 0
  }

  /// A sum that shows damage. It is no defence against someone who wants it to match.
  package var checksum: Int64 {
    func mix(_ sum: UInt64, _ word: UInt64) -> UInt64 {
      let product = (sum ^ word) &* 0x9E37_79B9_7F4A_7C15
      return product ^ product >> 32
    }
    func word(at offset: Int) -> UInt64 { UInt64(littleEndian: loadUnaligned(fromByteOffset: offset, as: UInt64.self)) }
    // Four sums at once keep the multiplier busy.
    var (a, b, c, d, offset) = (UInt64(count), UInt64(1), UInt64(2), UInt64(3), 0)
    while offset &+ 32 <= count {
      (a, b, c, d) = (
        mix(a, word(at: offset)), mix(b, word(at: offset &+ 8)), mix(c, word(at: offset &+ 16)),
        mix(d, word(at: offset &+ 24))
      )
      offset &+= 32
    }
    for index in offset..<count {
      if index & 1 == 0 { a = mix(a, UInt64(self[index])) } else { b = mix(b, UInt64(self[index])) }
    }
    return Int64(bitPattern: mix(mix(mix(mix(0, a), b), c), d))
  }
}
