/// Something that the terminal reported.
package enum Input: Equatable, Sendable {
  case key(Key)
  case paste(String)
  case mouse(MouseAction, Point)
  case focused
  /// The answer to a query for the background colour, as `0xRRGGBB`.
  case background(UInt32)
}

package enum Key: Hashable, Sendable, ExpressibleByExtendedGraphemeClusterLiteral {
  package enum Direction: CaseIterable, Sendable {
    case up, down, right, left
  }

  case character(Character)
  /// A letter with Ctrl, in lower case.
  case control(Character)
  case alt(Character)
  case arrow(Direction)
  case shiftArrow(Direction)
  /// An arrow with Ctrl or Alt.
  case wordArrow(Direction)
  case enter, escape, tab, backTab, backspace, delete, home, end, pageUp, pageDown

  package init(extendedGraphemeClusterLiteral character: Character) { self = .character(character) }
}

package enum MouseAction: Equatable, Sendable {
  /// What the main button does. The other buttons are not reported.
  case press, drag, release
  case wheel(Key.Direction)
}
