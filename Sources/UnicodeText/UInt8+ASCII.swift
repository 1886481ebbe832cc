/// Names for the bytes of UTF-8 text. They are inlinable, so they cost nothing in another module's inner loop.
extension UInt8 {
  @inlinable package static var tab: UInt8 { UInt8(ascii: "\t") }
  @inlinable package static var lineFeed: UInt8 { UInt8(ascii: "\n") }
  @inlinable package static var carriageReturn: UInt8 { UInt8(ascii: "\r") }
  @inlinable package static var space: UInt8 { UInt8(ascii: " ") }

  @inlinable package var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
  @inlinable package var isSpaceOrTab: Bool { self == .space || self == .tab }

  @inlinable package var isASCII: Bool { self < 0x80 }
  @inlinable package var isASCIIDigit: Bool { isBetween("0", and: "9") }
  @inlinable package var isASCIIUppercase: Bool { isBetween("A", and: "Z") }
  @inlinable package var isASCIILowercase: Bool { isBetween("a", and: "z") }
  @inlinable package var isASCIILetter: Bool { isASCIILowercase || isASCIIUppercase }
  @inlinable package var isASCIIHexDigit: Bool { isASCIIDigit || isBetween("a", and: "f") || isBetween("A", and: "F") }

  /// Whether this is a space or a visible ASCII character.
  @inlinable package var isPrintableASCII: Bool { isBetween(" ", and: "~") }

  /// Whether this is one of the control characters that come before the space.
  @inlinable package var isC0Control: Bool { self < .space }

  /// Whether this continues a character that an earlier byte has started.
  @inlinable package var isUTF8Continuation: Bool { UTF8.isContinuation(self) }

  /// The lower-case letter for an upper-case ASCII one, and any other byte as it is.
  @inlinable package var asciiLowercased: UInt8 {
    let caseBit = UInt8(ascii: "a") ^ UInt8(ascii: "A")
    return isASCIIUppercase ? self | caseBit : self
  }

  /// Whether this lies between two ASCII characters, both included.
  @inlinable package func isBetween(_ first: Unicode.Scalar, and last: Unicode.Scalar) -> Bool {
    // A byte below `first` wraps around to a large number, so one comparison tests both ends.
    self &- UInt8(ascii: first) <= UInt8(ascii: last) &- UInt8(ascii: first)
  }
}
