import CCmark
import UnicodeText

/// A task-list item in Markdown: `- [ ] text`.
package struct ChecklistItem: Equatable, Sendable {
  package let text: String
  package let isChecked: Bool
  /// The byte of the document that is between the brackets.
  package let markOffset: Int
  /// Counted from 0.
  package let line: Int
  /// The whole lines of the item, with what is nested in it.
  package let range: Range<Int>

  /// The items of a document, nested ones included and those in code blocks left out.
  package static func all(in markdown: some Sequence<UInt8>) -> [ChecklistItem] {
    let bytes = Array(markdown)
    guard bytes.contains(UInt8(ascii: "[")) else { return [] }
    // cmark ends a line at a lone CR too, and its line numbers must match these.
    let starts =
      [0]
      + bytes.indices.filter { bytes[$0] == 0x0A || (bytes[$0] == 0x0D && bytes[($0 + 1)...].first != 0x0A) }.map {
        $0 + 1
      }
    var items: [ChecklistItem] = []
    MarkdownDocument(bytes).walk { node, isEntering in
      guard isEntering, node.type == CMARK_NODE_ITEM, starts.indices.contains(node.start.line) else { return }
      let line = bytes[starts[node.start.line]...].prefix { $0 != 0x0A && $0 != 0x0D }
      let end = starts.dropFirst(max(node.start.line, node.endLine) + 1).first ?? bytes.count
      if let item = ChecklistItem(
        line.dropFirst(node.start.column), line: node.start.line, range: line.startIndex..<end)
      {
        items.append(item)
      }
    }
    return items
  }

  /// Reads the box from the source, since cmark's own extension takes `- [ ] mentions [x]` for checked.
  private init?(_ source: ArraySlice<UInt8>, line: Int, range: Range<Int>) {
    let isBlank = { (byte: UInt8) in byte == 0x20 || byte == 0x09 }
    let item: ArraySlice<UInt8> = source.drop(while: isBlank)
    let content = item[(item.firstIndex(where: isBlank) ?? item.endIndex)...].drop(while: isBlank)
    let box = String(decoding: content.prefix(3), as: UTF8.self)
    guard ["[ ]", "[x]", "[X]"].contains(box), content.dropFirst(3).first.map(isBlank) == true else { return nil }
    text = String(decoding: content.dropFirst(3), as: UTF8.self).trimmed
    isChecked = box != "[ ]"
    markOffset = content.startIndex + 1
    (self.line, self.range) = (line, range)
  }
}
