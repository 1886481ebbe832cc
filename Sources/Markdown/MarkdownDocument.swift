import CCmark
import UnicodeText

/// A parsed document, which owns cmark's tree.
final class MarkdownDocument {
  /// A node, valid while its document lives.
  struct Node {
    fileprivate let pointer: OpaquePointer?

    var type: cmark_node_type { cmark_node_get_type(pointer) }
    var literal: String { cmark_node_get_literal(pointer).map { String(cString: $0) } ?? "" }
    var url: String { cmark_node_get_url(pointer).map { String(cString: $0) } ?? "" }
    /// The name of a kind of node that an extension adds.
    var typeName: String { String(cString: cmark_node_get_type_string(pointer)) }
    var isComment: Bool { literal.trimmed.hasPrefix("<!--") && literal.trimmed.hasSuffix("-->") }
    var headingLevel: Int { Int(cmark_node_get_heading_level(pointer)) }

    /// The node's last line, from 0.
    var endLine: Int { Int(cmark_node_get_end_line(pointer)) - 1 }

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

  private static let registration: Void = cmark_gfm_core_extensions_ensure_registered()

  /// - Parameter extensions: The names of those of GitHub's extensions to parse too.
  init(_ bytes: [UInt8], extensions: [String] = []) {
    let parser = cmark_parser_new(CMARK_OPT_DEFAULT)
    defer { cmark_parser_free(parser) }
    for name in extensions {
      Self.registration
      cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(name))
    }
    bytes.withUnsafeBytes { cmark_parser_feed(parser, $0.bindMemory(to: CChar.self).baseAddress, $0.count) }
    root = cmark_parser_finish(parser)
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
