/// A border around lines.
package struct Box: Sendable {
  private let parts: [Character]

  package static let rounded = Box(parts: Array("╭╮╰╯─│"))
  package static let heavy = Box(parts: Array("┏┓┗┛━┃"))

  /// The lines inside the border, one space from each side, cut or padded to fit.
  package func around(_ lines: [Line], width: Int, style: Style, title: Line = Line()) -> [Line] {
    let part = { (index: Int) in Line(String(parts[index]), style) }
    let heading = title.isEmpty || width < 8 ? Line() : part(4) + " " + title.truncated(to: width - 6) + " "
    return [part(0) + heading + .repeating(parts[4], width - 2 - heading.width, style) + part(1)]
      + lines.map { part(5) + " " + $0.fitted(to: width - 4) + " " + part(5) }
      + [part(2) + .repeating(parts[4], width - 2, style) + part(3)]
  }
}
