import CCmark

/// A heading in a Markdown document.
package struct Heading: Equatable, Sendable {
  /// Without its markup.
  package var text = ""
  package let level: Int
  /// Counted from 0.
  package let line: Int

  package static func all(in markdown: [UInt8]) throws(MarkdownLimit) -> [Heading] {
    var headings: [Heading] = []
    var isInside = false
    try MarkdownDocument(markdown, detail: .headings).walk { node, isEntering in
      if node.type == CMARK_NODE_HEADING {
        isInside = isEntering
        if isEntering { headings.append(Heading(level: node.headingLevel, line: node.start.line)) }
      } else if isInside, node.type == CMARK_NODE_TEXT || node.type == CMARK_NODE_CODE {
        headings[headings.count - 1].text += node.literal
      }
    }
    return headings
  }
}
