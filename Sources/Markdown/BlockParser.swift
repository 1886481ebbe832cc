import CCmark
import UnicodeText

/// The first half of cmark's work, which finds paragraphs, lists and the other blocks but does not look inside them.
///
/// cmark cannot be interrupted, so it is given one line at a time and stopped at a `MarkdownLimit`.
final class BlockParser {
  /// How many lines cmark has been given before the text's first.
  static let leadingLines = 1

  /// Reading this registers GitHub's extensions with cmark, once in the process.
  private static let registration: Void = cmark_gfm_core_extensions_ensure_registered()

  private let parser = cmark_parser_new(CMARK_OPT_DEFAULT)
  private let observer = cmark_syntax_extension_new("observer")

  /// The unfinished tree, which belongs to the parser.
  var root: OpaquePointer? { OpaquePointer(cmark_syntax_extension_get_private(observer)) }

  /// - Parameter extensions: Those of GitHub's extensions to parse too.
  init(_ bytes: [UInt8], extensions: [MarkdownDocument.Extension] = []) throws(MarkdownLimit) {
    findRoot()
    for syntax in extensions {
      Self.registration
      cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(syntax.rawValue))
    }
    var length = 0
    var depth = 0
    for line in SourceLines(bytes) {
      // cmark goes through every open list and quote for each line, even a blank one.
      length += 1 + bytes[line].leadingMarkers.count + depth / 8
      guard length <= MarkdownLimit.mostLines else { throw .length }
      feed(bytes[line])
      let hasLineEnd = bytes[line.upperBound - 1].isLineEnd
      if !hasLineEnd { feed([.lineFeed]) }
      depth = latestBlock.depth
      guard depth <= MarkdownLimit.deepestNesting else { throw .nesting }
    }
    // A paragraph gives up its link definitions only once a blank line has ended it.
    if cmark_node_get_type(latestBlock.node) == CMARK_NODE_PARAGRAPH { feed([.carriageReturn, .lineFeed]) }
  }

  deinit {
    cmark_parser_free(parser)
    cmark_syntax_extension_free(cmark_get_default_mem_allocator(), observer)
  }

  /// Parses what is inside the blocks, and hands the tree over. The caller frees it.
  func finish() -> OpaquePointer? { cmark_parser_finish(parser) }

  /// cmark shows an unfinished tree only to an extension, which it asks whether a blank line starts a block.
  private func findRoot() {
    cmark_syntax_extension_set_open_block_func(observer) { observer, _, _, container, _, _ in
      cmark_syntax_extension_set_private(observer, UnsafeMutableRawPointer(container), nil)
      return nil
    }
    cmark_parser_attach_syntax_extension(parser, observer)
    feed([.lineFeed])
    cmark_syntax_extension_set_open_block_func(observer, nil)
  }

  private func feed(_ bytes: ArraySlice<UInt8>) {
    bytes.withUnsafeBytes { cmark_parser_feed(parser, $0.bindMemory(to: CChar.self).baseAddress, $0.count) }
  }

  /// The block that was started last, and how many list items and quotes it lies in.
  private var latestBlock: (node: OpaquePointer?, depth: Int) {
    var node = root
    var depth = 0
    while let child = cmark_node_last_child(node) {
      let type = cmark_node_get_type(child)
      if type == CMARK_NODE_ITEM || type == CMARK_NODE_BLOCK_QUOTE { depth += 1 }
      node = child
    }
    return (node, depth)
  }
}
