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
    var (values, line, counted) = ([(value: JSON, line: Int)](), 1, 0)
    while peek() != nil {
      line += bytes[counted..<position].count { $0 == 0x0A }
      counted = position
      values.append((try value(depth: 0), line))
      // Taskwarrior before 2.4 ended each line with a comma.
      _ = take(",")
    }
    return values
  }

  private mutating func value(depth: Int) throws(Failure) -> JSON {
    guard let first = peek().map(Unicode.Scalar.init) else { throw expected("a value") }
    guard valuesLeft > 0 else { throw failure("there are too many values", limit: .values) }
    valuesLeft -= 1
    guard first == "[" || first == "{" else { return try first == "\"" ? .string(string()) : word() }
    guard depth < maximumDepth else { throw failure("it nests deeper than \(maximumDepth) levels") }
    position += 1
    if first == "[" {
      var items: [JSON] = []
      while !take("]") {
        guard items.isEmpty || take(",") else { throw expected("a comma or ]") }
        items.append(try value(depth: depth + 1))
      }
      return .array(items)
    }
    var pairs: [(key: String, value: JSON)] = []
    while !take("}") {
      guard pairs.isEmpty || take(",") else { throw expected("a comma or }") }
      guard peek() == 0x22 else { throw expected("a key in double quotes") }
      let key = try string()
      guard take(":") else { throw expected("a colon") }
      pairs.append((key, try value(depth: depth + 1)))
    }
    return .object(pairs)
  }

  /// A number, `true`, `false` or `null`.
  private mutating func word() throws(Failure) -> JSON {
    let run = bytes[position...].prefix {
      ($0 | 0x20) &- 0x61 < 26 || $0 &- 0x30 < 10 || $0 == 0x2B || $0 == 0x2D || $0 == 0x2E
    }
    guard run.count <= maximumStringBytes else { throw failure("a number is too long", limit: .stringBytes) }
    let text = String(decoding: run, as: UTF8.self)
    let value: JSON? =
      switch text {
      case "true": true
      case "false": false
      case "null": JSON.null
      default: Self.isNumber(run) ? Int(text).map(JSON.number) ?? .decimal(text) : nil
      }
    guard let value else { throw expected("a value") }
    position = run.endIndex
    return value
  }

  private static func isNumber(_ text: ArraySlice<UInt8>) -> Bool {
    var rest = text
    func skip(_ choices: String) -> Bool { rest.first.map(choices.utf8.contains) == true && rest.popFirst() != nil }
    func digits() -> Bool {
      let count = rest.prefix { $0 &- 0x30 < 10 }.count
      rest = rest.dropFirst(count)
      return count > 0
    }
    _ = skip("-")
    guard skip("0") || digits(), !skip(".") || digits() else { return false }
    guard skip("eE") else { return rest.isEmpty }
    _ = skip("+-")
    return digits() && rest.isEmpty
  }

  private mutating func string() throws(Failure) -> String {
    position += 1
    var (text, start) = ([UInt8](), position)
    while position < bytes.count, bytes[position] != 0x22 {
      guard bytes[position] >= 0x20 else { throw failure("a string has a raw line break or control character") }
      guard bytes[position] == 0x5C else {
        position += 1
        continue
      }
      text += bytes[start..<position]
      UTF8.encode(try escape()) { text.append($0) }
      start = position
    }
    guard position < bytes.count else { throw expected("a closing quote") }
    guard text.count + position - start <= maximumStringBytes else {
      throw failure("a string is too long", limit: .stringBytes)
    }
    text += bytes[start..<position]
    guard let string = String(validating: text, as: UTF8.self) else { throw failure("a string is not UTF-8") }
    guard allowsAnyMarks || !string.hasTooManyMarksInARow else {
      throw failure("a string has more than \(String.mostMarksInARow) combining marks in a row")
    }
    position += 1
    return string
  }

  private static let escapes: [Unicode.Scalar: Unicode.Scalar] = [
    "\"": "\"", "\\": "\\", "/": "/", "b": "\u{8}", "f": "\u{C}", "n": "\n", "r": "\r", "t": "\t",
  ]

  private mutating func escape() throws(Failure) -> Unicode.Scalar {
    if let simple = bytes[(position + 1)...].first.flatMap({ Self.escapes[Unicode.Scalar($0)] }) {
      position += 2
      return simple
    }
    guard let unit = codeUnit() else { throw failure("a string has an unknown or unfinished escape") }
    position += 6
    // Half a surrogate pair, as a program that cuts text leaves it, is no character.
    guard UTF16.isLeadSurrogate(unit), let low = codeUnit(), UTF16.isTrailSurrogate(low) else {
      return Unicode.Scalar(unit) ?? "\u{FFFD}"
    }
    position += 6
    return Unicode.Scalar(0x10000 + UInt32(unit & 0x3FF) << 10 + UInt32(low & 0x3FF)) ?? "\u{FFFD}"
  }

  private func codeUnit() -> UInt16? {
    let text = String(decoding: bytes[position...].prefix(6), as: UTF8.self)
    return text.count == 6 && text.hasPrefix("\\u") && text.dropFirst(2).allSatisfy(\.isHexDigit)
      ? UInt16(text.dropFirst(2), radix: 16) : nil
  }

  /// The next byte that is not white space.
  private mutating func peek() -> UInt8? {
    while position < bytes.count {
      let byte = bytes[position]
      guard byte == 0x20 || byte == 0x0A || byte == 0x0D || byte == 0x09 else { return byte }
      position += 1
    }
    return nil
  }

  private mutating func take(_ mark: Unicode.Scalar) -> Bool {
    guard peek() == UInt8(ascii: mark) else { return false }
    position += 1
    return true
  }

  private func expected(_ what: String) -> Failure {
    let found = String(decoding: bytes[position...].prefix(20).prefix { $0 != 0x0A }, as: UTF8.self)
    return failure(
      position < bytes.count
        ? "\(found.quoted) stands where \(what) should" : "the text ends where \(what) should follow")
  }

  private func failure(_ reason: String, limit: Limit? = nil) -> Failure {
    let before = bytes[..<position]
    let line = before[(before.lastIndex(of: 0x0A).map { $0 + 1 } ?? 0)...]
    let column = line.count { $0 & 0xC0 != 0x80 } + 1
    return Failure(line: before.count { $0 == 0x0A } + 1, column: column, reason: reason, limit: limit)
  }
}
