/// Where the members of an object lie in a JSON text, so that one can be changed and every other byte stay.
package struct JSONOutline {
  package struct Member {
    package let key: String
    /// From the key's opening quote to the end of the value.
    package let range: Range<Int>
    package let value: Range<Int>
  }

  /// From the opening brace to after the closing one.
  package let range: Range<Int>
  package private(set) var members: [Member] = []

  /// Nil unless an object starts at `start`, after any white space.
  ///
  /// - Parameter text: Valid JSON.
  package init?(ofObjectAt start: Int, in text: [UInt8]) {
    let opening = Self.skippingSpace(from: start, in: text)
    guard opening < text.count, text[opening] == UInt8(ascii: "{") else { return nil }
    var position = Self.skippingSpace(from: opening + 1, in: text)
    while position < text.count, text[position] == UInt8(ascii: "\"") {
      let keyEnd = Self.endOfValue(at: position, in: text)
      let colon = Self.skippingSpace(from: keyEnd, in: text)
      let valueStart = Self.skippingSpace(from: colon + 1, in: text)
      let valueEnd = Self.endOfValue(at: valueStart, in: text)
      guard let key = try? JSONParser(Array(text[position..<keyEnd]), maximumDepth: 1).value().string else {
        return nil
      }
      members.append(Member(key: key, range: position..<valueEnd, value: valueStart..<valueEnd))
      position = Self.skippingSpace(from: valueEnd, in: text)
      let hasMore = position < text.count && text[position] == UInt8(ascii: ",")
      if hasMore { position = Self.skippingSpace(from: position + 1, in: text) }
    }
    range = opening..<min(text.count, position + 1)
  }

  /// The member that counts for a key, which is the last.
  package subscript(key: String) -> Member? { members.last { $0.key == key } }

  private static func skippingSpace(from start: Int, in text: [UInt8]) -> Int {
    text[min(start, text.count)...].firstIndex { $0 > UInt8(ascii: " ") } ?? text.count
  }

  private static func endOfValue(at start: Int, in text: [UInt8]) -> Int {
    var depth = 0
    var position = start
    while position < text.count {
      switch Unicode.Scalar(text[position]) {
      case "\"":
        position = endOfString(at: position, in: text)
        if depth == 0 { return position }
        continue
      case "{", "[": depth += 1
      case "}", "]":
        if depth <= 1 { return position + depth }
        depth -= 1
      case ",", " ", "\t", "\r", "\n": if depth == 0 { return position }
      default: break
      }
      position += 1
    }
    return text.count
  }

  private static func endOfString(at start: Int, in text: [UInt8]) -> Int {
    var position = start + 1
    while position < text.count, text[position] != UInt8(ascii: "\"") {
      position += text[position] == UInt8(ascii: "\\") ? 2 : 1
    }
    return min(text.count, position + 1)
  }
}
