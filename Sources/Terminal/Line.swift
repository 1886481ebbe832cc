import UnicodeText

/// One line of styled text.
///
/// Text is made printable as it comes in, so nothing that a file holds can reach the terminal as a control sequence.
package struct Line: Equatable, Sendable, ExpressibleByStringInterpolation {
  struct Span: Equatable {
    var text: String
    let style: Style
  }

  private(set) var spans: [Span] = []

  package init() {}

  package init(_ text: String, _ style: Style = .plain) {
    if !text.isEmpty { spans = [Span(text: text.printable.withShortMarkRuns, style: style)] }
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

  /// Cells side by side, each followed by so many spaces.
  init(cells: [Line], gaps: [Int]) {
    spans.reserveCapacity(cells.count * 3)
    for (cell, gap) in zip(cells, gaps) {
      spans += cell.spans
      if gap > 0 {
        spans.append(
          Span(
            text: String(unsafeUninitializedCapacity: gap) {
              $0.initialize(repeating: 0x20)
              return gap
            }, style: .plain))
      }
    }
  }

  package static func repeating(_ character: Character, _ count: Int, _ style: Style = .plain) -> Line {
    Line(String(repeating: character, count: max(0, count)), style)
  }

  package var isEmpty: Bool { spans.isEmpty }

  package var firstStyle: Style { spans.first?.style ?? .plain }

  /// The cells that the line takes.
  package var width: Int { spans.reduce(0) { $0 + $1.text.displayWidth } }

  /// The line with every part's style changed.
  package func restyled(_ change: (inout Style) -> Void) -> Line {
    var line = self
    line.spans = spans.map { span in
      var style = span.style
      change(&style)
      return Span(text: span.text, style: style)
    }
    return line
  }

  package func padded(to width: Int) -> Line { self + .spaces(width - self.width) }

  /// The line at exactly this width.
  package func fitted(to width: Int) -> Line { truncated(to: width).padded(to: width) }

  /// This line at the left and `right` at the right edge. Where they would meet, this one is cut.
  package func spread(from right: Line, over width: Int) -> Line {
    let room = width - right.width
    return truncated(to: right.isEmpty ? room : room - 1).padded(to: room) + right.truncated(to: width)
  }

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

  /// The line wrapped, with what does not fit in `count` lines cut off.
  package func wrapped(to width: Int, atMost count: Int) -> [Line] {
    let lines = wrapped(to: width)
    guard lines.count > count, count > 0 else { return Array(lines.prefix(max(0, count))) }
    return lines[..<(count - 1)] + [Line(joining: Array(lines[(count - 1)...count])).truncated(to: width)]
  }

  /// The line after `label`, wrapped under itself. With no width, nothing is wrapped.
  package func hanging(after label: Line, width: Int?) -> [Line] {
    let lines = width.map { wrapped(to: max(10, $0 - label.width)) } ?? [self]
    return lines.enumerated().map { ($0 == 0 ? label : .spaces(label.width)) + $1 }
  }

  /// The text to send to a terminal with this palette, without trailing spaces or a line end.
  package func rendered(for palette: Palette) -> String {
    let end = spans.lastIndex { $0.style != .plain || !$0.text.allBytes { $0 == 0x20 } }.map { $0 + 1 } ?? 0
    var bytes: [UInt8] = []
    bytes.reserveCapacity(160)
    for span in spans[..<end] {
      let start = palette.sequence(for: span.style)
      if !start.isEmpty { bytes.append(text: start) }
      bytes.append(text: span.text)
      if !start.isEmpty { bytes.append(text: "\u{1B}[0m") }
    }
    return String(decoding: bytes, as: UTF8.self)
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
