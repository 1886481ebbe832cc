import UnicodeText

extension UInt8 {
  static var quote: UInt8 { UInt8(ascii: "\"") }
  static var backslash: UInt8 { UInt8(ascii: "\\") }

  /// Whether this can be part of a number, `true`, `false` or `null`, or of a misspelling of one.
  var isWordByte: Bool {
    switch Unicode.Scalar(self) {
    case "+", "-", ".": true
    default: isASCIILetter || isASCIIDigit
    }
  }
}

extension ArraySlice<UInt8> {
  /// Whether this is a number by JSON's grammar: no leading plus or zeros, and digits on both sides of a point.
  var isJSONNumber: Bool {
    var rest = self
    rest.skip(oneOf: "-")
    if !rest.skip(oneOf: "0") {
      guard rest.skipDigits() else { return false }
    }
    if rest.skip(oneOf: ".") {
      guard rest.skipDigits() else { return false }
    }
    if rest.skip(oneOf: "eE") {
      rest.skip(oneOf: "+-")
      guard rest.skipDigits() else { return false }
    }
    return rest.isEmpty
  }

  /// Drops the first byte if it is one of `choices`, and returns whether it was.
  @discardableResult
  private mutating func skip(oneOf choices: String) -> Bool {
    guard let first, choices.utf8.contains(first) else { return false }
    self = dropFirst()
    return true
  }

  /// Drops the digits at the start, and returns whether there were any.
  private mutating func skipDigits() -> Bool {
    let countBefore = count
    self = drop { $0.isASCIIDigit }
    return count < countBefore
  }
}
