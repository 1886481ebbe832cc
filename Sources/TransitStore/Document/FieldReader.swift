import TransitModel
import UnicodeText

/// Takes typed values out of a document's frontmatter, and notes a problem for each that it cannot.
struct FieldReader {
  private let document: Document
  private let path: String
  private var valueProblems: [Problem] = []
  /// What is wrong with the values read so far under keys that used to be the user's own.
  private(set) var notices: [Problem] = []
  /// The dates read so far that name no zone.
  private(set) var localDates: [FieldKey] = []

  var frontmatter: Frontmatter { document.frontmatter }

  init(_ document: Document, path: String) {
    self.document = document
    self.path = path
  }

  /// Whether the file gives the key a value, readable or not.
  func has(_ key: FieldKey) -> Bool {
    !frontmatter.faults(for: key).isEmpty || frontmatter.pairs(for: key).contains { !isEmpty($0.value, under: key) }
  }

  /// The key that holds the name. `title` stands in where there is no `name`.
  var nameField: FieldKey { !has(.name) && has(.title) ? .title : .name }

  /// The pair whose key is one slip of the keyboard away from `status`, in a file that has no status.
  var misspeltStatus: YAMLNode.Pair? {
    guard !has(.status) else { return nil }
    return frontmatter.pairs.first { pair in
      guard let key = pair.key.scalar, FieldKey(typed: key) == nil else { return false }
      return key.isOneSlip(from: FieldKey.status.rawValue)
    }
  }

  func line(of key: FieldKey) -> Int { frontmatter.pairs(for: key).first.map(line) ?? 1 }

  // MARK: Values

  mutating func value(of field: Field) -> FieldValue? {
    switch field.kind {
    case .set: .set(items(of: field))
    case .links: .set(references(of: field))
    case .map: .map(entries(of: field))
    case .text: singleText(of: field)
    case .choice, .day, .project, .link: value(field.key, field.value(stated:))
    }
  }

  mutating func text(_ key: FieldKey) -> String? {
    guard let node = node(of: key) else { return nil }
    guard let slot = frontmatter.slot(of: node, under: key) else {
      report(key, "`\(key)` holds a list or a map.", fix: "Give it one value, on the same line.")
      return nil
    }
    return slot.text
  }

  mutating func value<Value>(_ key: FieldKey, _ parse: (String) throws(TransitError) -> Value) -> Value? {
    guard let text = text(key) else { return nil }
    do {
      return try parse(text)
    } catch {
      report(key, error.cause, fix: error.fix)
      return nil
    }
  }

  /// - Parameter zone: The zone of a date that names none.
  mutating func date(_ key: FieldKey, in zone: Zone) -> Timestamp? {
    guard let written = value(key, WrittenDate.init(typed:)) else { return nil }
    if !written.namesZone { localDates.append(key) }
    return written.moment(in: zone)
  }

  mutating func id() -> UniqueID? {
    value(.id) { text throws(TransitError) in
      if let id = UniqueID(text) { return id }
      throw TransitError(
        .invalidFile, "The id \(text.quoted) is not a UUID.", fix: "Run `transit doctor --fix`, or delete the line.")
    }
  }

  /// The one value under a key. Nil if it has none, cannot be read or is given twice.
  mutating func node(of key: FieldKey) -> YAMLNode? {
    let pairs = frontmatter.pairs(for: key)
    guard frontmatter.faults(for: key).isEmpty, let first = pairs.first else { return nil }
    guard pairs.count == 1 else {
      let gist = "`\(key)` is given twice"
      var problem = Problem(
        path: path, line: line(of: pairs[1]), field: key, cause: "\(gist), here and on line \(line(of: first)).",
        fix: "Delete one of them.")
      problem.gist = gist
      note(problem)
      return nil
    }
    return isEmpty(first.value, under: key) ? nil : first.value
  }

  // MARK: Problems

  /// What is wrong with the file and with the values read so far, in the order of its lines.
  var problems: [Problem] {
    var problems: [Problem] = []
    if let defect = document.defect {
      problems.append(Problem(path: path, line: defect.line, cause: defect.cause, fix: defect.fix))
    }
    guard document.isWritable else { return problems }
    problems += frontmatter.faults.map(problem)
    problems += valueProblems
    problems += repeatedKeys
    return problems.sorted { $0.line < $1.line }
  }

  /// The problems that there are once this key has been read too.
  func problems(reading key: FieldKey) -> [Problem] {
    var reader = self
    _ = reader.text(key)
    return reader.problems
  }

  mutating func report(_ key: FieldKey, _ cause: String, fix: String, at pair: YAMLNode.Pair? = nil) {
    note(Problem(path: path, line: pair.map(line) ?? line(of: key), field: key, cause: cause, fix: fix))
  }

  private mutating func note(_ problem: Problem) {
    if problem.field?.isLenient == true { notices.append(problem) } else { valueProblems.append(problem) }
  }

  private func problem(with fault: YAMLRepair.Fault) -> Problem {
    let source = frontmatter.source
    let text = source.text(in: source.startOfLine(at: fault.offset)..<source.endOfLine(at: fault.offset))
    let fix =
      fault.isIndentation
      ? "Remove the space at the start of the line."
      : "Write it as `key: value`, with the value in double quotes and the lines of a list or map indented alike."
    return Problem(
      path: path, line: document.line(at: fault.offset), field: fault.key.flatMap(FieldKey.init(typed:)),
      cause: "\(text.trimmed.quoted) cannot be read: \(fault.reason).", fix: fix)
  }

  /// YAML allows no key twice, whether or not Transit uses it. A strict key is reported when it is read.
  private var repeatedKeys: [Problem] {
    var seen: Set<String> = []
    return frontmatter.pairs.compactMap { pair in
      guard let key = pair.key.scalar else { return nil }
      let isRepeat = !seen.insert(key).inserted
      guard isRepeat, FieldKey(typed: key)?.isLenient != false else { return nil }
      return Problem(
        path: path, line: line(of: pair), cause: "\(key.quoted) is given twice.", fix: "Delete one of them.")
    }
  }

  private func line(of pair: YAMLNode.Pair) -> Int { document.line(at: pair.range.lowerBound) }

  /// A task can be called "null".
  private func isEmpty(_ node: YAMLNode, under key: FieldKey) -> Bool {
    frontmatter.isEmpty(node, allowingNull: key != .name && key != .title)
  }
}
