/// A colour by its three channels, each from 0 to 255.
struct RGB {
  static let black = RGB(0x000000)
  static let white = RGB(0xFFFFFF)

  let red: Int
  let green: Int
  let blue: Int

  /// How bright the colour looks, from 0 to 255. The eye is most sensitive to green.
  var brightness: Int { (red * 30 + green * 59 + blue * 11) / 100 }

  /// How far the channels lie apart, which is 0 for a grey.
  var spread: Int { strongest - weakest }

  private var strongest: Int { max(red, green, blue) }
  private var weakest: Int { min(red, green, blue) }

  /// - Parameter share: How much of the result is `other`, from 0 to 1.
  func mixed(with other: RGB, share: Double) -> RGB {
    func mix(_ own: Int, _ theirs: Int) -> Int { own + Int(Double(theirs - own) * share) }
    return RGB(red: mix(red, other.red), green: mix(green, other.green), blue: mix(blue, other.blue))
  }

  /// The nearest of a terminal's eight basic colours, whose index has one bit for each channel that is on.
  var indexAmongEight: Int {
    // A channel is on if it lies more than two fifths of the way from the weakest to the strongest.
    func isOn(_ channel: Int) -> Bool { (channel - weakest) * 5 > spread * 2 }
    var index = 0
    if isOn(red) { index += 1 }
    if isOn(green) { index += 2 }
    if isOn(blue) { index += 4 }
    return index
  }

  /// The nearest of a terminal's 256 colours.
  var indexAmong256: Int { spread < 16 ? indexAmongGreys : indexInColorCube }

  /// The colours from 232 on are 24 greys, which go from 8 to 238 in steps of 10.
  private var indexAmongGreys: Int {
    let step = max(0, green - 3) / 10
    return 232 + min(23, step)
  }

  /// The colours from 16 on combine six levels of each channel: 0, 95, 135, 175, 215 and 255.
  private var indexInColorCube: Int {
    func level(_ channel: Int) -> Int { channel < 48 ? 0 : max(1, (channel - 35) / 40) }
    return 16 + 36 * level(red) + 6 * level(green) + level(blue)
  }
}

extension RGB {
  /// - Parameter packed: The colour as `0xRRGGBB`.
  init(_ packed: UInt32) {
    red = Int((packed >> 16) & 0xFF)
    green = Int((packed >> 8) & 0xFF)
    blue = Int(packed & 0xFF)
  }

  /// The colour as `0xRRGGBB`.
  var packed: UInt32 { UInt32(red) << 16 | UInt32(green) << 8 | UInt32(blue) }
}
