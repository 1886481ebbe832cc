import Terminal
import TransitKit
import UnicodeText

/// How the parts of a task look, the same on the board and in lists.
extension TransitTask {
  /// `T-42`, or a dim `T-•` and the start of the UUID while the task is provisional.
  package var numberLine: Line { number == nil ? Line("T-• \(id.short)", .dim) : Line(label, .bold) }

  package var nameLine: Line { Line(name, status == .abandoned ? Style(dim: true, struck: true) : .plain) }

  package var flaggedNameLine: Line { problems.isEmpty ? nameLine : flagLine + " " + nameLine }

  package var statusLine: Line { status?.line ?? Line("?", Style(.red, bold: true)) }

  package var typeLine: Line { type?.line ?? Line("?", Style(.red, bold: true)) }

  package var tagsLine: Line {
    let hashtags = tags.map { $0.utf8.first == UInt8(ascii: "#") ? $0 : "#" + $0 }
    return Line(hashtags.joined(separator: " "), Style(.cyan))
  }

  /// The metadata, sorted by key, with the values in a column.
  package func metadataLines(width: Int?) -> [Line] {
    Line.pairs(metadata.sorted(by: <).map { key, value in (key, Line(value)) }, width: width)
  }

  /// A mark if the file has a problem.
  package var flagLine: Line { problems.isEmpty ? Line() : Line("⚠", Style(.red, bold: true)) }

  /// The due date, marked once it has passed.
  ///
  /// - Parameter labelled: False where a heading says what the date is.
  package func dueLine(_ dates: RelativeDates, labelled: Bool = true) -> Line {
    guard let due else { return Line() }
    if isOverdue(on: dates.today) {
      return Line("overdue \(dates.today.ordinal - due.ordinal)d", Style(.red, bold: true))
    }
    let text = labelled ? "due " + dates.text(due) : dates.text(due)
    guard isOpen else { return Line(text, .dim) }
    let isNear = due <= dates.today.adding(days: 1)
    return Line(text, isNear ? Style(.yellow) : .plain)
  }
}

extension Status {
  package var line: Line { Line(rawValue, style) }

  package var style: Style {
    switch self {
    case .idea: .plain
    case .planning: Style(.cyan)
    case .spec: Style(.blue)
    case .inProgress: Style(.yellow)
    case .readyForImplementation, .readyForReview: Style(.magenta, bold: true)
    case .done: Style(.green)
    case .abandoned: .dim
    }
  }
}

extension TaskType {
  package var line: Line { Line(rawValue, Style(color)) }

  private var color: Color {
    switch self {
    case .bug: .red
    case .feature: .blue
    case .chore: .yellow
    case .research: .magenta
    case .documentation: .green
    }
  }
}

extension Project {
  package var style: Style { Style(.rgb(color.rgb)) }

  /// The name after a dot in the project's colour.
  package var line: Line { Line("●", style) + Line(" " + name) }
}
