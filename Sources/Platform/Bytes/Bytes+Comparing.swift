extension UnsafeRawBufferPointer {
  /// Whether two buffers hold the same bytes.
  package func isSame(as other: UnsafeRawBufferPointer) -> Bool {
    guard count == other.count, let start = baseAddress, let otherStart = other.baseAddress else {
      return isEmpty && other.isEmpty
    }
    return memcmp(start, otherStart, count) == 0
  }

  /// A sum that shows damage. It is no defence against someone who wants it to match.
  package var checksum: Int64 {
    // Four independent sums keep the multiplier busy.
    var first = UInt64(count)
    var second: UInt64 = 1
    var third: UInt64 = 2
    var fourth: UInt64 = 3
    var offset = 0
    while offset &+ 32 <= count {
      first = Self.mix(first, word(at: offset))
      second = Self.mix(second, word(at: offset &+ 8))
      third = Self.mix(third, word(at: offset &+ 16))
      fourth = Self.mix(fourth, word(at: offset &+ 24))
      offset &+= 32
    }
    for index in offset..<count {
      if index.isMultiple(of: 2) {
        first = Self.mix(first, UInt64(self[index]))
      } else {
        second = Self.mix(second, UInt64(self[index]))
      }
    }
    var total = Self.mix(0, first)
    total = Self.mix(total, second)
    total = Self.mix(total, third)
    total = Self.mix(total, fourth)
    return Int64(bitPattern: total)
  }

  private func word(at offset: Int) -> UInt64 {
    UInt64(littleEndian: loadUnaligned(fromByteOffset: offset, as: UInt64.self))
  }

  /// Adds a word to a sum. Multiplying by 2^64 over the golden ratio spreads each bit upwards, and the shift back down.
  private static func mix(_ sum: UInt64, _ word: UInt64) -> UInt64 {
    let product = (sum ^ word) &* 0x9E37_79B9_7F4A_7C15
    return product ^ (product >> 32)
  }
}
