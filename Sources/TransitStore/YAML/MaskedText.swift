/// Text with the bytes that libyaml must not interpret replaced, one for one, by a harmless stand-in.
///
/// Everything outside printable ASCII is masked from the start. That makes libyaml's marks byte offsets, and hides
/// what it would refuse (control characters) or take for a line break (U+0085, U+2028). Repairs mask more. The real
/// bytes are put back into each scalar afterwards.
struct MaskedText {
  let original: [UInt8]
  private(set) var bytes: [UInt8]

  private static let standIn = UInt8(ascii: "~")
  private static var printableASCII: ClosedRange<UInt8> { UInt8(ascii: " ")...UInt8(ascii: "~") }

  init(_ original: [UInt8]) {
    self.original = original
    bytes = original
    for (index, byte) in original.enumerated() where !Self.printableASCII.contains(byte) {
      let endsLine = byte == .lineFeed || (byte == .carriageReturn && original[safe: index + 1] == .lineFeed)
      if !endsLine, byte != .tab { bytes[index] = Self.standIn }
    }
  }

  /// Makes a stretch of one line read as plain text, whatever it holds.
  mutating func mask(_ range: Range<Int>) {
    for index in range { bytes[index] = Self.standIn }
  }

  /// Makes a stretch read as white space.
  mutating func blank(_ range: Range<Int>) {
    for index in range where bytes[index] != .lineFeed { bytes[index] = .space }
  }

  /// The scalar that libyaml read from `range`, with the real bytes back in it.
  ///
  /// Folding and unquoting neither add nor drop stand-ins, so the nth in the value is the nth in the source. Nil if an
  /// escape such as `\x7e` has upset that count.
  func unmask(_ value: UnsafeBufferPointer<UInt8>, from range: Range<Int>) -> String? {
    guard value.contains(Self.standIn), bytes[range] != original[range] else {
      return String(decoding: value, as: UTF8.self)
    }
    let maskedOffsets = range.filter { bytes[$0] == Self.standIn }
    guard maskedOffsets.count == value.count(where: { $0 == Self.standIn }) else { return nil }
    var remaining = maskedOffsets[...]
    let unmasked = value.map { byte in byte == Self.standIn ? original[remaining.removeFirst()] : byte }
    return String(decoding: unmasked, as: UTF8.self)
  }
}
