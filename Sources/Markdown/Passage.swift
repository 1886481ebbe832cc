import CCmark
import UnicodeText

/// A stretch of a Markdown document that starts on a new line, with what is needed to show it as text.
package struct Passage: Equatable, Sendable {
  package struct Traits: OptionSet, Sendable {
    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }

    package static let heading = Traits(rawValue: 1 << 0)
    package static let strong = Traits(rawValue: 1 << 1)
    package static let emphasis = Traits(rawValue: 1 << 2)
    package static let struck = Traits(rawValue: 1 << 3)
    package static let code = Traits(rawValue: 1 << 4)
    package static let link = Traits(rawValue: 1 << 5)
    /// Raw HTML, or a link's address.
    package static let aside = Traits(rawValue: 1 << 6)
  }

  package struct Run: Equatable, Sendable {
    package var text: String
    package let traits: Traits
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

  /// The passages of a text. One that is past a `MarkdownLimit` is given line by line as it was typed, below a notice.
  package static func all(in markdown: String) -> [Passage] {
    let bytes = Array(markdown.withShortMarkRuns.utf8)
    do {
      var builder = Builder(checklist: try ChecklistItem.read(from: bytes))
      try MarkdownDocument(bytes, extensions: ["table", "strikethrough"]).walk { builder.visit($0, isEntering: $1) }
      return builder.passages
    } catch {
      var passages = [Passage(runs: [Run(text: error.notice, traits: .aside)]), Passage()]
      for line in SourceLines(bytes) {
        let text = String(decoding: bytes[line].prefix { !$0.isLineEnd }, as: UTF8.self)
        passages.append(Passage(runs: text.isEmpty ? [] : [Run(text: text, traits: [])]))
      }
      return passages
    }
  }
}

private struct Builder {
  let checklist: [ChecklistItem]
  private(set) var passages: [Passage] = []
  /// For each open list, its next number.
  private var lists: [Int?] = []
  private var quoteDepth = 0
  /// For each open node that adds a trait, all that hold inside it.
  private var traits: [Passage.Traits] = []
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

  /// Pads each cell to the widest in its column, as long as the padding stays in proportion to the table's text.
  private mutating func alignTable() {
    let cellWidths = table.map { row in
      zip([-1] + row.ends, row.ends).map { previous, end in
        passages[row.passage].runs[(previous + 1)...end].reduce(0) { $0 + $1.text.displayWidth }
      }
    }
    var paddingLeft = min(16 << 20, 16 * cellWidths.joined().reduce(0, +) + (64 << 10))
    var rowWidths = [Int](repeating: 0, count: table.count)
    // Nothing follows the last column.
    for column in (0..<min(101, table.first?.ends.count ?? 0)).dropLast() {
      let rows = table.indices.filter { column < table[$0].ends.count }
      for row in rows { rowWidths[row] += cellWidths[row][column] }
      let widest = min(1000, rows.map { rowWidths[$0] }.max() ?? 0)
      let paddings = rows.map { max(0, widest - rowWidths[$0]) }
      paddingLeft -= paddings.reduce(0, +)
      guard paddingLeft >= 0 else { break }
      for (row, padding) in zip(rows, paddings) {
        passages[table[row].passage].runs[table[row].ends[column]].text += String(repeating: " ", count: padding)
        rowWidths[row] += padding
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

  private mutating func set(_ trait: Passage.Traits, _ isOn: Bool) {
    if isOn { traits.append(trait.union(traits.last ?? [])) } else { traits.removeLast() }
  }

  private mutating func add(_ text: String, _ trait: Passage.Traits = []) {
    guard let last = passages.indices.last else { return }
    var text = text
    if case .checkbox = passages[last].marker, passages[last].runs.isEmpty {
      text = String(text.dropFirst("[ ] ".count))
    }
    lineLength += text.count
    passages[last].runs.append(Passage.Run(text: text, traits: trait.union(traits.last ?? [])))
  }

  private mutating func addLines(of text: String, as trait: Passage.Traits) {
    for (index, line) in text.lines.dropLast().enumerated() {
      start(continuing: index > 0)
      add(String(line.replacing("\t", with: "    ")), trait)
    }
  }
}
