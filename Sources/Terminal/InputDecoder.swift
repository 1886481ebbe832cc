/// Turns the bytes from a terminal into input. Any bytes are safe: what it does not know, it drops.
package struct InputDecoder: Sendable {
  private var pending: ArraySlice<UInt8> = []

  private static let escape: UInt8 = 0x1B
  private static let (pasteStart, pasteEnd) = (Array("\u{1B}[200~".utf8), Array("\u{1B}[201~".utf8))

  package init() {}

  /// How long to wait for the rest of a sequence before calling `flush`. Nil if none has begun.
  package var patience: Duration? { pending.isEmpty ? nil : .milliseconds(pending.count == 1 ? 30 : 500) }

  package mutating func decode(_ bytes: [UInt8]) -> [Input] {
    pending += bytes
    var inputs: [Input] = []
    while let (input, length) = next() {
      pending = pending.dropFirst(length)
      if let input { inputs.append(input) }
    }
    return inputs
  }

  /// Gives up on an unfinished sequence. A lone escape was the key.
  package mutating func flush() -> [Input] {
    defer { pending = [] }
    if pending.starts(with: Self.pasteStart) { return [Self.paste(pending.dropFirst(Self.pasteStart.count))] }
    return pending == [Self.escape] ? [.key(.escape)] : []
  }

  /// The first input and its length in bytes. Nil if more bytes are needed.
  private func next() -> (input: Input?, length: Int)? {
    guard let first = pending.first else { return nil }
    switch first {
    case Self.escape: return sequence()
    case 0x0D, 0x0A: return (.key(.enter), 1)
    case 0x09: return (.key(.tab), 1)
    case 0x7F, 0x08: return (.key(.backspace), 1)
    case 0x01...0x1A: return (.key(.control(Character(Unicode.Scalar(first + 0x60)))), 1)
    case 0..<0x20: return (nil, 1)
    default:
      let length = max(1, (~first).leadingZeroBitCount)
      let bytes = pending.prefix(length)
      guard length <= 4, bytes.dropFirst().allSatisfy({ $0 & 0xC0 == 0x80 }) else { return (nil, 1) }
      return bytes.count < length
        ? nil : (String(validating: bytes, as: UTF8.self)?.first.map { .key(.character($0)) }, length)
    }
  }

  private func sequence() -> (input: Input?, length: Int)? {
    guard let kind = pending.dropFirst().first else { return nil }
    let body = pending.dropFirst(2)
    switch Unicode.Scalar(kind) {
    case "[" where pending.starts(with: Self.pasteStart):
      let text = pending.dropFirst(Self.pasteStart.count)
      return text.firstRange(of: Self.pasteEnd).map {
        (Self.paste(text[..<$0.lowerBound]), $0.upperBound - pending.startIndex)
      }
    case "[", "O":
      guard let end = body.firstIndex(where: { !(0x20...0x3F).contains($0) }) else { return nil }
      // A sequence that another breaks into is dropped, and the other is read.
      guard (0x40...0x7E).contains(body[end]) else { return (nil, end - pending.startIndex) }
      return (
        Self.input(String(decoding: body[..<end], as: UTF8.self), final: Unicode.Scalar(body[end])),
        end + 1 - pending.startIndex
      )
    case "]":
      guard let end = body.firstIndex(where: { $0 < 0x20 }), body[end] != Self.escape || end + 1 < body.endIndex else {
        return nil
      }
      let terminator = body[end] == 0x07 ? 1 : body[end...].starts(with: [Self.escape, 0x5C]) ? 2 : 0
      return (Self.background(String(decoding: body[..<end], as: UTF8.self)), end + terminator - pending.startIndex)
    case "\u{7F}": return (.key(.control("w")), 2)
    case "b", "d", "f": return (.key(.alt(Character(Unicode.Scalar(kind)))), 2)
    // Any other key has simply been typed soon after Escape.
    default: return (.key(.escape), 1)
    }
  }

  private static func paste(_ bytes: ArraySlice<UInt8>) -> Input {
    .paste(String(String(decoding: bytes, as: UTF8.self).map { $0.isNewline ? "\n" : $0 }))
  }

  private static func input(_ parameters: String, final: Unicode.Scalar) -> Input? {
    let numbers = parameters.trimmingPrefix("<").split(separator: ";").compactMap { UInt16($0).map(Int.init) }
    switch final {
    case "M" where numbers.count == 3, "m" where numbers.count == 3:
      return mouse(code: numbers[0], isRelease: final == "m").map {
        .mouse($0, Point(x: numbers[1] - 1, y: numbers[2] - 1))
      }
    case "A"..."D":
      let direction = Key.Direction.allCases[Int(final.value) - 0x41]
      let modifiers = numbers.count > 1 ? numbers[1] : 1
      return .key(modifiers == 2 ? .shiftArrow(direction) : modifiers > 2 ? .wordArrow(direction) : .arrow(direction))
    case "H": return .key(.home)
    case "F": return .key(.end)
    case "Z": return .key(.backTab)
    case "I": return .focused
    case "~":
      let keys: [Int: Key] = [1: .home, 7: .home, 4: .end, 8: .end, 3: .delete, 5: .pageUp, 6: .pageDown]
      return keys[numbers.first ?? 0].map(Input.key)
    default: return nil
    }
  }

  /// The low two bits of a code are the button, 32 is motion and 64 the wheel.
  private static func mouse(code: Int, isRelease: Bool) -> MouseAction? {
    if code & 64 != 0 { return .wheel([.up, .down, .left, .right][code & 3]) }
    return code & 3 != 0 ? nil : isRelease ? .release : code & 32 != 0 ? .drag : .press
  }

  /// Reads `11;rgb:1e1e/1e1e/2e2e`.
  private static func background(_ reply: String) -> Input? {
    guard reply.hasPrefix("11;rgb:") else { return nil }
    let parts = reply.dropFirst("11;rgb:".count).split(separator: "/").compactMap {
      UInt8(($0 + $0).prefix(2), radix: 16)
    }
    return parts.count == 3 ? .background(parts.reduce(0) { $0 << 8 | UInt32($1) }) : nil
  }
}
