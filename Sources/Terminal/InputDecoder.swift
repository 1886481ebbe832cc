import UnicodeText

/// Turns the bytes from a terminal into input. Any bytes are safe: what it does not know, it drops.
package struct InputDecoder: Sendable {
  /// What the first `length` of the pending bytes mean. With no input, they are dropped.
  private typealias Token = (input: Input?, length: Int)

  private var pending: ArraySlice<UInt8> = []

  private static let escape: UInt8 = 0x1B
  private static let bell: UInt8 = 0x07
  private static let stringTerminator = Array("\u{1B}\\".utf8)
  private static let pasteStart = Array("\u{1B}[200~".utf8)
  private static let pasteEnd = Array("\u{1B}[201~".utf8)

  package init() {}

  /// How long to wait for the rest of a sequence before calling `flush`. Nil if none has begun.
  package var patience: Duration? {
    switch pending.count {
    case 0: nil
    // One byte is most likely the Escape key, which should act at once.
    case 1: .milliseconds(30)
    default: .milliseconds(500)
    }
  }

  /// The input that these bytes complete. The start of an unfinished sequence is kept for the next call.
  package mutating func decode(_ bytes: [UInt8]) -> [Input] {
    pending += bytes
    var inputs: [Input] = []
    while let token = nextToken() {
      pending = pending.dropFirst(token.length)
      if let input = token.input { inputs.append(input) }
    }
    return inputs
  }

  /// Gives up on an unfinished sequence. A lone escape was the key.
  package mutating func flush() -> [Input] {
    defer { pending = [] }
    if pending.starts(with: Self.pasteStart) { return [Input(pasted: pending.dropFirst(Self.pasteStart.count))] }
    return pending == [Self.escape] ? [.key(.escape)] : []
  }

  // Each of the functions below returns nil if it needs more bytes.

  private func nextToken() -> Token? {
    guard let first = pending.first else { return nil }
    switch Unicode.Scalar(first) {
    case "\u{1B}": return escapeSequence()
    case "\r", "\n": return (.key(.enter), 1)
    case "\t": return (.key(.tab), 1)
    case "\u{7F}", "\u{8}": return (.key(.backspace), 1)
    case "\u{1}"..."\u{1A}":
      // Ctrl with a letter sends the letter's place in the alphabet.
      let letter = Unicode.Scalar(UInt8(ascii: "a") + first - 1)
      return (.key(.control(Character(letter))), 1)
    case _ where first.isC0Control: return (nil, 1)
    default: return character(startingWith: first)
    }
  }

  private func character(startingWith first: UInt8) -> Token? {
    // In UTF-8, the first of several bytes starts with as many one bits as there are bytes.
    let leadingOnes = (~first).leadingZeroBitCount
    let length = max(1, leadingOnes)
    let bytes = pending.prefix(length)
    guard length <= 4, bytes.dropFirst().allSatisfy(\.isUTF8Continuation) else { return (nil, 1) }
    guard bytes.count == length else { return nil }
    guard let character = String(validating: bytes, as: UTF8.self)?.first else { return (nil, length) }
    return (.key(.character(character)), length)
  }

  private func escapeSequence() -> Token? {
    guard let second = pending.dropFirst().first else { return nil }
    let body = pending.dropFirst(2)
    switch Unicode.Scalar(second) {
    case "[" where pending.starts(with: Self.pasteStart): return paste()
    case "[", "O": return controlSequence(body)
    case "]": return reply(body)
    // Alt with Backspace deletes a word, as Ctrl-W does.
    case "\u{7F}": return (.key(.control("w")), 2)
    case "b", "d", "f": return (.key(.alt(Character(Unicode.Scalar(second)))), 2)
    // Any other key has simply been typed soon after Escape.
    default: return (.key(.escape), 1)
    }
  }

  private func paste() -> Token? {
    let text = pending.dropFirst(Self.pasteStart.count)
    guard let end = text.firstRange(of: Self.pasteEnd) else { return nil }
    return (Input(pasted: text[..<end.lowerBound]), length(upTo: end.upperBound))
  }

  /// Reads parameters, such as `1;2`, and the final byte that says what they are for.
  private func controlSequence(_ body: ArraySlice<UInt8>) -> Token? {
    let parameters = body.prefix { $0.isBetween(" ", and: "?") }
    let end = parameters.endIndex
    guard end < body.endIndex else { return nil }
    // A sequence that another breaks into is dropped, and the other is read.
    guard body[end].isBetween("@", and: "~") else { return (nil, length(upTo: end)) }
    let input = Input(parameters: String(decoding: parameters, as: UTF8.self), final: Unicode.Scalar(body[end]))
    return (input, length(upTo: end + 1))
  }

  /// Reads the answer to a query. It ends with a bell or the string terminator, or where another control breaks in.
  private func reply(_ body: ArraySlice<UInt8>) -> Token? {
    let text = body.prefix { !$0.isC0Control }
    let rest = body[text.endIndex...]
    if rest.isEmpty || rest == [Self.escape] { return nil }
    var end = text.endIndex
    if rest.first == Self.bell { end += 1 }
    if rest.starts(with: Self.stringTerminator) { end += Self.stringTerminator.count }
    return (Input(reply: String(decoding: text, as: UTF8.self)), length(upTo: end))
  }

  private func length(upTo index: Int) -> Int { index - pending.startIndex }
}
