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
    case value, item, flow
  }

  let source: [UInt8]
  let lineEnd: LineEnd
  let root: YAMLNode?
  let faults: [YAMLRepair.Fault]
  private let aliased: [String: YAMLNode]
  private let fields: [FieldKey?]

  init(_ source: [UInt8], lineEnd: LineEnd) {
    let (parsed, faults) = YAMLRepair.read(source)
    self.source = source
    self.lineEnd = lineEnd
    self.faults = faults
    root = parsed.root
    aliased = parsed.aliased
    fields = (parsed.root?.pairs ?? []).map { $0.key.scalar.flatMap(FieldKey.init(typed:)) }
  }

  var pairs: [YAMLNode.Pair] { root?.pairs ?? [] }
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
    if case .alias(let name) = node.content { aliased[name] ?? node } else { node }
  }

  /// A node as free text. Nil if it is a collection over several lines.
  ///
  /// What YAML would misread on one line (`fix #12`, `[WIP]`, `!important`, `&x`, `*x`) is taken as it was typed.
  func text(of node: YAMLNode, at place: Place) -> Slot? {
    let target = resolved(node)
    let isOneLine = !source[node.range].contains(.lineFeed)
    if let value = target.scalar, target.range != node.range || !isOneLine || isQuoted(node) {
      return Slot(text: target.style == .block ? value.trimmed : value, range: node.range)
    }
    guard isOneLine, target.range == node.range, !node.isBlockCollection || place == .item else { return nil }
    var range = node.range
    if place != .flow {
      let start = range.isEmpty ? source.skippingBlanks(from: range.lowerBound) : range.lowerBound
      let typed = source.trimmingEnd(of: start..<max(start, source.endOfText(from: range.upperBound)))
      if !typed.isEmpty { range = typed }
    }
    if let value = node.scalar, hasRealProperties(node) { return Slot(text: value, range: node.range) }
    return Slot(text: source.text(in: range), range: range)
  }

  /// A node as a keyword, number or date. Unlike in free text, any ` #` after it starts a comment.
  func word(of node: YAMLNode, at place: Place) -> Slot? {
    guard let value = node.scalar, !value.isEmpty, node.anchor == nil, node.tag == nil else {
      return text(of: node, at: place).map { Slot(text: $0.text.trimmed, range: $0.range) }
    }
    return Slot(text: value.trimmed, range: node.range)
  }

  /// Whether a value says that there is none: it is blank, or one of YAML's spellings of null.
  func isEmpty(_ node: YAMLNode, allowingNull: Bool = true) -> Bool {
    guard let text = text(of: node, at: place)?.text else { return false }
    return text.isBlank || (allowingNull && node.style == .plain && ["~", "null", "Null", "NULL"].contains(text))
  }

  private func isQuoted(_ node: YAMLNode) -> Bool {
    node.style != .plain && ((node.anchor == nil && node.tag == nil) || hasRealProperties(node))
  }

  /// Whether a node's `&` or `!` is meant as YAML: the anchor is used, or the tag is a standard one.
  private func hasRealProperties(_ node: YAMLNode) -> Bool {
    node.anchor.flatMap { aliased[$0] } != nil
      || ["str", "int", "timestamp"].contains { node.tag == "tag:yaml.org,2002:\($0)" }
  }
}
