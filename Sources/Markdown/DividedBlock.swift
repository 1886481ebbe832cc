import CCmark
import UnicodeText

/// A block whose text is taken out before cmark parses it, and put back in the pieces that `InlineBudget` has cut.
///
/// The block's children then point into text that this owns, so it has to live as long as the tree.
final class DividedBlock {
  private enum Part {
    /// A paragraph that stands at the end of the document while cmark parses it.
    case parsed(OpaquePointer?, hasFiller: Bool)
    /// Text that stays as it was typed.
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
    let isParsedWhole = pieces.count == 1 && pieces[0].isParsed
    if isParsedWhole { return nil }

    self.block = block
    parts = pieces.map { Self.part(for: $0, of: text, in: root) }
    cmark_node_set_string_content(block, "")
  }

  /// A piece that is to be parsed becomes a paragraph at the end of `root`.
  private static func part(for piece: InlineBudget.Piece, of text: UnsafeRawBufferPointer, in root: OpaquePointer?)
    -> Part
  {
    let isLast = piece.range.upperBound == text.count
    var bytes = text[piece.range].drop(while: \.isSpaceOrTab)
    if isLast {
      while bytes.last?.isWhitespace == true { bytes = bytes.dropLast() }
    }
    let source = String(decoding: bytes, as: UTF8.self)
    guard piece.isParsed else { return .typed(source) }
    let paragraph = cmark_node_new(CMARK_NODE_PARAGRAPH)
    cmark_node_set_string_content(paragraph, isLast ? source : source + filler)
    cmark_node_append_child(root, paragraph)
    return .parsed(paragraph, hasFiller: !isLast)
  }

  deinit {
    for case .parsed(let paragraph, _) in parts { cmark_node_free(paragraph) }
  }

  /// Makes the pieces the block's children. Call it once cmark has finished.
  func reassemble() {
    for part in parts {
      switch part {
      case .parsed(let paragraph, let hasFiller): adoptChildren(of: paragraph, hasFiller: hasFiller)
      case .typed(let source): appendAsTyped(source)
      }
    }
  }

  private func adoptChildren(of paragraph: OpaquePointer?, hasFiller: Bool) {
    if hasFiller, let filler = cmark_node_last_child(paragraph) { cmark_node_free(filler) }
    while let child = cmark_node_first_child(paragraph) {
      let wasMoved = cmark_node_append_child(block, child) != 0
      guard wasMoved else { break }
    }
    cmark_node_unlink(paragraph)
  }

  private func appendAsTyped(_ source: String) {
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
