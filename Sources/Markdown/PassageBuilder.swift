import CCmark
import UnicodeText

/// Makes passages of a document's nodes, which it is shown in order.
struct PassageBuilder {
  /// A line with this many characters was wrapped by an editor. A shorter one was ended on purpose.
  private static let shortestWrappedLine = 50

  private(set) var passages: [Passage] = []

  private let checklist: [ChecklistItem]
  private var nextChecklistIndex = 0
  /// For each open list, its next number, or nil if it has bullets.
  private var lists: [Int?] = []
  private var quoteDepth = 0
  /// For each open node that adds a trait, all the traits that hold inside it.
  private var traits: [Passage.Traits] = []
  /// The marker that the next passage gets.
  private var pendingMarker: Passage.Marker?
  /// Whether the next passage is the first of an outermost list.
  private var startsList = false
  /// How many characters the current line of the source has given.
  private var lineLength = 0
  private var table = PassageTable()

  init(checklist: [ChecklistItem]) { self.checklist = checklist }

  mutating func visit(_ node: MarkdownDocument.Node, isEntering: Bool) {
    switch node.type {
    case CMARK_NODE_BLOCK_QUOTE: quoteDepth += isEntering ? 1 : -1
    case CMARK_NODE_LIST:
      startsList = isEntering && lists.isEmpty
      if isEntering { lists.append(node.firstNumber) } else { lists.removeLast() }
    case CMARK_NODE_ITEM where isEntering: startItem(onLine: node.start.line)
    case CMARK_NODE_ITEM:
      // An empty item still shows its marker.
      if pendingMarker != nil { startPassage() }
    case CMARK_NODE_PARAGRAPH where isEntering: startPassage()
    case CMARK_NODE_HEADING:
      if isEntering { startPassage() }
      set(.heading, isOn: isEntering)
    case CMARK_NODE_THEMATIC_BREAK:
      pendingMarker = .rule
      startPassage()
    case CMARK_NODE_CODE_BLOCK: addLines(of: node.literal, as: .code)
    case CMARK_NODE_HTML_BLOCK:
      if !node.isComment { addLines(of: node.literal, as: .aside) }
    case CMARK_NODE_TEXT: add(node.literal)
    case CMARK_NODE_CODE: add(node.literal, as: .code)
    case CMARK_NODE_HTML_INLINE: add(node.literal, as: .aside)
    case CMARK_NODE_SOFTBREAK where lineLength >= Self.shortestWrappedLine:
      add(" ")
      lineLength = 0
    case CMARK_NODE_SOFTBREAK, CMARK_NODE_LINEBREAK: startPassage(continuingBlock: true)
    case CMARK_NODE_STRONG: set(.strong, isOn: isEntering)
    case CMARK_NODE_EMPH: set(.emphasis, isOn: isEntering)
    case CMARK_NODE_LINK, CMARK_NODE_IMAGE:
      set(.link, isOn: isEntering)
      if !isEntering { addAddress(node.url) }
    default:
      if let type = node.extendedType { visit(type, isEntering: isEntering) }
    }
  }

  private mutating func visit(_ type: MarkdownDocument.ExtendedType, isEntering: Bool) {
    switch type {
    case .strikethrough: set(.struck, isOn: isEntering)
    case .tableHeader:
      set(.strong, isOn: isEntering)
      if isEntering { startTableRow(isFirst: true) }
    case .tableRow:
      if isEntering { startTableRow(isFirst: false) }
    case .tableCell:
      if !isEntering { endTableCell() }
    case .table:
      if !isEntering { endTable() }
    }
  }

  private mutating func startTableRow(isFirst: Bool) {
    startPassage(continuingBlock: !isFirst)
    table.addRow(passage: passages.count - 1)
  }

  private mutating func endTableCell() {
    add("  ")
    let runCount = passages[passages.count - 1].runs.count
    table.addCell(endingWithGapAt: runCount - 1)
  }

  private mutating func endTable() {
    table.align(in: &passages)
    table = PassageTable()
  }

  private mutating func startItem(onLine line: Int) {
    if let innermost = lists.indices.last, let number = lists[innermost] {
      pendingMarker = .number(number)
      lists[innermost] = number + 1
    } else {
      pendingMarker = .bullet
    }
    guard nextChecklistIndex < checklist.count, checklist[nextChecklistIndex].line == line else { return }
    pendingMarker = .checkbox(index: nextChecklistIndex, isChecked: checklist[nextChecklistIndex].isChecked)
    nextChecklistIndex += 1
  }

  private mutating func startPassage(continuingBlock: Bool = false) {
    let isWithinList = !lists.isEmpty && !startsList
    let isSetOff = !passages.isEmpty && !continuingBlock && !isWithinList
    passages.append(Passage(marker: pendingMarker, listDepth: lists.count, quoteDepth: quoteDepth, isSetOff: isSetOff))
    pendingMarker = nil
    startsList = false
    lineLength = 0
  }

  private var currentTraits: Passage.Traits { traits.last ?? [] }

  private mutating func set(_ trait: Passage.Traits, isOn: Bool) {
    if isOn { traits.append(currentTraits.union(trait)) } else { traits.removeLast() }
  }

  private mutating func add(_ text: String, as trait: Passage.Traits = []) {
    guard let last = passages.indices.last else { return }
    var text = text
    // cmark leaves the box at the start of an item's text, and the marker already stands for it.
    if case .checkbox = passages[last].marker, passages[last].runs.isEmpty {
      text = String(text.dropFirst("[ ] ".count))
    }
    lineLength += text.count
    let run = Passage.Run(text: text, traits: currentTraits.union(trait))
    passages[last].runs.append(run)
  }

  /// Shows a link's address after its text, unless the two are the same.
  private mutating func addAddress(_ address: String) {
    let linkText = passages.last?.runs.last?.text
    if linkText != address { add(" (\(address))", as: .aside) }
  }

  private mutating func addLines(of text: String, as trait: Passage.Traits) {
    for (index, line) in text.lines.dropLast().enumerated() {
      startPassage(continuingBlock: index > 0)
      add(String(line.replacing("\t", with: "    ")), as: trait)
    }
  }
}
