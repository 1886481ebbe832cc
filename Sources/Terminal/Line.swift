import UnicodeText

/// One line of styled text.
///
/// Text is made printable as it comes in, so nothing that a file holds can reach the terminal as a control sequence.
package struct Line: Equatable, Sendable, ExpressibleByStringInterpolation {
  /// A stretch of printable text in one style.
  struct Span: Equatable {
    var text: String
    let style: Style

    var isBlank: Bool { style == .plain && text.allBytes { $0 == .space } }

    /// Plain spaces, made without a look at them: a long table has some for each cell.
    static func spaces(_ count: Int) -> Span {
      let text = String(unsafeUninitializedCapacity: count) { buffer in
        buffer.initialize(repeating: .space)
        return count
      }
      return Span(text: text, style: .plain)
    }
  }

  private(set) var spans: [Span] = []

  package init() {}

  package init(_ text: String, _ style: Style = .plain) {
    if !text.isEmpty { spans = [Span(text: text.printable.withShortMarkRuns, style: style)] }
  }

  package init(stringLiteral text: String) { self.init(text) }

  /// The lines that are not empty, with `separator` between them.
  package init(joining lines: [Line], separator: Line = " ") {
    for line in lines where !line.isEmpty {
      if !spans.isEmpty { spans += separator.spans }
      spans += line.spans
    }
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
      if gap > 0 { spans.append(.spaces(gap)) }
    }
  }

  package static func repeating(_ character: Character, _ count: Int, _ style: Style = .plain) -> Line {
    Line(String(repeating: character, count: max(0, count)), style)
  }

  package var isEmpty: Bool { spans.isEmpty }

  package var firstStyle: Style { spans.first?.style ?? .plain }

  /// The text without its styles.
  package var plainText: String { rendered(for: Palette(.none)) }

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

  /// The line with spaces after it to fill `width`. A wider line stays as it is.
  package func padded(to width: Int) -> Line { self + .spaces(width - self.width) }

  /// The line at exactly this width.
  package func fitted(to width: Int) -> Line { truncated(to: width).padded(to: width) }

  /// This line at the left and `right` at the right edge. Where they would meet, this one is cut.
  package func spread(from right: Line, over width: Int) -> Line {
    let room = width - right.width
    let gap = right.isEmpty ? 0 : 1
    return truncated(to: room - gap).padded(to: room) + right.truncated(to: width)
  }

  /// The line cut to fit, with an ellipsis where it was cut.
  package func truncated(to width: Int) -> Line {
    guard self.width > width else { return self }
    guard width > 0 else { return Line() }
    let kept = Self.start(of: styledCharacters[...], fitting: width - 1)
    return Line(kept) + Line("…", kept.last?.style ?? .plain)
  }

  /// The line broken at spaces to fit, and inside a word only if that is wider than `width`.
  package func wrapped(to width: Int) -> [Line] {
    guard self.width > width else { return [self] }
    var lines: [Line] = []
    var rest = styledCharacters[...]
    while !rest.isEmpty {
      let row = Self.firstRow(of: rest, width: width)
      lines.append(Line(row))
      rest = rest[row.endIndex...].drop { $0.character == " " }
    }
    return lines
  }

  /// The line wrapped, with what does not fit in `count` lines cut off.
  package func wrapped(to width: Int, atMost count: Int) -> [Line] {
    guard count > 0 else { return [] }
    let lines = wrapped(to: width)
    guard lines.count > count else { return lines }
    // With the next line joined on, the last is too long, and so ends in an ellipsis.
    let last = Line(joining: [lines[count - 1], lines[count]]).truncated(to: width)
    return lines.prefix(count - 1) + [last]
  }

  /// The line after `label`, wrapped under itself. With no width, nothing is wrapped.
  package func hanging(after label: Line, width: Int?) -> [Line] {
    guard let width else { return [label + self] }
    let narrowest = 10
    let lines = wrapped(to: max(narrowest, width - label.width))
    let indent = Line.spaces(label.width)
    return lines.enumerated().map { index, line in index == 0 ? label + line : indent + line }
  }

  /// The text to send to a terminal with this palette, without trailing spaces or a line end.
  package func rendered(for palette: Palette) -> String {
    guard let lastVisible = spans.lastIndex(where: { !$0.isBlank }) else { return "" }
    var bytes: [UInt8] = []
    bytes.reserveCapacity(160)
    for span in spans[...lastVisible] {
      let styleSequence = palette.sequence(for: span.style)
      if styleSequence.isEmpty {
        bytes.append(text: span.text)
      } else {
        bytes.append(text: styleSequence)
        bytes.append(text: span.text)
        bytes.append(text: ControlSequence.resetStyle)
      }
    }
    return String(decoding: bytes, as: UTF8.self)
  }

  private typealias StyledCharacter = (character: Character, style: Style)

  private var styledCharacters: [StyledCharacter] {
    spans.flatMap { span in
      span.text.map { character in (character, span.style) }
    }
  }

  private init(_ characters: ArraySlice<StyledCharacter>) {
    for (character, style) in characters {
      if spans.last?.style == style {
        spans[spans.count - 1].text.append(character)
      } else {
        spans.append(Span(text: String(character), style: style))
      }
    }
  }

  /// As many of the first characters as fit in `width`.
  private static func start(of text: ArraySlice<StyledCharacter>, fitting width: Int) -> ArraySlice<StyledCharacter> {
    var used = 0
    return text.prefix { styled in
      used += styled.character.displayWidth
      return used <= width
    }
  }

  /// What goes on the first row of a text that is wrapped. That is one character at least, so that wrapping ends.
  private static func firstRow(of text: ArraySlice<StyledCharacter>, width: Int) -> ArraySlice<StyledCharacter> {
    var row = start(of: text, fitting: width)
    if row.isEmpty { row = text.prefix(1) }
    guard row.endIndex < text.endIndex else { return row }
    // A space just after the row is a place to break too.
    let lastSpace = text[...row.endIndex].lastIndex { $0.character == " " }
    guard let lastSpace, lastSpace > text.startIndex else { return row }
    return text[..<lastSpace]
  }
}
