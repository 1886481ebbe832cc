import CCmark
import UnicodeText

/// A task-list item in Markdown: `- [ ] text`.
package struct ChecklistItem: Equatable, Sendable {
  package let text: String
  package let isChecked: Bool

  /// The items of a document, nested ones included and those in code blocks left out.
  package static func all(in markdown: String) -> [ChecklistItem] {
    guard ["[ ]", "[x]", "[X]"].contains(where: { markdown.utf8.contains($0.utf8) }) else { return [] }
    let bytes = Array(markdown.utf8)
    // cmark ends a line at a lone CR too, and its line numbers must match these.
    let lines = markdown.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }
    return MarkdownDocument(bytes).listItemStarts.compactMap { line, column in
      guard lines.indices.contains(line - 1) else { return nil }
      return ChecklistItem(line: String(decoding: lines[line - 1].utf8.dropFirst(column - 1), as: UTF8.self))
    }
  }

  /// Reads the box from the source, since cmark's own extension takes `- [ ] mentions [x]` for checked.
  private init?(line: String) {
    let afterMarker: Substring = line.trimmed.drop { !$0.isWhitespace }
    let content: Substring = afterMarker.drop(while: \.isWhitespace)
    let box = content.prefix(3)
    guard ["[ ]", "[x]", "[X]"].contains(box), content.dropFirst(3).first?.isWhitespace == true else { return nil }
    text = content.dropFirst(3).trimmed
    isChecked = box != "[ ]"
  }
}

/// A parsed document, which owns cmark's tree.
private final class MarkdownDocument {
  private let root: OpaquePointer?

  init(_ bytes: [UInt8]) {
    root = bytes.map(CChar.init(truncatingIfNeeded:)).withUnsafeBufferPointer {
      cmark_parse_document($0.baseAddress, $0.count, CMARK_OPT_DEFAULT)
    }
  }

  deinit { cmark_node_free(root) }

  /// Where each list item's marker is: its line and its byte in that line, both from 1.
  var listItemStarts: [(line: Int, column: Int)] {
    guard let iterator = cmark_iter_new(root) else { return [] }
    defer { cmark_iter_free(iterator) }
    var starts: [(line: Int, column: Int)] = []
    while case let event = cmark_iter_next(iterator), event != CMARK_EVENT_DONE {
      let node = cmark_iter_get_node(iterator)
      guard event == CMARK_EVENT_ENTER, cmark_node_get_type(node) == CMARK_NODE_ITEM else { continue }
      starts.append((Int(cmark_node_get_start_line(node)), max(1, Int(cmark_node_get_start_column(node)))))
    }
    return starts
  }
}
