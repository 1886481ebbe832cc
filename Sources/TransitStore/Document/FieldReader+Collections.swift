import TransitModel
import UnicodeText

/// Reading sets and maps.
extension FieldReader {
  /// A YAML list, or one line of items with commas between them. Blank and repeated items are left out.
  mutating func items(of field: Field) -> [String] {
    guard let node = node(of: field.key).map(frontmatter.resolved) else { return [] }
    guard let items = texts(inList: node) else {
      report(
        field.key, "`\(field.key)` is not a list of \(field.holdsLinks ? "tasks" : "words").",
        fix: "Write it like `\(field.key): [\(field.example)]`.")
      return []
    }
    var seen: Set<String> = []
    return items.filter { !$0.isBlank && seen.insert($0).inserted }
  }

  /// The items of a list of references. One that is no reference is reported, and stays among them.
  mutating func references(of field: Field) -> [String] {
    let items = items(of: field)
    for item in items {
      do {
        _ = try TaskReference(stated: item)
      } catch {
        report(field.key, error.cause, fix: error.fix)
      }
    }
    return items
  }

  /// The value of a field that holds one text. A person's name may also be a list of one.
  mutating func singleText(of field: Field) -> FieldValue? {
    guard let node = node(of: field.key).map(frontmatter.resolved) else { return nil }
    let isBracketed = node.style == .plain && node.scalar?.hasPrefix("[") == true
    guard node.items != nil || node.pairs != nil || isBracketed else { return value(field.key, field.value(stated:)) }
    let texts = texts(inList: node)?.filter { !$0.isBlank }
    if texts?.isEmpty == true { return nil }
    if field.namesPerson, let texts, texts.count == 1, let name = try? field.value(stated: texts[0]) { return name }
    report(field.key, "`\(field.key)` holds a list or a map.", fix: "Give it one value, on the same line.")
    return nil
  }

  /// The entries of a map that can be read. Every value is text, whatever it looks like.
  mutating func entries(of field: Field) -> [String: String] {
    guard let node = node(of: field.key).map(frontmatter.resolved) else { return [:] }
    guard let pairs = node.pairs else {
      report(field.key, "`\(field.key)` is not a map.", fix: "Put each `key: value` on an indented line below it.")
      return [:]
    }
    var entries: [String: String] = [:]
    var seen: Set<String> = []
    for pair in pairs {
      let key = pair.key.scalar ?? frontmatter.source.text(in: pair.key.range)
      if !seen.insert(key).inserted {
        entries[key] = nil
        report(field.key, "The \(field.noun) key \(key.quoted) is given twice.", fix: "Delete one of them.", at: pair)
      } else if let slot = frontmatter.text(of: pair.value, at: node.isFlow ? .flow : .value) {
        entries[key] = slot.text
      } else {
        let cause = "The \(field.noun) value of \(key.quoted) is not text."
        report(field.key, cause, fix: "Write it on one line.", at: pair)
      }
    }
    return entries
  }

  /// Nil if the node, or an item of it, is something other than text.
  private func texts(inList node: YAMLNode) -> [String]? {
    if let items = node.items {
      let texts = items.compactMap { frontmatter.text(of: $0, at: node.isFlow ? .flow : .item)?.text }
      return texts.count == items.count ? texts : nil
    }
    // `-a` and `-b` on lines of their own are one folded value to YAML.
    let isFolded = node.style == .plain && node.scalar?.hasPrefix("-") == true
    guard node.pairs == nil, !isFolded, let line = frontmatter.text(of: node, at: frontmatter.place) else { return nil }
    return Self.items(inLine: line.text)
  }

  /// The items of `a, b`, of `#a #b`, or of a `[@a, "b, c"]` that YAML would not take.
  ///
  /// Nil if a bracket or a quote is left open.
  private static func items(inLine text: String) -> [String]? {
    let words = text.split(separator: " ")
    if !text.contains(","), words.allSatisfy({ $0.hasPrefix("#") }) { return words.map(String.init) }
    let isBracketed = text.hasPrefix("[")
    guard isBracketed == text.hasSuffix("]") else { return nil }

    var items: [String] = []
    var current = ""
    var openQuote: Character?
    for character in isBracketed ? text.dropFirst().dropLast() : text[...] {
      if character == openQuote {
        openQuote = nil
      } else if openQuote == nil, "\"'".contains(character), current.isBlank {
        openQuote = character
      } else if openQuote == nil, character == "," {
        items.append(current.trimmed)
        current = ""
      } else {
        current.append(character)
      }
    }
    return openQuote == nil ? items + [current.trimmed] : nil
  }
}
