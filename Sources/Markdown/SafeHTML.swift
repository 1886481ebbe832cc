import CCmark
import UnicodeText

/// Markdown as HTML that is safe whoever wrote it: raw HTML stays text, an image becomes a link, and a link leads only
/// to the web or to mail.
package struct SafeHTML {
  package private(set) var text = ""
  /// For each line that starts a checklist item, whether it is ticked.
  private var boxes: [Int: Bool] = [:]
  /// Whether the box of the item that has just begun is ticked. Nil if there is none, or it has been written.
  private var pendingBox: Bool?
  private var isInHeaderRow = false

  private static let safeSchemes = ["https://", "http://", "mailto:"]

  /// A text that is past a `MarkdownLimit` is given as it was typed, below a notice.
  package init(markdown: String) {
    let bytes = Array(markdown.withShortMarkRuns.utf8)
    do {
      for item in try ChecklistItem.read(from: bytes) { boxes[item.line] = item.isChecked }
      let document = try MarkdownDocument(bytes, extensions: [.table, .strikethrough, .autolink])
      document.walk { visit($0, isEntering: $1) }
    } catch {
      text = "<p><em>\(error.notice)</em></p><pre>\(Self.escaped(markdown))</pre>"
    }
  }

  private mutating func visit(_ node: MarkdownDocument.Node, isEntering: Bool) {
    let literal = Self.escaped(node.literal)
    switch node.type {
    case CMARK_NODE_DOCUMENT: break
    case CMARK_NODE_PARAGRAPH: addTag("p", opening: isEntering)
    case CMARK_NODE_HEADING: addTag("h3", opening: isEntering)
    case CMARK_NODE_BLOCK_QUOTE: addTag("blockquote", opening: isEntering)
    case CMARK_NODE_LIST:
      if let number = node.firstNumber {
        addTag("ol", opening: isEntering, attributes: " start=\"\(number)\"")
      } else {
        addTag("ul", opening: isEntering)
      }
    case CMARK_NODE_ITEM:
      pendingBox = isEntering ? boxes[node.start.line] : nil
      let attributes = pendingBox == nil ? "" : " class=\"item\""
      addTag("li", opening: isEntering, attributes: attributes)
    case CMARK_NODE_TEXT: addText(escaped: literal)
    case CMARK_NODE_HTML_INLINE: text += literal
    case CMARK_NODE_CODE: text += "<code>\(literal)</code>"
    case CMARK_NODE_CODE_BLOCK: text += "<pre>\(literal)</pre>"
    case CMARK_NODE_HTML_BLOCK: if !node.isComment { text += "<pre>\(literal)</pre>" }
    case CMARK_NODE_THEMATIC_BREAK: text += "<hr>"
    case CMARK_NODE_SOFTBREAK, CMARK_NODE_LINEBREAK: text += "<br>"
    case CMARK_NODE_STRONG: addTag("strong", opening: isEntering)
    case CMARK_NODE_EMPH: addTag("em", opening: isEntering)
    case CMARK_NODE_LINK, CMARK_NODE_IMAGE: visitLink(node, isEntering: isEntering)
    default:
      if let type = node.extendedType { visit(type, isEntering: isEntering) }
    }
  }

  private mutating func visit(_ type: MarkdownDocument.ExtendedType, isEntering: Bool) {
    switch type {
    case .strikethrough: addTag("del", opening: isEntering)
    case .table: addTag("table", opening: isEntering)
    case .tableHeader:
      isInHeaderRow = isEntering
      addTag("tr", opening: isEntering)
    case .tableRow: addTag("tr", opening: isEntering)
    case .tableCell: addTag(isInHeaderRow ? "th" : "td", opening: isEntering)
    }
  }

  /// A link that leads anywhere but to the web or to mail leaves only its text.
  private mutating func visitLink(_ node: MarkdownDocument.Node, isEntering: Bool) {
    let address = node.url
    guard Self.safeSchemes.contains(where: address.lowercased().hasPrefix) else { return }
    addTag(
      "a", opening: isEntering,
      attributes: " href=\"\(Self.escaped(address))\" target=\"_blank\" rel=\"noopener noreferrer\"")
    if isEntering, node.type == CMARK_NODE_IMAGE { text += "Image: " }
  }

  /// The first text of a checklist item starts with its box, which becomes a checkbox.
  private mutating func addText(escaped literal: String) {
    guard let isChecked = pendingBox else {
      text += literal
      return
    }
    text += isChecked ? "<input type=\"checkbox\" disabled checked>" : "<input type=\"checkbox\" disabled>"
    text += literal.dropFirst(ChecklistItem.boxLength)
    pendingBox = nil
  }

  private mutating func addTag(_ name: String, opening: Bool, attributes: @autoclosure () -> String = "") {
    text += opening ? "<\(name)\(attributes())>" : "</\(name)>"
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
