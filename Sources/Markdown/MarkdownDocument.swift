import CCmark
import UnicodeText

/// A parsed document, which owns cmark's tree.
///
/// Whatever the text, parsing takes time and memory in proportion to its length.
final class MarkdownDocument {
  /// A node, valid while its document lives.
  struct Node {
    fileprivate let pointer: OpaquePointer?

    var type: cmark_node_type { cmark_node_get_type(pointer) }
    var literal: String { Self.text(cmark_node_get_literal(pointer)) }
    var url: String { Self.text(cmark_node_get_url(pointer)) }
    /// Nil for a node of plain Markdown.
    var extendedType: ExtendedType? { ExtendedType(rawValue: Self.text(cmark_node_get_type_string(pointer))) }
    var isComment: Bool { literal.trimmed.hasPrefix("<!--") && literal.trimmed.hasSuffix("-->") }
    var headingLevel: Int { Int(cmark_node_get_heading_level(pointer)) }

    /// The node's last line, from 0.
    var endLine: Int { Int(cmark_node_get_end_line(pointer)) - 1 - BlockParser.leadingLines }

    /// Where the node starts: its line, and its byte in that line, both from 0.
    var start: (line: Int, column: Int) {
      let line = Int(cmark_node_get_start_line(pointer)) - 1 - BlockParser.leadingLines
      return (line, max(0, Int(cmark_node_get_start_column(pointer)) - 1))
    }

    /// The number of an ordered list's first item. Nil for a list with bullets.
    var firstNumber: Int? {
      guard cmark_node_get_list_type(pointer) == CMARK_ORDERED_LIST else { return nil }
      return Int(cmark_node_get_list_start(pointer))
    }

    /// Whether the node is a block that can hold emphasis, links and the like.
    fileprivate var holdsInlines: Bool {
      type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING || extendedType == .tableCell
    }

    private static func text(_ pointer: UnsafePointer<CChar>?) -> String {
      guard let pointer else { return "" }
      return String(cString: pointer)
    }
  }

  /// GitHub's extensions to Markdown, by cmark's names for them.
  enum Extension: String {
    case table, strikethrough, autolink
  }

  /// The kinds of node that the extensions add, by cmark's names for them.
  enum ExtendedType: String {
    case table, strikethrough
    case tableHeader = "table_header"
    case tableRow = "table_row"
    case tableCell = "table_cell"
  }

  /// Which blocks have their text parsed. The others are left empty.
  enum Detail {
    case structure, headings, everything

    fileprivate func includesText(of block: Node) -> Bool {
      switch self {
      case .structure: false
      case .headings: block.type == CMARK_NODE_HEADING
      case .everything: true
      }
    }
  }

  private let root: OpaquePointer?
  private let divided: [DividedBlock]

  /// - Parameter extensions: Those to parse too. Tables that would cost too much are read as paragraphs.
  init(_ bytes: [UInt8], detail: Detail = .everything, extensions: [Extension] = []) throws(MarkdownLimit) {
    let affordable = extensions.filter { $0 != .table || TableCost.isAffordable(in: bytes) }
    let parser = try BlockParser(bytes, extensions: affordable)
    var wanted: [Node] = []
    Self.walk(from: parser.root) { node, isEntering in
      guard isEntering, node.holdsInlines else { return }
      if detail.includesText(of: node) {
        wanted.append(node)
      } else {
        cmark_node_set_string_content(node.pointer, "")
      }
    }
    if wanted.isEmpty {
      divided = []
    } else {
      var budget = InlineBudget(for: bytes)
      divided = wanted.compactMap { DividedBlock($0.pointer, of: parser.root, within: &budget) }
    }
    root = parser.finish()
    for block in divided { block.reassemble() }
  }

  deinit { cmark_node_free(root) }

  /// Visits each node on entering it, and each that can have children on leaving it too. Depth costs no stack.
  func walk(_ visit: (Node, _ isEntering: Bool) -> Void) { Self.walk(from: root, visit) }

  private static func walk(from root: OpaquePointer?, _ visit: (Node, _ isEntering: Bool) -> Void) {
    guard let iterator = cmark_iter_new(root) else { return }
    defer { cmark_iter_free(iterator) }
    while true {
      let event = cmark_iter_next(iterator)
      if event == CMARK_EVENT_DONE { return }
      visit(Node(pointer: cmark_iter_get_node(iterator)), event == CMARK_EVENT_ENTER)
    }
  }
}
