import Terminal
import TransitKit
import TransitPresentation

/// How a column looks, the same on the printed board and the interactive one.
extension Board.Stage {
  var style: Style { self == .idea ? .dim : baseStatus.style }

  var emptyNote: Line { Line("No tasks in \(rawValue)", .dim) }

  func header(count: Int) -> Line { Line(rawValue, .bold) + Line(" (\(count))", .dim) }

  /// The rule that marks the current column. It is never dim, although Idea's usual style is.
  func heavyRule(width: Int) -> Line { .repeating("━", width, baseStatus.style) }
}

extension Board {
  static func abandonedSeparator(width: Int) -> Line {
    let label = Line("╌╌ Abandoned ", .dim)
    return (label + .repeating("╌", width - label.width, .dim)).truncated(to: width)
  }
}
