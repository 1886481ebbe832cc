import UnicodeText

/// Reads JSON strictly, to a limited depth. Any bytes are safe to give it.
package struct JSONParser {
  package struct Failure: Error, CustomStringConvertible {
    /// Both counted from 1.
    package let line: Int
    package let column: Int
    package let reason: String
    /// The limit that the text is past, if that is all that is known to be wrong with it.
    package let limit: Limit?

    package var description: String { "At line \(line), column \(column), \(reason)." }
  }

  package enum Limit: Sendable {
    case values, stringBytes
  }

  private let bytes: [UInt8]
  private let maximumDepth: Int
  private let maximumStringBytes: Int
  private let allowsAnyMarks: Bool
  private var valuesLeft: Int
  private var position = 0

  /// - Parameters:
  ///   - maximumValues: How many values there may be in all, arrays and objects among them.
  ///   - allowsAnyMarks: Whether a string may have so many combining marks in a row that it is slow to compare.
  package init(
    _ bytes: [UInt8], maximumDepth: Int, maximumValues: Int = .max, maximumStringBytes: Int = .max,
    allowsAnyMarks: Bool = false
  ) {
    self.allowsAnyMarks = allowsAnyMarks
    self.bytes = bytes
    self.maximumDepth = maximumDepth
    self.maximumStringBytes = maximumStringBytes
    valuesLeft = maximumValues
  }

  /// The one value that the text holds.
  package consuming func value() throws(Failure) -> JSON {
    let value = try value(depth: 0)
    guard peek() == nil else { throw failure("there is more after the value") }
    return value
  }

  /// Values one after another, as in JSON Lines or pages that were saved to one file, each with its first line.
  package consuming func values() throws(Failure) -> [(value: JSON, line: Int)] {
    var values: [(value: JSON, line: Int)] = []
    var line = 1
    var countedUpTo = 0
    while peek() != nil {
      line += bytes[countedUpTo..<position].count { $0 == .lineFeed }
      countedUpTo = position
      values.append((try value(depth: 0), line))
      // Taskwarrior before 2.4 ended each line with a comma.
      _ = take(",")
    }
    return values
  }

  // MARK: Values

  private mutating func value(depth: Int) throws(Failure) -> JSON {
    guard let first = peek() else { throw expected("a value") }
    guard valuesLeft > 0 else { throw failure("there are too many values", limit: .values) }
    valuesLeft -= 1
    switch Unicode.Scalar(first) {
    case "[": return try array(depth: depth)
    case "{": return try object(depth: depth)
    case "\"": return .string(try string())
    default: return try word()
    }
  }

  private mutating func array(depth: Int) throws(Failure) -> JSON {
    try takeOpeningBracket(depth: depth)
    var items: [JSON] = []
    while !take("]") {
      if !items.isEmpty {
        guard take(",") else { throw expected("a comma or ]") }
      }
      items.append(try value(depth: depth + 1))
    }
    return .array(items)
  }

  private mutating func object(depth: Int) throws(Failure) -> JSON {
    try takeOpeningBracket(depth: depth)
    var pairs: [(key: String, value: JSON)] = []
    while !take("}") {
      if !pairs.isEmpty {
        guard take(",") else { throw expected("a comma or }") }
      }
      guard peek() == .quote else { throw expected("a key in double quotes") }
      let key = try string()
      guard take(":") else { throw expected("a colon") }
      pairs.append((key, try value(depth: depth + 1)))
    }
    return .object(pairs)
  }

  private mutating func takeOpeningBracket(depth: Int) throws(Failure) {
    guard depth < maximumDepth else { throw failure("it nests deeper than \(maximumDepth) levels") }
    position += 1
  }

  /// Reads a number, `true`, `false` or `null`.
  private mutating func word() throws(Failure) -> JSON {
    let word = bytes[position...].prefix { $0.isWordByte }
    guard word.count <= maximumStringBytes else { throw failure("a number is too long", limit: .stringBytes) }
    guard let value = Self.meaning(of: word) else { throw expected("a value") }
    position = word.endIndex
    return value
  }

  private static func meaning(of word: ArraySlice<UInt8>) -> JSON? {
    let text = String(decoding: word, as: UTF8.self)
    switch text {
    case "true": return .bool(true)
    case "false": return .bool(false)
    case "null": return .null
    default:
      guard word.isJSONNumber else { return nil }
      guard let integer = Int(text) else { return .decimal(text) }
      return .number(integer)
    }
  }

  // MARK: Strings

  /// Reads a string, from its opening quote to its closing one.
  private mutating func string() throws(Failure) -> String {
    position += 1
    var text: [UInt8] = []
    // The bytes between escapes are copied in one go.
    var uncopiedStart = position
    while position < bytes.count, bytes[position] != .quote {
      if bytes[position].isC0Control { throw failure("a string has a raw line break or control character") }
      guard bytes[position] == .backslash else {
        position += 1
        continue
      }
      text += bytes[uncopiedStart..<position]
      UTF8.encode(try escape()) { text.append($0) }
      uncopiedStart = position
    }
    guard position < bytes.count else { throw expected("a closing quote") }
    let uncopied = bytes[uncopiedStart..<position]
    guard text.count + uncopied.count <= maximumStringBytes else {
      throw failure("a string is too long", limit: .stringBytes)
    }
    text += uncopied
    let string = try validated(text)
    position += 1
    return string
  }

  private func validated(_ text: [UInt8]) throws(Failure) -> String {
    guard let string = String(validating: text, as: UTF8.self) else { throw failure("a string is not UTF-8") }
    guard allowsAnyMarks || !string.hasTooManyMarksInARow else {
      throw failure("a string has more than \(String.mostMarksInARow) combining marks in a row")
    }
    return string
  }

  private static let shortEscapes: [Unicode.Scalar: Unicode.Scalar] = [
    "\"": "\"", "\\": "\\", "/": "/", "b": "\u{8}", "f": "\u{C}", "n": "\n", "r": "\r", "t": "\t",
  ]
  /// The length of `\u` and four hexadecimal digits.
  private static let unicodeEscapeLength = 6
  private static let replacementCharacter: Unicode.Scalar = "\u{FFFD}"

  /// Reads an escape, from its backslash on.
  private mutating func escape() throws(Failure) -> Unicode.Scalar {
    if position + 1 < bytes.count, let scalar = Self.shortEscapes[Unicode.Scalar(bytes[position + 1])] {
      position += 2
      return scalar
    }
    guard let unit = peekUnicodeEscape() else { throw failure("a string has an unknown or unfinished escape") }
    position += Self.unicodeEscapeLength
    if UTF16.isLeadSurrogate(unit), let trail = peekUnicodeEscape(), UTF16.isTrailSurrogate(trail) {
      position += Self.unicodeEscapeLength
      return Self.scalar(lead: unit, trail: trail)
    }
    // Half a surrogate pair, as a program that cuts text leaves it, is no character.
    return Unicode.Scalar(unit) ?? Self.replacementCharacter
  }

  /// Each half of a surrogate pair holds ten bits of the character's distance from U+10000.
  private static func scalar(lead: UInt16, trail: UInt16) -> Unicode.Scalar {
    let highBits = UInt32(lead & 0x3FF) << 10
    let lowBits = UInt32(trail & 0x3FF)
    return Unicode.Scalar(0x10000 + highBits + lowBits) ?? replacementCharacter
  }

  /// The UTF-16 code unit of the `\uXXXX` that comes next, if one does.
  private func peekUnicodeEscape() -> UInt16? {
    let escape = bytes[position...].prefix(Self.unicodeEscapeLength)
    guard escape.count == Self.unicodeEscapeLength, escape.starts(with: "\\u".utf8) else { return nil }
    let digits = escape.dropFirst(2)
    guard digits.allSatisfy(\.isASCIIHexDigit) else { return nil }
    return UInt16(String(decoding: digits, as: UTF8.self), radix: 16)
  }

  // MARK: Moving through the text

  /// Skips white space, and gives the byte after it without taking that.
  private mutating func peek() -> UInt8? {
    while position < bytes.count {
      let byte = bytes[position]
      guard byte.isSpaceOrTab || byte.isLineEnd else { return byte }
      position += 1
    }
    return nil
  }

  /// Takes `mark` if it comes next, and returns whether it did.
  private mutating func take(_ mark: Unicode.Scalar) -> Bool {
    guard peek() == UInt8(ascii: mark) else { return false }
    position += 1
    return true
  }

  // MARK: Failures

  private func expected(_ what: String) -> Failure {
    guard position < bytes.count else { return failure("the text ends where \(what) should follow") }
    let excerpt = bytes[position...].prefix(20).prefix { $0 != .lineFeed }
    let found = String(decoding: excerpt, as: UTF8.self)
    return failure("\(found.quoted) stands where \(what) should")
  }

  private func failure(_ reason: String, limit: Limit? = nil) -> Failure {
    let before = bytes[..<position]
    let earlierLines = before.count { $0 == .lineFeed }
    let bytesOnThisLine = before.reversed().prefix { $0 != .lineFeed }
    let earlierColumns = bytesOnThisLine.count { !$0.isUTF8Continuation }
    return Failure(line: earlierLines + 1, column: earlierColumns + 1, reason: reason, limit: limit)
  }
}
