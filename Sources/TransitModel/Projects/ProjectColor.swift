import UnicodeText

/// A project's colour.
public struct ProjectColor: Hashable, Sendable, CustomStringConvertible {
  /// The colour as it is written: a name such as `teal`, or hex such as `#ff8800`.
  public let description: String
  /// Red, green and blue, as `0xRRGGBB`.
  public let rgb: UInt32

  /// Reads a name, or three or six hex digits.
  public init(_ text: String) throws(TransitError) {
    let word = text.trimmed
    if let named = Self.palette.first(where: { $0.name == word.lowercased() }) {
      self.init(description: named.name, rgb: named.rgb)
      return
    }
    let digits = word.hasPrefix("#") ? String(word.dropFirst()) : word
    guard let rgb = Self.rgb(hexDigits: digits) else {
      let names = Self.palette.map(\.name)
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a colour." + word.suggestion(among: names),
        fix: "Use hex such as #ff8800, or \(names.listed("or")).")
    }
    self.init(description: "#" + digits, rgb: rgb)
  }

  /// Chooses a colour for a project that was given none. It differs from `others` until the palette runs out.
  package init(choosingFor id: UniqueID, avoiding others: [ProjectColor] = []) {
    let choices = Self.palette.prefix(Self.midToneCount).map(\.rgb)
    let start = id.choice(among: choices.count)
    let byPreference = choices[start...] + choices[..<start]
    let taken = others.map(\.rgb)
    let rgb = byPreference.first { !taken.contains($0) } ?? choices[start]
    self.init(description: "#" + Int(rgb).padded(to: 6, radix: 16), rgb: rgb)
  }

  /// The colours that a picker offers.
  package static let suggestions = palette.prefix(16).map { ProjectColor(description: $0.name, rgb: $0.rgb) }

  private init(description: String, rgb: UInt32) {
    self.description = description
    self.rgb = rgb
  }

  /// Reads six hex digits, or three that each stand for two.
  private static func rgb(hexDigits digits: String) -> UInt32? {
    let sixDigits = digits.count == 3 ? String(digits.flatMap { [$0, $0] }) : digits
    guard sixDigits.utf8.count == 6, sixDigits.utf8.allSatisfy(\.isHexDigit) else { return nil }
    return UInt32(sixDigits, radix: 16)
  }

  /// The palette starts with this many mid tones, which read well on light and dark backgrounds.
  private static let midToneCount = 10

  private static let palette: [(name: String, rgb: UInt32)] = [
    ("blue", 0x3B82F6), ("orange", 0xEA7A1E), ("green", 0x22A559), ("purple", 0xA060E8), ("red", 0xE5484D),
    ("teal", 0x14A89A), ("pink", 0xE5559F), ("yellow", 0xC9A010), ("indigo", 0x6D72F0), ("cyan", 0x12A5CB),
    ("magenta", 0xC94FD8), ("violet", 0x8B5CF6), ("mint", 0x3CBF9B), ("lime", 0x74B816), ("brown", 0xA9744F),
    ("gray", 0x8B8D98), ("grey", 0x8B8D98), ("black", 0x000000), ("white", 0xFFFFFF),
  ]
}
