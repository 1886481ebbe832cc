import UnicodeText

/// One line of styled text.
///
/// Text is made printable as it comes in, so nothing that a file holds can reach the terminal as a control sequence.
package struct Line: Equatable, Sendable, ExpressibleByStringInterpolation {
  private struct Span: Equatable {
    var text: String
    let style: Style
  }

  private var spans: [Span] = []

  package init() {}

  package init(_ text: String, _ style: Style = .plain) {
    if !text.isEmpty { spans = [Span(text: text.printable, style: style)] }
  }

  package init(stringLiteral text: String) { self.init(text) }

  /// The lines that are not empty, with `separator` between them.
  package init(joining lines: [Line], separator: Line = " ") {
    spans = Array(lines.filter { !$0.isEmpty }.map(\.spans).joined(separator: separator.spans))
  }

  package static func + (left: Line, right: Line) -> Line {
    var line = left
    line.spans += right.spans
    return line
  }

  package static func spaces(_ count: Int) -> Line { Line(String(repeating: " ", count: max(0, count))) }

  package static func repeating(_ character: Character, _ count: Int, _ style: Style = .plain) -> Line {
    Line(String(repeating: character, count: max(0, count)), style)
  }

  package var isEmpty: Bool { spans.isEmpty }

  /// The cells that the line takes.
  package var width: Int { spans.reduce(0) { $0 + $1.text.displayWidth } }

  package func padded(to width: Int) -> Line { self + .spaces(width - self.width) }

  /// The line cut to fit, with an ellipsis where it was cut.
  package func truncated(to width: Int) -> Line {
    guard self.width > width else { return self }
    guard width > 0 else { return Line() }
    var used = 0
    let kept = cells.prefix { cell in
      used += cell.character.displayWidth
      return used < width
    }
    return Line(cells: Array(kept)) + Line("…", kept.last?.style ?? .plain)
  }

  /// The line broken at spaces to fit, and inside a word only if that is wider than `width`.
  package func wrapped(to width: Int) -> [Line] {
    guard self.width > width else { return [self] }
    var (lines, rest) = ([Line](), cells[...])
    while !rest.isEmpty {
      var used = 0
      var taken = rest.prefix { cell in
        used += cell.character.displayWidth
        return used <= width
      }
      if taken.isEmpty { taken = rest.prefix(1) }
      if taken.endIndex < rest.endIndex, let space = rest[...taken.endIndex].lastIndex(where: { $0.character == " " }),
        space > rest.startIndex
      {
        taken = rest[..<space]
      }
      lines.append(Line(cells: Array(taken)))
      rest = rest[taken.endIndex...].drop { $0.character == " " }
    }
    return lines
  }

  /// The text to send to a terminal of this depth, without trailing spaces or a line end.
  package func rendered(for depth: ColorDepth) -> String {
    var spans = spans[...]
    while let last = spans.last, last.style == .plain, last.text.utf8.allSatisfy({ $0 == 0x20 }) { spans.removeLast() }
    return spans.map { span in
      let start = depth.sequence(for: span.style)
      return start.isEmpty ? span.text : start + span.text + "\u{1B}[0m"
    }.joined()
  }

  private typealias Cell = (character: Character, style: Style)

  private var cells: [Cell] { spans.flatMap { span in span.text.map { ($0, span.style) } } }

  private init(cells: [Cell]) {
    for (character, style) in cells {
      if spans.last?.style == style {
        spans[spans.count - 1].text.append(character)
      } else {
        spans.append(Span(text: String(character), style: style))
      }
    }
  }
}
