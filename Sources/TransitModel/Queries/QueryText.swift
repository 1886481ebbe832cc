import UnicodeText

/// Reads the one query syntax, which `--where`, intents and the board's search share.
///
/// Terms are separated by spaces, and all must hold. Within a term a comma means "or", and a leading `-` means "not".
/// Double quotes keep spaces and commas, and make a word of what would be a filter.
struct QueryText {
  /// The text of a term between two commas.
  private struct Part {
    var text = ""
    /// What stands before the first quote, which is all that can have a meaning of its own.
    var bareStart = ""
    var hasQuote = false
  }

  /// What the word before a colon selects by.
  private enum Key {
    case status, state
    case field(Field)
  }

  private static let keys: [String: Key] = {
    var keys: [String: Key] = ["status": .status, "is": .state]
    for field in Field.all {
      keys[field.flag.looseSpelling] = .field(field)
      keys[field.key.rawValue.looseSpelling] = .field(field)
    }
    return keys
  }()

  /// The day from which `friday` and `3d` are counted.
  let today: Day

  func conditions(in text: String) throws(TransitError) -> [Condition] {
    let terms = try Self.terms(in: text)
    guard terms.joined().count <= Limits.searchTerms else {
      throw TransitError(.invalidInput, "The query is too long.", fix: "Keep it to \(Limits.searchTerms) terms.")
    }
    return try terms.map(condition)
  }

  private static func terms(in text: String) throws(TransitError) -> [[Part]] {
    var terms: [[Part]] = []
    var parts: [Part] = []
    var part = Part()
    var isInQuotes = false
    var followsComma = false
    for character in text + " " {
      if character == "\"" {
        isInQuotes.toggle()
        part.hasQuote = true
      } else if !isInQuotes, character == "," || character.isWhitespace {
        // An empty part is kept after a comma, so that `type:bug, chore` is refused and not misread.
        if !part.text.isEmpty || (followsComma && !parts.isEmpty) { parts.append(part) }
        followsComma = character == ","
        part = Part()
        guard character.isWhitespace, !parts.isEmpty else { continue }
        terms.append(parts)
        parts = []
      } else {
        part.text.append(character)
        if !part.hasQuote { part.bareStart.append(character) }
      }
    }
    guard !isInQuotes else {
      throw TransitError(.invalidInput, "A quote in \(text.quoted) is not closed.", fix: "Add the closing quote.")
    }
    return terms
  }

  private func condition(of term: [Part]) throws(TransitError) -> Condition {
    var parts = term
    let isNegated = parts[0].bareStart.hasPrefix("-") && parts[0].text.count > 1
    if isNegated {
      parts[0].text.removeFirst()
      parts[0].bareStart.removeFirst()
    }
    // In `type:bug,chore` the second part has the key of the first.
    var lastKey: Key?
    var alternatives: [Condition.Alternative] = []
    for part in parts {
      var value = part.text
      if let (key, length) = try Self.key(of: part) {
        lastKey = key
        value.removeFirst(length)
      }
      guard let key = lastKey else {
        if !value.isEmpty { alternatives.append(.word(SearchText(value))) }
        continue
      }
      guard !value.isBlank else {
        throw TransitError(
          .invalidInput, "A value is missing in \(term.map(\.text).joined(separator: ",").quoted).",
          fix: "Write it like type:bug,chore, without spaces.")
      }
      alternatives.append(try alternative(key, value))
    }
    return Condition(alternatives, isNegated: isNegated)
  }

  /// The key that a part starts with, and how many characters that takes. Nil if it has none.
  private static func key(of part: Part) throws(TransitError) -> (key: Key, length: Int)? {
    if part.text.count > 1 {
      if part.bareStart.hasPrefix("#") { return (.field(TaskField.tags.field), 1) }
      if part.bareStart.hasPrefix("@") { return (.field(TaskField.assignee.field), 1) }
    }
    guard let colon = part.bareStart.firstIndex(of: ":") else { return nil }
    let word = String(part.bareStart[..<colon])
    if let key = keys[word.looseSpelling] { return (key, word.count + 1) }
    // Any other word with a colon, such as a web address, is searched for. A near miss is more likely a slip.
    let hasValue = part.text.count > word.count + 1
    let nearest = keys.keys.sorted().first { word.lowercased().isOneSlip(from: $0) }
    guard hasValue, word.count > 3, let meant = nearest else { return nil }
    throw TransitError(
      .invalidInput, "\(word.quoted) is not a filter. Did you mean \(meant.quoted)?",
      fix: "To search for \(part.text.quoted), put it in double quotes.")
  }

  private func alternative(_ key: Key, _ value: String) throws(TransitError) -> Condition.Alternative {
    switch key {
    case .status:
      return .status(try Status(typed: value))
    case .field(let field):
      return try Condition.Alternative(field, typed: value, today: today)
    case .state:
      if let state = TaskState.allCases.first(where: { $0.name == value.lowercased() }) { return .state(state) }
      let names = TaskState.allCases.map(\.name)
      throw TransitError(
        .invalidInput, "\(value.quoted) cannot follow is:." + value.suggestion(among: names),
        fix: "Use \(names.listed("or")).")
    }
  }
}

extension Condition.Alternative {
  /// The test for one value that a person typed.
  ///
  /// A day is the one before which the field must lie, and for a map the text is `KEY` or `KEY=VALUE`.
  package init(_ field: Field, typed text: String, today: Day) throws(TransitError) {
    if field.isCleared(by: text) {
      self = .absent(field)
      return
    }
    switch field.kind {
    case .choice:
      self = .field(field, .choices([try field.value(typed: text, today: today).choice].compactMap(\.self)))
    case .text, .set, .link, .links:
      self = .field(field, .words([text.trimmed]))
    case .project:
      self = .field(field, .projects([text]))
    case .day:
      self = .field(field, .before(try Day(typed: text, today: today)))
    case .map:
      let (key, value) = text.keyAndValue
      self = .field(field, .entries([FieldFilter.Entry(key: key.trimmed, value: value)]))
    }
  }
}

extension String {
  /// The parts of `KEY=VALUE`. The value is nil if there is no `=`.
  package var keyAndValue: (key: String, value: String?) {
    guard let equals = unicodeScalars.firstIndex(of: "=") else { return (self, nil) }
    return (String(unicodeScalars[..<equals]), String(unicodeScalars[equals...].dropFirst()))
  }
}
