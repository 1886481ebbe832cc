/// What the sequences that `InputDecoder` has found mean.
extension Input {
  /// Pasted text, with every kind of line end made a line feed.
  init(pasted bytes: ArraySlice<UInt8>) {
    let text = String(decoding: bytes, as: UTF8.self)
    self = .paste(String(text.map { $0.isNewline ? "\n" : $0 }))
  }

  /// Nil for a control sequence that is not known.
  init?(parameters: String, final: Unicode.Scalar) {
    let fields = parameters.trimmingPrefix("<").split(separator: ";")
    let numbers = fields.compactMap { UInt16($0) }.map(Int.init)
    switch final {
    case "M", "m":
      guard numbers.count == 3 else { return nil }
      guard let action = MouseAction(code: numbers[0], isRelease: final == "m") else { return nil }
      self = .mouse(action, Point(x: numbers[1] - 1, y: numbers[2] - 1))
    case "I": self = .focused
    default:
      guard let key = Key(numbers: numbers, final: final) else { return nil }
      self = .key(key)
    }
  }

  /// Reads the background colour from a reply such as `11;rgb:1e1e/1e1e/2e2e`. Nil for any other reply.
  init?(reply: String) {
    let prefix = "11;rgb:"
    guard reply.hasPrefix(prefix) else { return nil }
    let channels = reply.dropFirst(prefix.count).split(separator: "/").compactMap { digits in
      // A channel has one to four digits. The first two count, and a single one stands for both.
      UInt8((digits + digits).prefix(2), radix: 16)
    }
    guard channels.count == 3 else { return nil }
    self = .background(RGB(red: Int(channels[0]), green: Int(channels[1]), blue: Int(channels[2])).packed)
  }
}

extension Key {
  private static let byNumber: [Int: Key] = [
    1: .home, 7: .home, 4: .end, 8: .end, 3: .delete, 5: .pageUp, 6: .pageDown,
  ]

  fileprivate init?(numbers: [Int], final: Unicode.Scalar) {
    let modifiers = numbers.dropFirst().first
    switch final {
    case "A": self.init(arrow: .up, modifiers: modifiers)
    case "B": self.init(arrow: .down, modifiers: modifiers)
    case "C": self.init(arrow: .right, modifiers: modifiers)
    case "D": self.init(arrow: .left, modifiers: modifiers)
    case "H": self = .home
    case "F": self = .end
    case "Z": self = .backTab
    case "~":
      guard let number = numbers.first, let key = Self.byNumber[number] else { return nil }
      self = key
    default: return nil
    }
  }

  /// - Parameter modifiers: 1 stands for none, 2 for Shift alone, and anything higher includes Alt or Ctrl.
  private init(arrow direction: Direction, modifiers: Int?) {
    switch modifiers ?? 1 {
    case 2: self = .shiftArrow(direction)
    case 3...: self = .wordArrow(direction)
    default: self = .arrow(direction)
    }
  }
}

extension MouseAction {
  private static let buttonBits = 0b11
  private static let motionBit = 32
  private static let wheelBit = 64
  /// The wheel's directions are reported as four buttons.
  private static let wheelDirections: [Key.Direction] = [.up, .down, .left, .right]

  /// Nil for any button but the main one.
  fileprivate init?(code: Int, isRelease: Bool) {
    let button = code & Self.buttonBits
    if code & Self.wheelBit != 0 {
      self = .wheel(Self.wheelDirections[button])
    } else if button != 0 {
      return nil
    } else if isRelease {
      self = .release
    } else {
      self = code & Self.motionBit != 0 ? .drag : .press
    }
  }
}
