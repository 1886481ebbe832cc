import UnicodeText

/// A value to write, in a form that every YAML 1.1 and 1.2 library reads back unchanged.
enum YAMLScalar {
  case text(String)
  /// A number, date or UUID, which is safe without quotes.
  case literal(String)
  case list([String])

  /// - Parameter style: The quoting of the value being replaced, kept where it can hold the new one.
  func rendered(like style: YAMLNode.Style? = nil, inFlow: Bool = false) -> String {
    switch self {
    case .list(let items):
      return "[" + items.map { Self.text($0).rendered(inFlow: true) }.joined(separator: ", ") + "]"
    case .text(let text), .literal(let text):
      if style == .singleQuoted, !text.unicodeScalars.contains(where: Self.needsEscape) {
        return "'" + text.unicodeScalars.map { $0 == "'" ? "''" : String($0) }.joined() + "'"
      }
      let isSafe =
        if case .literal = self { !inFlow || !text.contains(":") } else { Self.isPlain(text, inFlow: inFlow) }
      return isSafe && style != .doubleQuoted && style != .singleQuoted ? text : Self.doubleQuoted(text)
    }
  }

  private static let reservedWords: Set = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"]

  /// Only text that starts with a letter goes bare, which rules out every indicator, number and date at once.
  private static func isPlain(_ text: String, inFlow: Bool) -> Bool {
    let scalars = Array(text.unicodeScalars)
    guard let first = scalars.first, let last = scalars.last, first.properties.isAlphabetic,
      !last.properties.isWhitespace, last != ":", !reservedWords.contains(text.lowercased()), !isExponent(text)
    else { return false }
    return !scalars.contains { needsEscape($0) || (inFlow && ",[]{}:?#".unicodeScalars.contains($0)) }
      && !zip(scalars, scalars.dropFirst()).contains { ($0, $1) == (":", " ") || ($0, $1) == (" ", "#") }
  }

  /// Some libraries take `e3` for a number.
  private static func isExponent(_ text: String) -> Bool {
    "eE".contains(text.prefix(1)) && Int(text.dropFirst()) != nil
  }

  private static func needsEscape(_ scalar: Unicode.Scalar) -> Bool {
    scalar.isUnprintable || [0xFEFF, 0xFFFE, 0xFFFF].contains(scalar.value)
  }

  private static func doubleQuoted(_ text: String) -> String {
    let escaped = text.unicodeScalars.map { scalar in
      switch scalar {
      case "\"": "\\\""
      case "\\": "\\\\"
      case "\n": "\\n"
      case "\t": "\\t"
      case _ where needsEscape(scalar): "\\u" + Int(scalar.value).padded(to: 4, radix: 16)
      default: String(scalar)
      }
    }
    return "\"" + escaped.joined() + "\""
  }
}
