import Terminal
import TransitKit
import TransitPresentation

/// How a column looks, the same on the printed board and the interactive one.
extension Board.Stage {
  var style: Style { self == .idea ? .dim : baseStatus.style }

  var emptyNote: Line { Line("No tasks in \(rawValue)", .dim) }

  func header(count: Int) -> Line { Line(rawValue, .bold) + Line(" (\(count))", .dim) }
}

extension Board {
  static func abandonedSeparator(width: Int) -> Line {
    (Line("╌╌ Abandoned ", .dim) + .repeating("╌", width - 13, .dim)).truncated(to: width)
  }
}
