/// A YAML value and the bytes that it came from.
struct YAMLNode: Sendable {
  enum Style: Sendable {
    case plain, singleQuoted, doubleQuoted, block
  }

  struct Pair: Sendable {
    let key: YAMLNode
    let value: YAMLNode

    var range: Range<Int> { key.range.lowerBound..<max(key.range.upperBound, value.range.upperBound) }
  }

  enum Content: Sendable {
    case scalar(String, Style)
    case sequence([YAMLNode])
    case mapping([Pair])
    /// An alias is never expanded, so a document cannot grow by referring to itself.
    case alias(String)
  }

  var content: Content
  /// The bytes from any anchor or tag to the end of the content. Comments and blank lines after it are left out.
  var range: Range<Int>
  /// Whether a collection is written in brackets or braces.
  var isFlow = false
  var anchor: String?
  var tag: String?

  var scalar: String? { if case .scalar(let text, _) = content { text } else { nil } }
  var style: Style? { if case .scalar(_, let style) = content { style } else { nil } }
  var items: [YAMLNode]? { if case .sequence(let items) = content { items } else { nil } }
  var pairs: [Pair]? { if case .mapping(let pairs) = content { pairs } else { nil } }

  var isBlockCollection: Bool { !isFlow && (items != nil || pairs != nil) }

  var hasAnchorOrTag: Bool { anchor != nil || tag != nil }

  /// Whether the last thing in the node is a block scalar, which owns the blank lines after it.
  var endsInBlockScalar: Bool {
    if style == .block { return true }
    guard isBlockCollection, let last = items?.last ?? pairs?.last?.value else { return false }
    return last.endsInBlockScalar
  }
}
