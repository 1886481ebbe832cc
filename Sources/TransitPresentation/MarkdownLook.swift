import Markdown
import Terminal
import TransitKit

/// A line of rendered Markdown.
package struct MarkdownLine {
  package let line: Line
  /// The place in the checklist of the item that starts on this line.
  package var checkbox: Int?

  /// - Parameter width: The cells to wrap to. Nil wraps nothing.
  package static func all(in markdown: String, width: Int?) -> [MarkdownLine] {
    Passage.all(in: markdown).flatMap { passage in
      let margin = Line(String(repeating: "▎ ", count: min(passage.quoteDepth, 4)), .dim)
      let depth = min(passage.listDepth, 8) - (passage.marker == nil ? 0 : 1)
      var text = Line(joining: passage.runs.map { Line($0.text, style(of: $0.traits)) }, separator: Line())
      var (marker, checkbox) = (Line(), Int?.none)
      switch passage.marker {
      case .bullet: marker = Line("• ", .dim)
      case .number(let number): marker = Line("\(number). ", .dim)
      case .rule: text = .repeating("─", min(width ?? 40, 40) - margin.width, .dim)
      case .checkbox(let index, let isChecked):
        (marker, checkbox) = (.checkbox(isChecked) + " ", index)
        if isChecked { text = text.restyled { $0.isDim = true } }
      case nil: break
      }
      let lines = text.hanging(after: .spaces(depth * 2) + marker, width: width.map { $0 - margin.width })
      return (passage.isSetOff ? [MarkdownLine(line: Line())] : [])
        + lines.enumerated().map { MarkdownLine(line: margin + $1, checkbox: $0 == 0 ? checkbox : nil) }
    }
  }

  private static func style(of traits: Passage.Traits) -> Style {
    var style = Style(bold: !traits.isDisjoint(with: [.heading, .strong]), dim: traits.contains(.aside))
    style.color = traits.contains(.code) ? .cyan : traits.contains(.link) ? .blue : nil
    style.isStruck = traits.contains(.struck)
    style.isItalic = traits.contains(.emphasis)
    style.isUnderlined = traits.contains(.link)
    return style
  }
}

extension Line {
  package static func checkbox(_ isChecked: Bool) -> Line { isChecked ? Line("[x]", Style(.green)) : Line("[ ]") }
}

extension TaskComment {
  /// Who wrote the comment and when, then its text, indented.
  package func lines(width: Int?, dates: RelativeDates) -> [Line] {
    let author = Line(author ?? "Unknown", .bold) + Line(isFromAgent ? " (agent)" : "", Style(.magenta))
    return [author + Line(date.map { "  " + dates.text($0) } ?? "", .dim)]
      + MarkdownLine.all(in: text, width: width.map { $0 - 2 }).map { "  " + $0.line }
  }
}
