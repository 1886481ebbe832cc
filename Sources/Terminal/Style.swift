/// A colour of text.
package enum Color: Equatable, Sendable {
  /// The terminal's own, or a shade that suits its background where that is known.
  case red, green, yellow, blue, magenta, cyan
  /// `0xRRGGBB`, approximated where the terminal has fewer colours.
  case rgb(UInt32)
}

/// How text looks, whatever the terminal.
package struct Style: Equatable, Sendable {
  package var color: Color?
  package var isBold = false
  package var isDim = false
  package var isItalic = false
  package var isUnderlined = false
  package var isStruck = false
  package var isReversed = false
  /// Whether the text lies on a tint of its own colour, or of grey if it has none. Not every terminal can show that.
  package var isTinted = false
  /// Whether that tint is grey whatever the text's colour.
  package var isOnGrey = false

  package init(
    _ color: Color? = nil, bold: Bool = false, dim: Bool = false, struck: Bool = false, reversed: Bool = false,
    tinted: Bool = false
  ) {
    self.color = color
    isBold = bold
    isDim = dim
    isStruck = struck
    isReversed = reversed
    isTinted = tinted
  }

  package static let plain = Style()
  package static let bold = Style(bold: true)
  package static let dim = Style(dim: true)
}
