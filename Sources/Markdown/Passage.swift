import CCmark
import UnicodeText

/// A stretch of a Markdown document that starts on a new line, with what is needed to show it as text.
package struct Passage: Equatable, Sendable {
  package enum Trait: Sendable {
    case heading, strong, emphasis, struck, code, link
    /// Raw HTML, or a link's address.
    case aside
  }

  package struct Run: Equatable, Sendable {
    package var text: String
    package let traits: Set<Trait>
  }

  package enum Marker: Equatable, Sendable {
    case bullet
    case number(Int)
    /// `index` is the item's place in `ChecklistItem.all`.
    case checkbox(index: Int, isChecked: Bool)
    case rule
  }

  package var runs: [Run] = []
  package var marker: Marker?
  /// How many lists and block quotes it lies in.
  package var listDepth = 0
  package var quoteDepth = 0
  /// Whether a blank line goes before it.
  package var isSetOff = false

  package static func all(in markdown: String) -> [Passage] {
    var builder = Builder(checklist: ChecklistItem.all(in: markdown.utf8))
    MarkdownDocument(Array(markdown.utf8), extensions: ["table", "strikethrough"]).walk {
      builder.visit($0, isEntering: $1)
    }
    return builder.passages
  }
}

private struct Builder {
  let checklist: [ChecklistItem]
  private(set) var passages: [Passage] = []
  /// For each open list, its next number.
  private var lists: [Int?] = []
  private var quoteDepth = 0
  private var traits: [Passage.Trait] = []
  private var marker: Passage.Marker?
  private var startsList = false
  private var nextItem = 0
  private var lineLength = 0
  /// For each row of the open table, the passage that it is, and the run that ends each of its cells.
  private var table: [(passage: Int, ends: [Int])] = []

  init(checklist: [ChecklistItem]) { self.checklist = checklist }

  mutating func visit(_ node: MarkdownDocument.Node, isEntering: Bool) {
    switch node.type {
    case CMARK_NODE_BLOCK_QUOTE: quoteDepth += isEntering ? 1 : -1
    case CMARK_NODE_LIST:
      startsList = isEntering && lists.isEmpty
      if isEntering { lists.append(node.firstNumber) } else { lists.removeLast() }
    case CMARK_NODE_ITEM where isEntering: startItem(onLine: node.start.line)
    case CMARK_NODE_ITEM: if marker != nil { start() }
    case CMARK_NODE_PARAGRAPH where isEntering: start()
    case CMARK_NODE_HEADING:
      if isEntering { start() }
      set(.heading, isEntering)
    case CMARK_NODE_THEMATIC_BREAK:
      marker = .rule
      start()
    case CMARK_NODE_CODE_BLOCK: addLines(of: node.literal, as: .code)
    case CMARK_NODE_HTML_BLOCK:
      if !node.isComment { addLines(of: node.literal, as: .aside) }
    case CMARK_NODE_TEXT: add(node.literal)
    case CMARK_NODE_CODE: add(node.literal, .code)
    case CMARK_NODE_HTML_INLINE: add(node.literal, .aside)
    case CMARK_NODE_SOFTBREAK, CMARK_NODE_LINEBREAK:
      // A long line was wrapped by an editor. A short one was ended on purpose.
      if lineLength >= 50, node.type == CMARK_NODE_SOFTBREAK { add(" ") } else { start(continuing: true) }
      lineLength = 0
    case CMARK_NODE_STRONG: set(.strong, isEntering)
    case CMARK_NODE_EMPH: set(.emphasis, isEntering)
    case CMARK_NODE_LINK, CMARK_NODE_IMAGE:
      set(.link, isEntering)
      if !isEntering, passages.last?.runs.last?.text != node.url { add(" (\(node.url))", .aside) }
    default: visitExtension(named: node.typeName, isEntering: isEntering)
    }
  }

  private mutating func visitExtension(named name: String, isEntering: Bool) {
    if name == "strikethrough" || name == "table_header" {
      set(name == "strikethrough" ? .struck : .strong, isEntering)
    }
    switch (name, isEntering) {
    case ("table_header", true), ("table_row", true):
      start(continuing: name == "table_row")
      table.append((passages.count - 1, []))
    case ("table_cell", false):
      add("  ")
      table[table.count - 1].ends.append(passages[passages.count - 1].runs.count - 1)
    case ("table", false): alignTable()
    default: break
    }
  }

  /// Pads each cell to the widest in its column.
  private mutating func alignTable() {
    for column in 0..<min(100, table.first?.ends.count ?? 0) {
      let cells = table.filter { column < $0.ends.count }.map { (passage: $0.passage, end: $0.ends[column]) }
      let widths = cells.map { passages[$0.passage].runs[...$0.end].reduce(0) { $0 + $1.text.displayWidth } }
      let widest = min(1000, widths.max() ?? 0)
      for (cell, width) in zip(cells, widths) {
        passages[cell.passage].runs[cell.end].text += String(repeating: " ", count: max(0, widest - width))
      }
    }
    for row in table where !row.ends.isEmpty { passages[row.passage].runs.removeLast() }
    table = []
  }

  private mutating func startItem(onLine line: Int) {
    let number = lists.last.flatMap(\.self)
    if let number { lists[lists.count - 1] = number + 1 }
    marker = number.map(Passage.Marker.number) ?? .bullet
    guard nextItem < checklist.count, checklist[nextItem].line == line else { return }
    marker = .checkbox(index: nextItem, isChecked: checklist[nextItem].isChecked)
    nextItem += 1
  }

  private mutating func start(continuing: Bool = false) {
    let isSetOff = !continuing && !passages.isEmpty && (lists.isEmpty || startsList)
    passages.append(Passage(marker: marker, listDepth: lists.count, quoteDepth: quoteDepth, isSetOff: isSetOff))
    (marker, startsList, lineLength) = (nil, false, 0)
  }

  private mutating func set(_ trait: Passage.Trait, _ isOn: Bool) {
    if isOn { traits.append(trait) } else { traits.removeLast() }
  }

  private mutating func add(_ text: String, _ trait: Passage.Trait? = nil) {
    guard let last = passages.indices.last else { return }
    var text = text
    if case .checkbox = passages[last].marker, passages[last].runs.isEmpty {
      text = String(text.dropFirst("[ ] ".count))
    }
    lineLength += text.count
    passages[last].runs.append(Passage.Run(text: text, traits: Set(traits + [trait].compactMap(\.self))))
  }

  private mutating func addLines(of text: String, as trait: Passage.Trait) {
    for (index, line) in text.lines.dropLast().enumerated() {
      start(continuing: index > 0)
      add(String(line.replacing("\t", with: "    ")), trait)
    }
  }
}
