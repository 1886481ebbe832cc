extension UnsafeRawBufferPointer {
  /// Where `needle` first occurs at or after `start`.
  package func offset(of needle: [UInt8], from start: Int = 0) -> Int? {
    guard let first = needle.first, let last = needle.last else { return start }
    guard needle.count <= Self.longestShortNeedle else { return offset(ofLong: needle, from: start) }
    func matches(at offset: Int) -> Bool {
      self[offset] == first && self[offset..<offset + needle.count].elementsEqual(needle)
    }
    let distanceToLast = needle.count - 1
    let end = count - distanceToLast
    var offset = start
    // Sixteen places at a time are ruled out by their first and last byte.
    while offset &+ 16 <= end {
      let heads = loadUnaligned(fromByteOffset: offset, as: SIMD16<UInt8>.self)
      let tails = loadUnaligned(fromByteOffset: offset &+ distanceToLast, as: SIMD16<UInt8>.self)
      let differences = (heads ^ first) | (tails ^ last)
      if Self.hasZeroByte(differences), let found = (offset..<offset + 16).first(where: matches) { return found }
      offset &+= 16
    }
    guard offset < end else { return nil }
    return (offset..<end).first(where: matches)
  }

  /// Tests eight bytes at once. Taking one from each byte turns a top bit on only if some byte is zero.
  @inline(__always)
  private static func hasZeroByte(_ bytes: SIMD16<UInt8>) -> Bool {
    let ones: UInt64 = 0x0101_0101_0101_0101
    let topBits: UInt64 = 0x8080_8080_8080_8080
    let (low, high) = unsafeBitCast(bytes, to: (UInt64, UInt64).self)
    let turnedOnInLow = (low &- ones) & ~low
    let turnedOnInHigh = (high &- ones) & ~high
    return (turnedOnInLow | turnedOnInHigh) & topBits != 0
  }

  /// Comparing a longer needle afresh at each place could take quadratic time.
  private static var longestShortNeedle: Int { 64 }

  /// The search of Knuth, Morris and Pratt, which never goes back in the text.
  private func offset(ofLong needle: [UInt8], from start: Int) -> Int? {
    guard needle.count <= count - start else { return nil }
    // For each length of the needle's start, the longest shorter start that it ends with.
    var fallbacks = [0, 0]
    func matchedLength(after byte: UInt8, from length: Int) -> Int {
      var length = length
      while length > 0, needle[length] != byte { length = fallbacks[length] }
      return needle[length] == byte ? length + 1 : 0
    }
    for index in 1..<needle.count { fallbacks.append(matchedLength(after: needle[index], from: fallbacks[index])) }

    var length = 0
    for index in start..<count {
      length = matchedLength(after: self[index], from: length)
      if length == needle.count { return index + 1 - length }
    }
    return nil
  }
}
