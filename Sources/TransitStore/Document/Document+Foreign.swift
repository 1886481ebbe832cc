import TransitModel
import UnicodeText

/// Reading the files of other programs, with the same tolerance as Transit's own.
extension Document {
  /// Each top-level key with its value as text: one for a scalar, and one for each item of a list.
  ///
  /// What is nested deeper, or cannot be read, is given as it was typed.
  package var foreignPairs: [(key: String, texts: [String])] {
    func text(of node: YAMLNode, at place: Frontmatter.Place) -> String {
      frontmatter.text(of: node, at: place)?.text ?? frontmatter.source.text(in: node.range)
    }
    let read = frontmatter.pairs.map { pair -> (key: String, texts: [String]) in
      let (key, value) = (
        pair.key.scalar ?? frontmatter.source.text(in: pair.key.range), frontmatter.resolved(pair.value)
      )
      // `title: [WIP]` is a title, and only its reader knows that.
      if let items = value.items, FieldKey(typed: key) != .title {
        return (key, items.map { text(of: $0, at: value.isFlow ? .flow : .item) })
      }
      return (key, frontmatter.isEmpty(value) ? [] : [text(of: value, at: frontmatter.place)])
    }
    return read
      + frontmatter.faults.map { fault in
        let typed = frontmatter.source.text(in: fault.range)
        return (fault.key?.trimmed ?? "unread", [typed.dropFirst(fault.key.map { $0.count + 1 } ?? 0).trimmed])
      }
  }

  /// How many keys and values the frontmatter holds, at any depth.
  package var valueCount: Int {
    func count(_ node: YAMLNode) -> Int {
      let children = node.items ?? node.pairs?.flatMap { [$0.key, $0.value] } ?? []
      return children.reduce(1) { $0 + count($1) }
    }
    return frontmatter.root.map(count) ?? 0
  }

  /// Why the file's parts cannot be told apart, if that is so.
  package func damage(at path: String) -> Problem? { isWritable ? nil : FieldReader(self, path: path).problems.first }
}
