import UnicodeText

/// A value to write, in a form that every YAML 1.1 and 1.2 library reads back unchanged.
enum YAMLScalar {
  case text(String)
  /// A number, date or UUID, which is safe without quotes.
  case literal(String)
  case list([String])

  /// Writes the value as YAML on one line.
  ///
  /// - Parameters:
  ///   - style: The quoting of the value being replaced, which is kept where it can hold the new one.
  ///   - inFlow: Whether the value stands inside brackets or braces, where more characters have a meaning.
  func rendered(like style: YAMLNode.Style? = nil, inFlow: Bool = false) -> String {
    switch self {
    case .list(let items):
      let renderedItems = items.map { Self.text($0).rendered(inFlow: true) }
      return "[" + renderedItems.joined(separator: ", ") + "]"
    case .text(let text):
      return Self.render(text, like: style, mayBePlain: Self.isPlain(text, inFlow: inFlow))
    case .literal(let text):
      return Self.render(text, like: style, mayBePlain: !inFlow || !text.contains(":"))
    }
  }

  private static func render(_ text: String, like style: YAMLNode.Style?, mayBePlain: Bool) -> String {
    switch style {
    case .singleQuoted: text.unicodeScalars.contains(where: needsEscape) ? doubleQuoted(text) : singleQuoted(text)
    case .doubleQuoted: doubleQuoted(text)
    case .plain, .block, nil: mayBePlain ? text : doubleQuoted(text)
    }
  }

  private static let reservedWords: Set = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"]
  private static let flowIndicators = ",[]{}:?#".unicodeScalars

  /// Whether text reads back as the same text when it is written without quotes.
  private static func isPlain(_ text: String, inFlow: Bool) -> Bool {
    let scalars = Array(text.unicodeScalars)
    guard let first = scalars.first, let last = scalars.last else { return false }
    // Asking for a letter at the start rules out every indicator, number and date at once.
    guard first.properties.isAlphabetic else { return false }
    if last.properties.isWhitespace || last == ":" { return false }
    if reservedWords.contains(text.lowercased()) || isExponent(text) { return false }
    if scalars.contains(where: needsEscape) { return false }
    if inFlow, scalars.contains(where: flowIndicators.contains) { return false }
    return !zip(scalars, scalars.dropFirst()).contains { scalar, next in
      let endsKey = scalar == ":" && next == " "
      let startsComment = scalar == " " && next == "#"
      return endsKey || startsComment
    }
  }

  /// Some libraries take `e3` for a number.
  private static func isExponent(_ text: String) -> Bool {
    "eE".contains(text.prefix(1)) && Int(text.dropFirst()) != nil
  }

  private static func needsEscape(_ scalar: Unicode.Scalar) -> Bool {
    let isByteOrderMark = scalar == "\u{FEFF}"
    let isNoncharacter = scalar == "\u{FFFE}" || scalar == "\u{FFFF}"
    return scalar.isUnprintable || isByteOrderMark || isNoncharacter
  }

  private static func singleQuoted(_ text: String) -> String {
    let escaped = text.unicodeScalars.map { $0 == "'" ? "''" : String($0) }
    return "'" + escaped.joined() + "'"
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
