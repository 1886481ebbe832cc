/// The escape sequences that are sent to a terminal.
enum ControlSequence {
  /// A feature that a terminal turns on and off on request, by its number.
  enum Mode: Int {
    case lineWrapping = 7
    case visibleCursor = 25
    case mouseReports = 1002
    case focusReports = 1004
    /// Mouse reports give decimal numbers, so they work in a window of any size.
    case decimalMouseReports = 1006
    case alternateScreen = 1049
    /// Pasted text arrives between two marks.
    case bracketedPaste = 2004
    /// The terminal shows no change until this is turned off again, which avoids flicker.
    case synchronizedOutput = 2026
  }

  static func turnOn(_ mode: Mode) -> String { "\u{1B}[?\(mode.rawValue)h" }
  static func turnOff(_ mode: Mode) -> String { "\u{1B}[?\(mode.rawValue)l" }

  static let resetStyle = "\u{1B}[0m"
  static let eraseRow = "\u{1B}[2K"
  static let askForBackground = "\u{1B}]11;?\u{1B}\\"

  static func setStyle(codes: [String]) -> String { "\u{1B}[" + codes.joined(separator: ";") + "m" }

  // These take places that are counted from 0. A terminal counts from 1.

  static func move(to point: Point) -> String { "\u{1B}[\(point.y + 1);\(point.x + 1)H" }
  static func move(toStartOfRow y: Int) -> String { "\u{1B}[\(y + 1)H" }
  static func move(toColumn x: Int) -> String { "\u{1B}[\(x + 1)G" }
}
