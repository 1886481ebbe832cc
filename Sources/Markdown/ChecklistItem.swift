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

  /// The items of a document, or none if it is past a `MarkdownLimit`.
  package static func all(in markdown: some Sequence<UInt8>) -> [ChecklistItem] {
    (try? read(from: Array(markdown))) ?? []
  }

  /// The items of a document, nested ones included and those in code blocks left out.
  package static func read(from bytes: [UInt8]) throws(MarkdownLimit) -> [ChecklistItem] {
    guard mayBe(in: bytes) else { return [] }
    let document = try MarkdownDocument(bytes, detail: .structure)
    let lines = Array(SourceLines(bytes))
    var items: [ChecklistItem] = []
    document.walk { node, isEntering in
      guard isEntering, node.type == CMARK_NODE_ITEM else { return }
      let (number, column) = node.start
      guard lines.indices.contains(number) else { return }
      var line = bytes[lines[number]]
      while line.last?.isLineEnd == true { line = line.dropLast() }
      let lastLine = min(max(number, node.endLine), lines.count - 1)
      let range = lines[number].lowerBound..<lines[lastLine].upperBound
      if let item = ChecklistItem(line.dropFirst(column), line: number, range: range) { items.append(item) }
    }
    return items
  }

  /// Whether a text has a box anywhere. Without one it has no items, and need not be parsed.
  package static func mayBe(in bytes: [UInt8]) -> Bool {
    bytes.withUnsafeBytes { text in
      boxes.contains { box in text.offset(of: Array(box.utf8)) != nil }
    }
  }

  private static let boxes = ["[ ]", "[x]", "[X]"]
  /// How many bytes a box has.
  static let boxLength = 3

  /// Reads the box from the source, since cmark's own extension takes `- [ ] mentions [x]` for checked.
  ///
  /// - Parameter source: The item's first line, from its list marker on.
  private init?(_ source: ArraySlice<UInt8>, line: Int, range: Range<Int>) {
    let fromMarker = source.drop(while: \.isSpaceOrTab)
    let afterMarker = fromMarker.drop { !$0.isSpaceOrTab }
    let fromBox = afterMarker.drop(while: \.isSpaceOrTab)
    let box = String(decoding: fromBox.prefix(Self.boxLength), as: UTF8.self)
    let afterBox = fromBox.dropFirst(Self.boxLength)
    guard Self.boxes.contains(box), afterBox.first?.isSpaceOrTab == true else { return nil }
    text = String(decoding: afterBox, as: UTF8.self).trimmed.withShortMarkRuns
    isChecked = box != "[ ]"
    markOffset = fromBox.startIndex + 1
    self.line = line
    self.range = range
  }
}
