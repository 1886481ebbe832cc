/// What a terminal sends for keys and events that are not text.
enum Keys {
  static let enter = "\r"
  static let end = "\u{1B}[F"
  static let shiftRight = "\u{1B}[1;2C"
  static let controlS = "\u{13}"
  static let controlZ = "\u{1A}"
  static let focusGained = "\u{1B}[I"

  static func paste(_ text: String) -> String { "\u{1B}[200~\(text)\u{1B}[201~" }
}
