import CCmark

/// A block whose text is taken out before cmark parses it, and put back in the pieces that `InlineBudget` has cut.
///
/// The block's children then point into text that this owns, so it has to live as long as the tree.
final class DividedBlock {
  private enum Part {
    /// A paragraph that stands at the end of the document while cmark parses it.
    case parsed(OpaquePointer?, hasFiller: Bool)
    case typed(String)
  }

  /// cmark drops the line break at the end of a paragraph, and with this after it keeps it, soft or hard as it was.
  private static let filler = "."

  private let block: OpaquePointer?
  private var parts: [Part] = []

  /// Nil if the block can be parsed whole, and is left as it is.
  init?(_ block: OpaquePointer?, of root: OpaquePointer?, within budget: inout InlineBudget) {
    guard let content = cmark_node_get_string_content(block) else { return nil }
    var length = 0
    while content[length] != 0 { length += 1 }
    let text = UnsafeRawBufferPointer(start: content, count: length)
    let pieces = budget.pieces(of: text)
    guard pieces.count > 1 || !pieces[0].isParsed else { return nil }

    self.block = block
    for piece in pieces {
      let isLast = piece.range.upperBound == length
      var bytes = text[piece.range].drop(while: \.isSpaceOrTab)
      while isLast, bytes.last?.isWhitespace == true { bytes = bytes.dropLast() }
      let source = String(decoding: bytes, as: UTF8.self)
      guard piece.isParsed else {
        parts.append(.typed(source))
        continue
      }
      let paragraph = cmark_node_new(CMARK_NODE_PARAGRAPH)
      cmark_node_set_string_content(paragraph, isLast ? source : source + Self.filler)
      cmark_node_append_child(root, paragraph)
      parts.append(.parsed(paragraph, hasFiller: !isLast))
    }
    cmark_node_set_string_content(block, "")
  }

  deinit {
    for case .parsed(let paragraph, _) in parts { cmark_node_free(paragraph) }
  }

  /// Makes the pieces the block's children. Call it once cmark has finished.
  func reassemble() {
    for part in parts {
      switch part {
      case .parsed(let paragraph, let hasFiller):
        if hasFiller, let filler = cmark_node_last_child(paragraph) { cmark_node_free(filler) }
        while let child = cmark_node_first_child(paragraph), cmark_node_append_child(block, child) != 0 {}
        cmark_node_unlink(paragraph)
      case .typed(let source):
        let lines = source.utf8.split(separator: .lineFeed, omittingEmptySubsequences: false)
        for (index, line) in lines.enumerated() {
          if index > 0 { cmark_node_append_child(block, cmark_node_new(CMARK_NODE_LINEBREAK)) }
          guard !line.isEmpty else { continue }
          let node = cmark_node_new(CMARK_NODE_TEXT)
          cmark_node_set_literal(node, String(decoding: line, as: UTF8.self))
          cmark_node_append_child(block, node)
        }
      }
    }
  }
}
