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
      self =
        colorTerm == "truecolor" || colorTerm == "24bit"
        ? .trueColor : term?.contains("256") == true ? .twoFiftySix : .sixteen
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
    let attributes = [
      (style.isBold, "1"), (style.isDim, "2"), (style.isItalic, "3"), (style.isUnderlined, "4"),
      (style.isReversed, "7"), (style.isStruck, "9"),
    ]
    var codes = attributes.filter(\.0).map(\.1)
    if let color = style.color, depth != .monochrome { codes.append(foreground(color)) }
    if style.isTinted, canTint, let background {
      let wash = (style.isOnGrey ? nil : style.color).map {
        mix(Self.parts(background), shade(of: $0), depth == .trueColor ? 0.16 : 0.3)
      }
      codes.append("48;" + extended(wash ?? mix(Self.parts(background), opposite, 0.09)))
    }
    return codes.isEmpty ? "" : "\u{1B}[" + codes.joined(separator: ";") + "m"
  }

  private var isLight: Bool { background.map { Self.brightness(Self.parts($0)) > 128 } ?? false }
  private var opposite: [Int] { isLight ? [0, 0, 0] : [255, 255, 255] }

  private func foreground(_ color: Color) -> String {
    if let index = Self.named.firstIndex(where: { $0.color == color }), !canTint { return String(31 + index) }
    let parts = shade(of: color)
    guard depth == .sixteen else { return "38;" + extended(parts) }
    let (low, high) = (parts.min() ?? 0, parts.max() ?? 0)
    // Black or white could be the background, so a grey is left in the terminal's own text colour.
    guard high - low > 40 else { return "39" }
    return String(30 + parts.reversed().reduce(0) { $0 * 2 + ($1 * 5 > low * 3 + high * 2 ? 1 : 0) })
  }

  /// In the order of their codes, 31 to 36.
  private static let named: [(color: Color, onDark: UInt32, onLight: UInt32)] = [
    (.red, 0xF47B7B, 0xC62F35), (.green, 0x62C988, 0x1A7F43), (.yellow, 0xE3B94F, 0x926600),
    (.blue, 0x74AAFA, 0x1F62CE), (.magenta, 0xCE93F5, 0x8B3FC6), (.cyan, 0x5BC6D4, 0x0A7683),
  ]

  /// The colour as it is shown: one too close to the background is moved away from it.
  private func shade(of color: Color) -> [Int] {
    guard case .rgb(let rgb) = color else {
      return Self.parts(Self.named.first { $0.color == color }.map { isLight ? $0.onLight : $0.onDark } ?? 0)
    }
    let parts = Self.parts(rgb)
    let isFaint = background.map { abs(Self.brightness(Self.parts($0)) - Self.brightness(parts)) < 50 } ?? false
    return isFaint ? mix(parts, opposite, 0.4) : parts
  }

  private func extended(_ parts: [Int]) -> String {
    if depth == .trueColor { return "2;\(parts[0]);\(parts[1]);\(parts[2])" }
    // Of 256 colours, the last 24 are greys from 8 to 238, and the cube's levels are 0, 95, 135, 175, 215 and 255.
    if (parts.max() ?? 0) - (parts.min() ?? 0) < 16 { return "5;\(232 + min(23, max(0, parts[1] - 3) / 10))" }
    return "5;\(16 + parts.reduce(0) { $0 * 6 + ($1 < 48 ? 0 : max(1, ($1 - 35) / 40)) })"
  }

  private func mix(_ base: [Int], _ other: [Int], _ share: Double) -> [Int] {
    zip(base, other).map { $0 + Int(Double($1 - $0) * share) }
  }
  private static func parts(_ rgb: UInt32) -> [Int] { [rgb >> 16, rgb >> 8, rgb].map { Int($0 & 0xFF) } }
  private static func brightness(_ parts: [Int]) -> Int { (parts[0] * 30 + parts[1] * 59 + parts[2] * 11) / 100 }
}

extension Palette {
  /// The background that `COLORFGBG` names, as some terminals set it: `15;0` is white on black.
  package static func background(fromColorFGBG value: String?) -> UInt32? {
    value?.split(separator: ";").last.flatMap { Int($0) }.map { $0 == 7 || $0 > 8 ? 0xFFFFFF : 0x000000 }
  }
}
