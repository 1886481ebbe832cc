import TransitModel
import UnicodeText

/// Takes typed values out of a document's frontmatter, and notes a problem for each that it cannot.
struct FieldReader {
  private let document: Document
  private let path: String
  private var fieldProblems: [Problem] = []

  private var frontmatter: Frontmatter { document.frontmatter }

  init(_ document: Document, path: String) {
    self.document = document
    self.path = path
  }

  /// What is wrong with the file and with the fields read so far, in the order of its lines.
  var problems: [Problem] {
    let whole = document.defect.map { [Problem(path: path, line: $0.line, cause: $0.cause, fix: $0.fix)] } ?? []
    guard document.isWritable else { return whole }
    let faults = frontmatter.faults.map { fault in
      let source = frontmatter.source
      let line = source.text(in: source.startOfLine(at: fault.offset)..<source.endOfLine(at: fault.offset))
      return Problem(
        path: path, line: document.line(at: fault.offset), field: fault.key.flatMap(FieldKey.init(typed:)),
        cause: "\(line.trimmed.quoted) cannot be read: \(fault.reason).",
        fix: fault.isIndentation
          ? "Remove the space at the start of the line."
          : "Write it as `key: value`, with the value in double quotes and the lines of a list or map indented alike.")
    }
    return (whole + faults + fieldProblems + repeatedUnknownKeys).sorted { $0.line < $1.line }
  }

  func problems(reading field: FieldKey) -> [Problem] {
    var reader = self
    _ = reader.text(field)
    return reader.problems
  }

  /// Whether the file gives the field a value, readable or not.
  func has(_ field: FieldKey) -> Bool {
    !frontmatter.faults(for: field).isEmpty || frontmatter.pairs(for: field).contains { !isEmpty($0.value, as: field) }
  }

  /// The pair whose key is one slip of the keyboard away from `status`, in a file that has no status.
  var misspeltStatus: YAMLNode.Pair? {
    guard !has(.status) else { return nil }
    return frontmatter.pairs.first { pair in
      pair.key.scalar.map { FieldKey(typed: $0) == nil && $0.isOneSlip(from: FieldKey.status.rawValue) } ?? false
    }
  }

  func line(of field: FieldKey) -> Int {
    frontmatter.pairs(for: field).first.map { document.line(at: $0.range.lowerBound) } ?? 1
  }

  mutating func text(_ field: FieldKey) -> String? {
    guard let node = node(of: field) else { return nil }
    let slot =
      field.isFreeText
      ? frontmatter.text(of: node, at: frontmatter.place) : frontmatter.word(of: node, at: frontmatter.place)
    if slot == nil { report(field, "`\(field)` holds a list or a map.", fix: "Give it one value, on the same line.") }
    return slot?.text
  }

  mutating func value<Value>(_ field: FieldKey, _ parse: (String) throws(TransitError) -> Value) -> Value? {
    guard let text = text(field) else { return nil }
    do {
      return try parse(text)
    } catch {
      report(field, error.cause, fix: error.fix)
      return nil
    }
  }

  mutating func date(_ field: FieldKey, in zone: Zone) -> Timestamp? {
    value(field, WrittenDate.init(typed:))?.moment(in: zone)
  }

  mutating func id() -> UniqueID? {
    value(.id) { text throws(TransitError) in
      if let id = UniqueID(text) { return id }
      throw TransitError(
        .invalidFile, "The id \(text.quoted) is not a UUID.", fix: "Run `transit doctor --fix`, or delete the line.")
    }
  }

  /// A YAML list, or one line of tags with commas between them.
  mutating func tags() -> [String] {
    guard let node = node(of: .tags).map(frontmatter.resolved) else { return [] }
    // `-a` and `-b` on lines of their own are one folded value to YAML.
    let isFolded = node.style == .plain && node.scalar?.hasPrefix("-") == true
    let tags: [String?] =
      node.items?.map { frontmatter.text(of: $0, at: node.isFlow ? .flow : .item)?.text }
      ?? (node.pairs == nil && !isFolded ? frontmatter.text(of: node, at: frontmatter.place) : nil).flatMap {
        Self.list(in: $0.text)
      }
      ?? [nil]
    guard !tags.contains(nil) else {
      report(.tags, "`tags` is not a list of words.", fix: "Write it like `tags: [auth, web]`.")
      return []
    }
    var seen: Set<String> = []
    return tags.compactMap(\.self).filter { !$0.isBlank && seen.insert($0).inserted }
  }

  /// The pairs under `metadata` that can be read. Every value is text, whatever it looks like.
  mutating func metadata() -> [String: String] {
    guard let node = node(of: .metadata).map(frontmatter.resolved) else { return [:] }
    guard let pairs = node.pairs else {
      report(.metadata, "`metadata` is not a map.", fix: "Put each `key: value` on an indented line below it.")
      return [:]
    }
    var (values, seen) = ([String: String](), Set<String>())
    for pair in pairs {
      let key = pair.key.scalar ?? frontmatter.source.text(in: pair.key.range)
      values[key] = frontmatter.text(of: pair.value, at: node.isFlow ? .flow : .value)?.text
      if !seen.insert(key).inserted {
        values[key] = nil
        report(.metadata, "The metadata key \(key.quoted) is given twice.", fix: "Delete one of them.", at: pair)
      } else if values[key] == nil {
        report(.metadata, "The metadata value of \(key.quoted) is not text.", fix: "Write it on one line.", at: pair)
      }
    }
    return values
  }

  mutating func report(_ field: FieldKey, _ cause: String, fix: String, at pair: YAMLNode.Pair? = nil) {
    let line = pair.map { document.line(at: $0.range.lowerBound) } ?? line(of: field)
    fieldProblems.append(Problem(path: path, line: line, field: field, cause: cause, fix: fix))
  }

  private mutating func node(of field: FieldKey) -> YAMLNode? {
    let pairs = frontmatter.pairs(for: field)
    guard frontmatter.faults(for: field).isEmpty, let first = pairs.first else { return nil }
    guard pairs.count == 1 else {
      report(
        field, "`\(field)` is given twice, here and on line \(line(of: field)).", fix: "Delete one of them.",
        at: pairs[1])
      return nil
    }
    return isEmpty(first.value, as: field) ? nil : first.value
  }

  /// A task can be called "null".
  private func isEmpty(_ node: YAMLNode, as field: FieldKey) -> Bool {
    frontmatter.isEmpty(node, allowingNull: field != .name && field != .title)
  }

  private var repeatedUnknownKeys: [Problem] {
    var seen: Set<String> = []
    return frontmatter.pairs.compactMap { pair in
      guard let key = pair.key.scalar, !seen.insert(key).inserted, FieldKey(typed: key) == nil else { return nil }
      return Problem(
        path: path, line: document.line(at: pair.range.lowerBound), cause: "\(key.quoted) is given twice.",
        fix: "Delete one of them.")
    }
  }

  /// The items of `a, b`, `#a #b` or a `[@a, "b, c"]` that YAML would not take. Nil if a bracket or quote is left open.
  private static func list(in text: String) -> [String?]? {
    let words = text.split(separator: " ")
    if !text.contains(","), words.allSatisfy({ $0.hasPrefix("#") }) { return words.map(String.init) }
    guard text.hasPrefix("[") == text.hasSuffix("]") else { return nil }
    var (items, quote) = ([""], Character?.none)
    for character in text.hasPrefix("[") ? text.dropFirst().dropLast() : text[...] {
      if character == quote {
        quote = nil
      } else if quote == nil, "\"'".contains(character), items[items.count - 1].isBlank {
        quote = character
      } else if quote == nil, character == "," {
        items.append("")
      } else {
        items[items.count - 1].append(character)
      }
    }
    return quote == nil ? items.map(\.trimmed) : nil
  }
}
