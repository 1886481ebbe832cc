/// A colour of text or of its background.
package enum Color: Equatable, Sendable {
  /// The terminal's own, which its theme has made readable on its background.
  case red, green, yellow, blue, magenta, cyan
  /// `0xRRGGBB`, approximated where the terminal has fewer colours.
  case rgb(UInt32)
}

/// How text looks.
package struct Style: Equatable, Sendable {
  package var color: Color?
  package var isBold = false
  package var isDim = false
  package var isStruck = false
  package var isReversed = false

  package init(
    _ color: Color? = nil, bold: Bool = false, dim: Bool = false, struck: Bool = false, reversed: Bool = false
  ) {
    (self.color, isBold, isDim, isStruck, isReversed) = (color, bold, dim, struck, reversed)
  }

  package static let plain = Style()
  package static let bold = Style(bold: true)
  package static let dim = Style(dim: true)
}

/// What a terminal can show.
package enum ColorDepth: Sendable {
  /// No escape sequences at all.
  case none
  case sixteen, twoFiftySix, trueColor

  /// The depth that a terminal claims by its `TERM` and `COLORTERM`.
  package init(term: String?, colorTerm: String?) {
    self =
      colorTerm == "truecolor" || colorTerm == "24bit"
      ? .trueColor : term?.contains("256") == true ? .twoFiftySix : .sixteen
  }

  /// The sequence that turns a style on. Empty for the plain style.
  func sequence(for style: Style) -> String {
    guard self != .none, style != .plain else { return "" }
    let attributes = [(style.isBold, "1"), (style.isDim, "2"), (style.isReversed, "7"), (style.isStruck, "9")]
    return "\u{1B}["
      + (attributes.filter(\.0).map(\.1) + [style.color.map(code)].compactMap(\.self)).joined(separator: ";") + "m"
  }

  private func code(for color: Color) -> String {
    switch color {
    case .red: return "31"
    case .green: return "32"
    case .yellow: return "33"
    case .blue: return "34"
    case .magenta: return "35"
    case .cyan: return "36"
    case .rgb(let rgb):
      let parts = [rgb >> 16, rgb >> 8, rgb].map { Int($0 & 0xFF) }
      if self == .trueColor { return "38;2;\(parts[0]);\(parts[1]);\(parts[2])" }
      // The levels of the colour cube are 0, 95, 135, 175, 215 and 255.
      if self == .twoFiftySix {
        return "38;5;\(16 + parts.reduce(0) { $0 * 6 + ($1 < 48 ? 0 : max(1, ($1 - 35) / 40)) })"
      }
      let (low, high) = (parts.min() ?? 0, parts.max() ?? 0)
      // Black or white could be the background, so a grey is left in the terminal's own text colour.
      guard high - low > 40 else { return "39" }
      return String(30 + parts.reversed().reduce(0) { $0 * 2 + ($1 * 5 > low * 3 + high * 2 ? 1 : 0) })
    }
  }
}
