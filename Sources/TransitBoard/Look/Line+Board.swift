import Terminal

extension Style {
  /// The style of keys, and of whatever has the focus.
  static let accent = Style(.blue, bold: true)
}

extension Line {
  /// The sign of a marked card.
  static let mark = Line("✓", Style(.blue, bold: true, reversed: true))

  /// The text in its own colours, but faint.
  var dimmed: Line { restyled { $0.isDim = true } }

  /// The text in one style, whatever it had.
  func styled(_ style: Style) -> Line { restyled { $0 = style } }

  /// The text on a wash of its own colour, if the terminal can show one.
  func badge(isTinted: Bool) -> Line {
    guard isTinted else { return self }
    let color = firstStyle.color
    return (" " + self + " ").restyled { style in
      style.color = color
      style.isTinted = true
    }
  }

  /// The text on a grey wash. Reversed text keeps the background that it has.
  var onGrey: Line {
    restyled { style in
      style.isTinted = !style.isReversed
      style.isOnGrey = true
    }
  }
}
