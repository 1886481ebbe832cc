/// SHA-1, as name-based UUIDs prescribe it. Nothing here relies on it for security.
enum SHA1 {
  static func digest(_ message: [UInt8]) -> [UInt8] {
    var padded = message + [0x80]
    padded += repeatElement(0, count: (120 - padded.count % 64) % 64)
    padded += withUnsafeBytes(of: UInt64(message.count * 8).bigEndian, Array.init)

    var state: [UInt32] = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476, 0xC3D2_E1F0]
    var words = [UInt32](repeating: 0, count: 80)
    for block in stride(from: 0, to: padded.count, by: 64) {
      for index in 0..<16 {
        words[index] = padded[(block + index * 4)...].prefix(4).reduce(0) { $0 << 8 | UInt32($1) }
      }
      for index in 16..<80 {
        words[index] = rotate(words[index - 3] ^ words[index - 8] ^ words[index - 14] ^ words[index - 16], 1)
      }
      var (a, b, c, d, e) = (state[0], state[1], state[2], state[3], state[4])
      for (round, word) in words.enumerated() {
        let mixed: UInt32 =
          switch round {
          case 0..<20: (b & c | ~b & d) &+ 0x5A82_7999
          case 20..<40: (b ^ c ^ d) &+ 0x6ED9_EBA1
          case 40..<60: (b & c | d & (b | c)) &+ 0x8F1B_BCDC
          default: (b ^ c ^ d) &+ 0xCA62_C1D6
          }
        (a, b, c, d, e) = (rotate(a, 5) &+ mixed &+ e &+ word, a, rotate(b, 30), c, d)
      }
      state = zip(state, [a, b, c, d, e]).map(&+)
    }
    return state.flatMap { withUnsafeBytes(of: $0.bigEndian, Array.init) }
  }

  private static func rotate(_ word: UInt32, _ bits: UInt32) -> UInt32 { word << bits | word >> (32 - bits) }
}
