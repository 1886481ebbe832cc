/// The bytes that have a meaning in the text formats.
enum InputByte {
  static let lineFeed = UInt8(ascii: "\n")
  static let space = UInt8(ascii: " ")
  static let quote = UInt8(ascii: "\"")
  static let apostrophe = UInt8(ascii: "'")
  static let openingBracket = UInt8(ascii: "[")
  static let closingBracket = UInt8(ascii: "]")

  static func isSpaceOrControl(_ byte: UInt8) -> Bool { byte <= space }
}
