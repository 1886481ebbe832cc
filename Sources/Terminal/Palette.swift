/// What a terminal can show, and so what a style becomes on it.
package struct Palette: Equatable, Sendable {
  package enum Depth: Sendable {
    /// No escape sequences at all.
    case none
    /// Bold, dim and the like, but no colour.
    case monochrome
    case sixteen, twoFiftySix, trueColor

    /// The depth that a terminal claims by its `TERM` and `COLORTERM`.
    package init(term: String?, colorTerm: String?) {
      if colorTerm == "truecolor" || colorTerm == "24bit" {
        self = .trueColor
      } else if let term, term.contains("256") {
        self = .twoFiftySix
      } else {
        self = .sixteen
      }
    }
  }

  package let depth: Depth
  /// `0xRRGGBB`, if the terminal has said.
  package var background: UInt32?

  package init(_ depth: Depth, background: UInt32? = nil) {
    self.depth = depth
    self.background = background
  }

  /// Whether tinted text looks any different.
  package var canTint: Bool { background != nil && (depth == .trueColor || depth == .twoFiftySix) }

  /// The sequence that turns a style on. Empty for the plain style.
  func sequence(for style: Style) -> String {
    guard depth != .none, style != .plain else { return "" }
    var codes = Self.attributeCodes(for: style)
    if let color = style.color, depth != .monochrome { codes.append(foregroundCode(for: color)) }
    if style.isTinted, canTint, let background {
      codes.append("48;" + extendedCode(for: tint(for: style, on: RGB(background))))
    }
    return codes.isEmpty ? "" : ControlSequence.setStyle(codes: codes)
  }

  private static func attributeCodes(for style: Style) -> [String] {
    var codes: [String] = []
    if style.isBold { codes.append("1") }
    if style.isDim { codes.append("2") }
    if style.isItalic { codes.append("3") }
    if style.isUnderlined { codes.append("4") }
    if style.isReversed { codes.append("7") }
    if style.isStruck { codes.append("9") }
    return codes
  }

  private func foregroundCode(for color: Color) -> String {
    if !canTint, let code = color.terminalCode { return String(code) }
    let shade = shade(of: color)
    guard depth == .sixteen else { return "38;" + extendedCode(for: shade) }
    // Black or white could be the background, so a grey is left in the terminal's own text colour.
    let ownTextColor = "39"
    guard shade.spread > 40 else { return ownTextColor }
    return String(30 + shade.indexAmongEight)
  }

  /// What follows `38;` or `48;` to name a colour beyond the basic ones.
  private func extendedCode(for color: RGB) -> String {
    depth == .trueColor ? "2;\(color.red);\(color.green);\(color.blue)" : "5;\(color.indexAmong256)"
  }

  /// What tinted text lies on: the background, with a little of the text's colour or of grey in it.
  private func tint(for style: Style, on background: RGB) -> RGB {
    guard let color = style.color, !style.isOnGrey else { return background.mixed(with: contrasting, share: 0.09) }
    // With only 256 colours, a fainter tint would be rounded away.
    let share = depth == .trueColor ? 0.16 : 0.3
    return background.mixed(with: shade(of: color), share: share)
  }

  /// The colour as it is shown on this background.
  private func shade(of color: Color) -> RGB {
    switch color {
    case .red: shade(onDark: 0xF47B7B, onLight: 0xC62F35)
    case .green: shade(onDark: 0x62C988, onLight: 0x1A7F43)
    case .yellow: shade(onDark: 0xE3B94F, onLight: 0x926600)
    case .blue: shade(onDark: 0x74AAFA, onLight: 0x1F62CE)
    case .magenta: shade(onDark: 0xCE93F5, onLight: 0x8B3FC6)
    case .cyan: shade(onDark: 0x5BC6D4, onLight: 0x0A7683)
    case .rgb(let packed): legible(RGB(packed))
    }
  }

  private func shade(onDark: UInt32, onLight: UInt32) -> RGB { RGB(isLight ? onLight : onDark) }

  /// The colour, moved away from the background if it is too close to it.
  private func legible(_ color: RGB) -> RGB {
    guard let background else { return color }
    let contrast = abs(RGB(background).brightness - color.brightness)
    return contrast < 50 ? color.mixed(with: contrasting, share: 0.4) : color
  }

  /// An unknown background is taken to be dark.
  private var isLight: Bool {
    guard let background else { return false }
    return RGB(background).brightness > 128
  }

  private var contrasting: RGB { isLight ? .black : .white }
}

extension Palette {
  /// The background that `COLORFGBG` names, as some terminals set it: `15;0` is white on black.
  package static func background(fromColorFGBG value: String?) -> UInt32? {
    guard let field = value?.split(separator: ";").last, let index = Int(field) else { return nil }
    // Of the sixteen colours, 7 is light grey, 8 is dark grey, and those above are bright.
    let isLight = index == 7 || index > 8
    return isLight ? RGB.white.packed : RGB.black.packed
  }
}

extension Color {
  /// The code for the terminal's own text colour of this name. Nil if the colour has no name.
  fileprivate var terminalCode: Int? {
    switch self {
    case .red: 31
    case .green: 32
    case .yellow: 33
    case .blue: 34
    case .magenta: 35
    case .cyan: 36
    case .rgb: nil
    }
  }
}
