import CCmark

/// A parsed document, which owns cmark's tree.
final class MarkdownDocument {
  /// A node, valid while its document lives.
  struct Node {
    fileprivate let pointer: OpaquePointer?

    var type: cmark_node_type { cmark_node_get_type(pointer) }
    var literal: String { cmark_node_get_literal(pointer).map { String(cString: $0) } ?? "" }
    var url: String { cmark_node_get_url(pointer).map { String(cString: $0) } ?? "" }
    /// Where the node starts: its line, and its byte in that line, both from 0.
    var start: (line: Int, column: Int) {
      (Int(cmark_node_get_start_line(pointer)) - 1, max(0, Int(cmark_node_get_start_column(pointer)) - 1))
    }
    /// The number of an ordered list's first item. Nil for a list with bullets.
    var firstNumber: Int? {
      cmark_node_get_list_type(pointer) == CMARK_ORDERED_LIST ? Int(cmark_node_get_list_start(pointer)) : nil
    }
  }

  private let root: OpaquePointer?

  init(_ bytes: [UInt8]) {
    root = bytes.withUnsafeBytes {
      cmark_parse_document($0.bindMemory(to: CChar.self).baseAddress, $0.count, CMARK_OPT_DEFAULT)
    }
  }

  deinit { cmark_node_free(root) }

  /// Visits each node on entering it, and each that can have children on leaving it too. Depth costs no stack.
  func walk(_ visit: (Node, _ isEntering: Bool) -> Void) {
    guard let iterator = cmark_iter_new(root) else { return }
    defer { cmark_iter_free(iterator) }
    while case let event = cmark_iter_next(iterator), event != CMARK_EVENT_DONE {
      visit(Node(pointer: cmark_iter_get_node(iterator)), event == CMARK_EVENT_ENTER)
    }
  }
}
