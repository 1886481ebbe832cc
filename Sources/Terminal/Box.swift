/// A border around lines.
package struct Box: Sendable {
  private let topLeft: String
  private let topRight: String
  private let bottomLeft: String
  private let bottomRight: String
  private let horizontal: Character
  private let vertical: String

  package static let rounded = Box(
    topLeft: "╭", topRight: "╮", bottomLeft: "╰", bottomRight: "╯", horizontal: "─", vertical: "│")
  package static let heavy = Box(
    topLeft: "┏", topRight: "┓", bottomLeft: "┗", bottomRight: "┛", horizontal: "━", vertical: "┃")

  /// A narrower box has no room for a title.
  private static let narrowestWithTitle = 8

  /// The lines inside the border, one space from each side, cut or padded to fit.
  package func around(_ lines: [Line], width: Int, style: Style, title: Line = Line()) -> [Line] {
    let widthBetweenSides = width - 2
    let textWidth = widthBetweenSides - 2

    var heading = Line()
    if !title.isEmpty, width >= Self.narrowestWithTitle {
      // At least one cell of the border shows on each side of the title.
      heading = Line(String(horizontal), style) + " " + title.truncated(to: textWidth - 2) + " "
    }
    let topEdge = heading + .repeating(horizontal, widthBetweenSides - heading.width, style)
    let bottomEdge = Line.repeating(horizontal, widthBetweenSides, style)
    let side = Line(vertical, style)

    var boxed = [Line(topLeft, style) + topEdge + Line(topRight, style)]
    for line in lines { boxed.append(side + " " + line.fitted(to: textWidth) + " " + side) }
    boxed.append(Line(bottomLeft, style) + bottomEdge + Line(bottomRight, style))
    return boxed
  }
}
