import CCmark
import UnicodeText

/// Markdown as HTML that is safe whoever wrote it: raw HTML stays text, an image becomes a link, and a link leads only
/// to the web or to mail.
package struct SafeHTML {
  package private(set) var text = ""
  /// For each line that starts a checklist item, whether it is ticked.
  private var boxes: [Int: Bool] = [:]
  private var pendingBox: Bool?
  private var isInHeaderRow = false

  /// A text that is past a `MarkdownLimit` is given as it was typed, below a notice.
  package init(markdown: String) {
    let bytes = Array(markdown.withShortMarkRuns.utf8)
    do {
      for item in try ChecklistItem.read(from: bytes) { boxes[item.line] = item.isChecked }
      try MarkdownDocument(bytes, extensions: ["table", "strikethrough", "autolink"]).walk { visit($0, isEntering: $1) }
    } catch {
      text = "<p><em>\(error.notice)</em></p><pre>\(Self.escaped(markdown))</pre>"
    }
  }

  private mutating func visit(_ node: MarkdownDocument.Node, isEntering: Bool) {
    func tag(_ name: String, _ attributes: @autoclosure () -> String = "") {
      text += isEntering ? "<\(name)\(attributes())>" : "</\(name)>"
    }
    let literal = Self.escaped(node.literal)
    switch node.type {
    case CMARK_NODE_DOCUMENT: break
    case CMARK_NODE_PARAGRAPH: tag("p")
    case CMARK_NODE_HEADING: tag("h3")
    case CMARK_NODE_BLOCK_QUOTE: tag("blockquote")
    case CMARK_NODE_LIST: tag(node.firstNumber == nil ? "ul" : "ol", node.firstNumber.map { " start=\"\($0)\"" } ?? "")
    case CMARK_NODE_ITEM:
      pendingBox = isEntering ? boxes[node.start.line] : nil
      tag("li", pendingBox == nil ? "" : " class=\"item\"")
    case CMARK_NODE_TEXT:
      text +=
        pendingBox.map { "<input type=\"checkbox\" disabled\($0 ? " checked" : "")>" + literal.dropFirst(3) } ?? literal
      pendingBox = nil
    case CMARK_NODE_HTML_INLINE: text += literal
    case CMARK_NODE_CODE: text += "<code>\(literal)</code>"
    case CMARK_NODE_CODE_BLOCK: text += "<pre>\(literal)</pre>"
    case CMARK_NODE_HTML_BLOCK: if !node.isComment { text += "<pre>\(literal)</pre>" }
    case CMARK_NODE_THEMATIC_BREAK: text += "<hr>"
    case CMARK_NODE_SOFTBREAK, CMARK_NODE_LINEBREAK: text += "<br>"
    case CMARK_NODE_STRONG: tag("strong")
    case CMARK_NODE_EMPH: tag("em")
    case CMARK_NODE_LINK, CMARK_NODE_IMAGE:
      guard ["https://", "http://", "mailto:"].contains(where: node.url.lowercased().hasPrefix) else { return }
      tag("a", " href=\"\(Self.escaped(node.url))\" target=\"_blank\" rel=\"noopener noreferrer\"")
      if isEntering, node.type == CMARK_NODE_IMAGE { text += "Image: " }
    default:
      if node.typeName == "table_header" { isInHeaderRow = isEntering }
      let names = [
        "table": "table", "table_header": "tr", "table_row": "tr", "table_cell": isInHeaderRow ? "th" : "td",
        "strikethrough": "del",
      ]
      if let name = names[node.typeName] { tag(name) }
    }
  }

  private static func escaped(_ text: String) -> String {
    var result = ""
    for scalar in text.unicodeScalars {
      if "<>&\"'".unicodeScalars.contains(scalar) {
        result += "&#\(scalar.value);"
      } else {
        result.unicodeScalars.append(scalar)
      }
    }
    return result
  }
}
