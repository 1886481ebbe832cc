import TransitModel
import UnicodeText

/// The YAML at the top of a document: its bytes as they are, and where each value lies in them.
struct Frontmatter: Sendable {
  /// Text and the bytes to replace in order to change it.
  struct Slot {
    let text: String
    let range: Range<Int>
  }

  /// Where a node stands, which decides how much of its line belongs to it.
  enum Place {
    /// After a key's colon.
    case value
    /// After a list item's dash.
    case item
    /// Inside brackets or braces.
    case flow
  }

  let source: [UInt8]
  let lineEnd: LineEnd
  let root: YAMLNode?
  let faults: [YAMLRepair.Fault]
  private let aliased: [String: YAMLNode]
  /// For each top-level pair, the field that its key spells.
  private let fields: [FieldKey?]

  init(_ source: [UInt8], lineEnd: LineEnd) {
    let (parsed, faults) = YAMLRepair.read(source)
    self.source = source
    self.lineEnd = lineEnd
    self.faults = faults
    root = parsed.root
    aliased = parsed.aliased
    let pairs = parsed.root?.pairs ?? []
    fields = pairs.map { $0.key.scalar.flatMap(FieldKey.init(typed:)) }
  }

  var pairs: [YAMLNode.Pair] { root?.pairs ?? [] }

  /// Where the top-level values stand.
  var place: Place { root?.isFlow == true ? .flow : .value }

  /// Every pair whose key spells `field`. More than one is a mistake.
  func pairs(for field: FieldKey) -> [YAMLNode.Pair] {
    fields.indices.compactMap { fields[$0] == field ? pairs[$0] : nil }
  }

  func faults(for field: FieldKey) -> [YAMLRepair.Fault] {
    faults.filter { $0.key.flatMap(FieldKey.init(typed:)) == field }
  }

  /// The node that an alias stands for, one step deep. Any other node stands for itself.
  func resolved(_ node: YAMLNode) -> YAMLNode {
    guard case .alias(let name) = node.content else { return node }
    return aliased[name] ?? node
  }

  /// A node as free text. Nil if it is a collection over several lines.
  ///
  /// What YAML would misread on one line (`fix #12`, `[WIP]`, `!important`, `&x`, `*x`) is taken as it was typed.
  func text(of node: YAMLNode, at place: Place) -> Slot? {
    let target = resolved(node)
    let isAlias = target.range != node.range
    let isOneLine = !source[node.range].contains(.lineFeed)
    if let value = target.scalar, isAlias || !isOneLine || isQuoted(node) {
      return Slot(text: target.style == .block ? value.trimmed : value, range: node.range)
    }
    guard isOneLine, !isAlias else { return nil }
    // To YAML, the item `- a: b` holds a mapping. It is meant as text.
    if node.isBlockCollection, place != .item { return nil }
    if let value = node.scalar, meansAnchorOrTag(node) { return Slot(text: value, range: node.range) }
    let range = place == .flow ? node.range : typedRange(of: node)
    return Slot(text: source.text(in: range), range: range)
  }

  /// A node as a keyword, number or date. Unlike in free text, any ` #` after it starts a comment.
  func word(of node: YAMLNode, at place: Place) -> Slot? {
    if let value = node.scalar, !value.isEmpty, !node.hasAnchorOrTag {
      return Slot(text: value.trimmed, range: node.range)
    }
    guard let slot = text(of: node, at: place) else { return nil }
    return Slot(text: slot.text.trimmed, range: slot.range)
  }

  /// Whether a value says that there is none: it is blank, or one of YAML's spellings of null.
  func isEmpty(_ node: YAMLNode, allowingNull: Bool = true) -> Bool {
    guard let text = text(of: node, at: place)?.text else { return false }
    if text.isBlank { return true }
    return allowingNull && node.style == .plain && Self.spellingsOfNull.contains(text)
  }

  private static let spellingsOfNull = ["~", "null", "Null", "NULL"]
  private static let standardTags = ["tag:yaml.org,2002:str", "tag:yaml.org,2002:int", "tag:yaml.org,2002:timestamp"]

  /// A node's range, extended over any text after it that YAML takes for a comment.
  private func typedRange(of node: YAMLNode) -> Range<Int> {
    let range = node.range
    let start = range.isEmpty ? source.skippingBlanks(from: range.lowerBound) : range.lowerBound
    let end = max(start, source.endOfText(from: range.upperBound))
    let typed = source.trimmingEnd(of: start..<end)
    return typed.isEmpty ? range : typed
  }

  /// Whether a node's quotes are meant as YAML. Those in `!important "note"` are part of the text.
  private func isQuoted(_ node: YAMLNode) -> Bool {
    node.style != .plain && (!node.hasAnchorOrTag || meansAnchorOrTag(node))
  }

  /// Whether a node's `&` or `!` is meant as YAML: the anchor is used, or the tag is a standard one.
  private func meansAnchorOrTag(_ node: YAMLNode) -> Bool {
    if let anchor = node.anchor, aliased[anchor] != nil { return true }
    guard let tag = node.tag else { return false }
    return Self.standardTags.contains(tag)
  }
}
