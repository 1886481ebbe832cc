import Terminal
import TransitKit

extension TaskComment {
  /// Who wrote the comment and when.
  package func heading(dates: RelativeDates) -> Line {
    var line = Line(author ?? "Unknown", .bold)
    if isFromAgent { line = line + Line(" (agent)", Style(.magenta)) }
    if let date { line = line + Line("  " + dates.text(date), .dim) }
    return line
  }

  /// The comment's text, rendered and indented to go under its heading.
  package func body(width: Int?) -> [Line] {
    let indent = Line.spaces(2)
    return MarkdownLine.all(in: text, width: width.map { $0 - indent.width }).map { indent + $0.line }
  }
}
