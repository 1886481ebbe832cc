import Markdown
import Terminal

/// A line of rendered Markdown.
package struct MarkdownLine {
  package let line: Line
  /// The place in the checklist of the item that starts on this line.
  package var checkbox: Int?

  // Deeper nesting is not indented further, so that the text keeps some room.
  private static let deepestQuote = 4
  private static let deepestList = 8
  private static let longestRule = 40

  /// Renders a Markdown text.
  ///
  /// - Parameter width: The cells to wrap to. Nil wraps nothing.
  package static func all(in markdown: String, width: Int?) -> [MarkdownLine] {
    Passage.all(in: markdown).flatMap { lines(of: $0, width: width) }
  }

  private static func lines(of passage: Passage, width: Int?) -> [MarkdownLine] {
    let quoteBars = Line(String(repeating: "▎ ", count: min(passage.quoteDepth, deepestQuote)), .dim)
    var text = Line(joining: passage.runs.map { Line($0.text, style(of: $0.traits)) }, separator: Line())
    var marker = Line()
    var checkbox: Int?
    switch passage.marker {
    case .bullet: marker = Line("• ", .dim)
    case .number(let number): marker = Line("\(number). ", .dim)
    case .rule: text = .repeating("─", min(width ?? longestRule, longestRule) - quoteBars.width, .dim)
    case .checkbox(let index, let isChecked):
      marker = .checkbox(isChecked) + " "
      checkbox = index
      if isChecked { text = text.restyled { $0.isDim = true } }
    case nil: break
    }

    // A marker takes the place of the last level of indentation.
    let depth = min(passage.listDepth, deepestList) - (passage.marker == nil ? 0 : 1)
    let wrapped = text.hanging(after: .spaces(depth * 2) + marker, width: width.map { $0 - quoteBars.width })
    var lines: [MarkdownLine] = []
    if passage.isSetOff { lines.append(MarkdownLine(line: Line())) }
    for (index, line) in wrapped.enumerated() {
      lines.append(MarkdownLine(line: quoteBars + line, checkbox: index == 0 ? checkbox : nil))
    }
    return lines
  }

  private static func style(of traits: Passage.Traits) -> Style {
    var style = Style()
    style.isBold = traits.contains(.heading) || traits.contains(.strong)
    style.isDim = traits.contains(.aside)
    style.isStruck = traits.contains(.struck)
    style.isItalic = traits.contains(.emphasis)
    style.isUnderlined = traits.contains(.link)
    if traits.contains(.code) {
      style.color = .cyan
    } else if traits.contains(.link) {
      style.color = .blue
    }
    return style
  }
}
