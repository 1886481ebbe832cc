import Terminal

/// A key and what it does. It can be clicked too.
struct Button {
  let key: Key
  let label: String
  let action: Action

  init(_ key: Key, _ label: String, _ action: Action) {
    self.key = key
    self.label = label
    self.action = action
  }

  static let close = Button(.escape, "Close", .close)

  var line: Line { Line(keyName, .accent) + Line(" " + label) }

  /// The button as a part of `Row.flowing`.
  var part: (line: Line, action: Action) { (line, action) }

  private var keyName: String {
    switch key {
    case .character(let character): String(character)
    case .control(let character): "^" + character.uppercased()
    case .escape: "esc"
    default: "\(key)"
    }
  }
}
