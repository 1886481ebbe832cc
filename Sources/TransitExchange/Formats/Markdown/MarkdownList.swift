import Markdown
import TransitKit
import UnicodeText

/// A Markdown file's headings and its outermost task-list items.
struct MarkdownList {
  struct Item {
    /// Counted from 0, and with what is nested in it.
    let lines: ClosedRange<Int>
    let box: ItemBox?
    let text: String
    let isTicked: Bool
    /// Outermost first, and without the title.
    let headings: [Heading]
  }

  let lines: [Substring]
  let headings: [Heading]
  /// A single top heading names the list, unless it is a status such as "TODO".
  let title: String?
  private(set) var items: [Item] = []
  /// The boxes of all items, nested ones too, by their line.
  private(set) var boxes: [Int: ItemBox] = [:]

  init(_ source: ImportSource) throws(TransitError) {
    // cmark's buffers grow by half at a time, and it holds a long line three times over.
    let blocks = min(source.bytes.count / 2, MarkdownLimit.mostLines)
    try source.memory.require(3 * source.memoryForText + blocks * MemoryBudget.Cost.markdownBlock, for: source.name)
    let found: [ChecklistItem]
    let plain: [UInt8]
    do {
      // This comes first, because it refuses a text of too many lines.
      headings = try Heading.all(in: source.bytes)
      lines = String(decoding: source.bytes, as: UTF8.self).lines
      plain = Array(lines.map { ItemBox(on: $0)?.plainLine[...] ?? $0 }.joined(separator: "\n").utf8)
      found = try ChecklistItem.read(from: plain)
    } catch {
      throw .refusal(at: source.name, "This Markdown \(error).", fix: "Split it up, or take that part out.")
    }
    title = Self.title(among: headings)

    var outline = Outline(ahead: title == nil ? headings[...] : headings.dropFirst())
    for item in found where lines.indices.contains(item.line) {
      boxes[item.line] = ItemBox(on: lines[item.line])
      if let previous = items.last, previous.lines.contains(item.line) { continue }
      guard item.range.count <= Limits.importedValueBytes else {
        throw .tooLong("This item", at: source.place(line: item.line + 1))
      }
      // The item's last line end starts no further line of it.
      let nestedCount = plain[item.range].dropLast().count { $0 == InputByte.lineFeed }
      items.append(
        Item(
          lines: item.line...min(item.line + nestedCount, lines.count - 1), box: boxes[item.line], text: item.text,
          isTicked: item.isChecked, headings: outline.headings(above: item.line)))
    }
  }

  /// Whether the text has a box of Markdown's own anywhere, without which it is not taken for a list.
  static func hasItems(_ source: ImportSource) throws(TransitError) -> Bool {
    guard ChecklistItem.mayBe(in: source.bytes) else { return false }
    return try !MarkdownList(source).items.isEmpty
  }

  /// Follows the headings down the document.
  private struct Outline {
    private var ahead: ArraySlice<Heading>
    private var path: [Heading] = []

    init(ahead: ArraySlice<Heading>) { self.ahead = ahead }

    /// The headings that a line stands under, outermost first. Lines must be asked about in order.
    mutating func headings(above line: Int) -> [Heading] {
      while let heading = ahead.first, heading.line < line {
        ahead.removeFirst()
        path.removeAll { $0.level >= heading.level }
        path.append(heading)
      }
      return path
    }
  }

  private static func title(among headings: [Heading]) -> String? {
    guard let first = headings.first, first.level == 1 else { return nil }
    guard headings.count(where: { $0.level == 1 }) == 1 else { return nil }
    return Vocabulary.firstKnownStatus(for: first.text) == nil ? first.text : nil
  }
}
