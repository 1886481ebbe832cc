import TransitModel
import UnicodeText

/// Reading the files of other programs, with the same tolerance as Transit's own.
extension Document {
  /// Each top-level key with its value as text: one for a scalar, and one for each item of a list.
  ///
  /// What is nested deeper, or cannot be read, is given as it was typed.
  package var foreignPairs: [(key: String, texts: [String])] {
    frontmatter.pairs.map(foreignPair(from:)) + frontmatter.faults.map(foreignPair(from:))
  }

  /// How many keys and values the frontmatter holds, at any depth.
  package var valueCount: Int { frontmatter.root?.nodeCount ?? 0 }

  /// Why the file's parts cannot be told apart, if that is so.
  package func damage(at path: String) -> Problem? { isWritable ? nil : FieldReader(self, path: path).problems.first }

  private func foreignPair(from pair: YAMLNode.Pair) -> (key: String, texts: [String]) {
    let key = pair.key.scalar ?? frontmatter.source.text(in: pair.key.range)
    let value = frontmatter.resolved(pair.value)
    // To YAML, `title: [WIP]` holds a list. It is meant as text.
    if let items = value.items, FieldKey(typed: key) != .title {
      let place: Frontmatter.Place = value.isFlow ? .flow : .item
      return (key, items.map { foreignText(of: $0, at: place) })
    }
    if frontmatter.isEmpty(value) { return (key, []) }
    return (key, [foreignText(of: value, at: frontmatter.place)])
  }

  private func foreignPair(from fault: YAMLRepair.Fault) -> (key: String, texts: [String]) {
    let typed = frontmatter.source.text(in: fault.range)
    guard let key = fault.key else { return ("unread", [typed.trimmed]) }
    let afterColon = typed.dropFirst(key.count + 1)
    return (key.trimmed, [afterColon.trimmed])
  }

  private func foreignText(of node: YAMLNode, at place: Frontmatter.Place) -> String {
    frontmatter.text(of: node, at: place)?.text ?? frontmatter.source.text(in: node.range)
  }
}

extension YAMLNode {
  /// The number of nodes in this one, counting itself.
  fileprivate var nodeCount: Int {
    var count = 1
    for item in items ?? [] { count += item.nodeCount }
    for pair in pairs ?? [] { count += pair.key.nodeCount + pair.value.nodeCount }
    return count
  }
}
