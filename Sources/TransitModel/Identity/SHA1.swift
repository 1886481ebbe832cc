/// SHA-1, as name-based UUIDs prescribe it. Nothing here relies on it for security.
///
/// The constants and the one-letter names are those of the standard, RFC 3174.
enum SHA1 {
  private static let blockSize = 64

  /// The five words that each block is mixed into.
  private struct State {
    var a: UInt32 = 0x6745_2301
    var b: UInt32 = 0xEFCD_AB89
    var c: UInt32 = 0x98BA_DCFE
    var d: UInt32 = 0x1032_5476
    var e: UInt32 = 0xC3D2_E1F0

    mutating func mix(_ word: UInt32, round: Int) {
      let mixed: UInt32 =
        switch round {
        case 0..<20: (b & c | ~b & d) &+ 0x5A82_7999
        case 20..<40: (b ^ c ^ d) &+ 0x6ED9_EBA1
        case 40..<60: (b & c | d & (b | c)) &+ 0x8F1B_BCDC
        default: (b ^ c ^ d) &+ 0xCA62_C1D6
        }
      let next = rotate(a, by: 5) &+ mixed &+ e &+ word
      self = State(a: next, b: a, c: rotate(b, by: 30), d: c, e: d)
    }

    mutating func add(_ other: State) {
      a &+= other.a
      b &+= other.b
      c &+= other.c
      d &+= other.d
      e &+= other.e
    }
  }

  static func digest(_ message: [UInt8]) -> [UInt8] {
    let bytes = padded(message)
    var state = State()
    var words = [UInt32](repeating: 0, count: 80)
    for start in stride(from: 0, to: bytes.count, by: blockSize) {
      expand(bytes[start..<start + blockSize], into: &words)
      var mixed = state
      for (round, word) in words.enumerated() { mixed.mix(word, round: round) }
      state.add(mixed)
    }
    return [state.a, state.b, state.c, state.d, state.e].flatMap(\.bigEndianBytes)
  }

  /// Fills the last block with a set bit, zeros and the length of the message in bits.
  private static func padded(_ message: [UInt8]) -> [UInt8] {
    let length = UInt64(message.count * 8).bigEndianBytes
    var bytes = message + [0b1000_0000]
    while !(bytes.count + length.count).isMultiple(of: blockSize) { bytes.append(0) }
    return bytes + length
  }

  /// Turns the 16 words of a block into one word for each of the 80 rounds.
  private static func expand(_ block: ArraySlice<UInt8>, into words: inout [UInt32]) {
    for index in 0..<16 {
      words[index] = UInt32(bigEndianBytes: block.dropFirst(index * 4).prefix(4))
    }
    for index in 16..<80 {
      words[index] = rotate(words[index - 3] ^ words[index - 8] ^ words[index - 14] ^ words[index - 16], by: 1)
    }
  }

  private static func rotate(_ word: UInt32, by bits: UInt32) -> UInt32 { word << bits | word >> (32 - bits) }
}

extension FixedWidthInteger {
  init(bigEndianBytes bytes: ArraySlice<UInt8>) {
    self = bytes.reduce(0) { value, byte in value << 8 | Self(byte) }
  }

  fileprivate var bigEndianBytes: [UInt8] { withUnsafeBytes(of: bigEndian) { Array($0) } }
}
