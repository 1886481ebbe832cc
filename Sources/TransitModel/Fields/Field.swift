import UnicodeText

/// Everything that Transit knows about one field of a task.
///
/// Files, the cache, flags, JSON, forms, CSV and the log all go by these declarations, and switch only on the `kind`.
/// A task's identity, name, description, status and dates have rules of their own, and are not fields in this sense.
package struct Field: Hashable, Sendable {
  /// What a field holds. That decides how it is read, written, merged, filtered and sorted.
  package enum Kind: Equatable, Sendable {
    /// One of a few words. It sorts in the order of those words.
    case choice(Choices)
    /// A line of the user's own words.
    case text
    case day
    /// Words without repeats, in which case does not count. A merge keeps what either side added.
    case set
    /// Texts under keys. A merge goes key by key.
    case map
    /// A reference to a project.
    case project
  }

  /// What people and other programs call a field, where that is not simply its key.
  package struct Names: Equatable, Sendable {
    /// The field in a sentence: "due date".
    var noun: String?
    /// Its flag without the dashes. For a set, that is also the word for one item.
    var flag: String?
    /// The letter of its short flag.
    var letter: Character?
    /// The key of an intent's filter that takes several values. By default it is the flag with an "s".
    var plural: String?
    /// What an empty box in a form shows.
    var example: String?
    /// The titles of its column in other trackers' spreadsheets, in lower case and the likeliest first.
    var columnTitles: [String] = []
  }

  /// The key in task files and in JSON.
  package let key: FieldKey
  package let kind: Kind
  let names: Names

  package var noun: String { names.noun ?? key.rawValue }
  package var flag: String { names.flag ?? key.rawValue }
  package var letter: Character? { names.letter }
  package var plural: String { names.plural ?? flag + "s" }
  package var example: String { names.example ?? "" }
  package var columnTitles: [String] { names.columnTitles }

  /// The key with a capital letter, to stand before a value.
  package var label: String { key.rawValue.prefix(1).uppercased() + key.rawValue.dropFirst() }

  /// Whether the field holds many values, so that an edit or a merge changes some of them and leaves the rest.
  package var isCollection: Bool { kind == .set || kind == .map }

  /// The value of a task whose file leaves the field out.
  package var defaultValue: FieldValue? {
    guard case .choice(let choices) = kind else { return nil }
    return choices.standard.map(FieldValue.choice)
  }

  /// Whether every sound task has a value, so that the field cannot be cleared.
  package var isRequired: Bool { kind == .project || defaultValue != nil }

  /// Reads one value as a file or an export states it. For a set, the text is one item.
  package func value(stated text: String) throws(TransitError) -> FieldValue {
    switch kind {
    case .choice(let choices): return .choice(try choices.choice(typed: text, for: noun))
    case .text: return .text(text)
    case .day: return .day(try WrittenDate(typed: text).day)
    case .set: return .set([text])
    case .project: return .projectReference(text)
    case .map: throw TransitError(.invalidInput, "\(text.quoted) has no key.", fix: "Give each \(noun) value a key.")
    }
  }

  package static func == (left: Field, right: Field) -> Bool { left.key == right.key }

  package func hash(into hasher: inout Hasher) { hasher.combine(key) }
}
