import UnicodeText

/// Everything that Transit knows about one field of a task.
///
/// Files, the cache, flags, JSON, forms, CSV and the log all go by these declarations, and switch only on the `kind`.
/// A task's identity, name, description, status and dates have rules of their own, and are not fields in this sense.
///
/// It is a class because the fields are gone through for every task, and a reference is much quicker to copy.
package final class Field: Hashable, Sendable {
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
    /// A reference to another task. Its value is the text that spells it.
    case link
    /// References to other tasks. They merge as a set does, and two spellings of one task count as one.
    case links
  }

  /// What people and other programs call a field, where that is not simply its key.
  package struct Names: Equatable, Sendable {
    /// The field in a sentence: "due date".
    var noun: String?
    /// What stands before its value in a form or in `show`.
    var label: String?
    /// Its flag without the dashes. For a set, that is also the word for one item.
    var flag: String?
    /// The flag that takes an item out of a set. By default it is the flag with "un" in front.
    var removingFlag: String?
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
  /// Whether the text is a person's name. It may then be written as `@ann` or as a list of one, and typed as `me`.
  package let namesPerson: Bool

  init(key: FieldKey, kind: Kind, names: Names, namesPerson: Bool = false) {
    self.key = key
    self.kind = kind
    self.names = names
    self.namesPerson = namesPerson
  }

  package var noun: String { names.noun ?? key.rawValue }
  package var flag: String { names.flag ?? key.rawValue }
  /// The word for one item of a collection.
  package var itemNoun: String { kind == .set ? flag : noun }
  package var removingFlag: String { names.removingFlag ?? "un" + flag }
  package var letter: Character? { names.letter }
  package var plural: String { names.plural ?? flag + "s" }
  package var example: String { names.example ?? "" }
  package var columnTitles: [String] { names.columnTitles }

  package var label: String { names.label ?? capitalizedKey }
  package var capitalizedKey: String { key.rawValue.prefix(1).uppercased() + key.rawValue.dropFirst() }

  /// Whether the field holds many values, so that an edit or a merge changes some of them and leaves the rest.
  package var isCollection: Bool {
    switch kind {
    case .set, .links, .map: true
    case .choice, .text, .day, .project, .link: false
    }
  }

  /// Whether the field names other tasks.
  package var holdsLinks: Bool {
    switch kind {
    case .link, .links: true
    case .choice, .text, .day, .project, .set, .map: false
    }
  }

  /// Whether tasks can be sorted by the field.
  package var hasOrder: Bool { !isCollection && !holdsLinks }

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
    case .text: return .text(namesPerson ? try Self.person(named: text) : text)
    case .link:
      _ = try TaskReference(stated: text)
      return .text(text)
    case .day: return .day(try WrittenDate(typed: text).day)
    case .set, .links: return .set([text])
    case .project: return .projectReference(text)
    case .map: throw TransitError(.invalidInput, "\(text.quoted) has no key.", fix: "Give each \(noun) value a key.")
    }
  }

  /// Reads one value as a person types it. Unlike in a file, a day may be relative and a task may be named by its path.
  package func value(typed text: String, today: Day) throws(TransitError) -> FieldValue {
    switch kind {
    case .day: .day(try Day(typed: text, today: today))
    case .link: .text(text.trimmed)
    case .text, .set, .links: try value(stated: text.trimmed)
    case .choice, .project, .map: try value(stated: text)
    }
  }

  /// Whether a person means "no value" by this text. A tag or a key can be called "none".
  package func isCleared(by text: String) -> Bool {
    !isRequired && kind != .set && kind != .map && text.trimmed.lowercased() == "none"
  }

  /// A name without the `@` that may stand before it.
  static func person(named text: String) throws(TransitError) -> String {
    let name = text.trimmed.trimmingPrefix("@").trimmed
    if !name.isEmpty { return name }
    throw TransitError(.invalidInput, "\(text.quoted) is not a name.", fix: "Write it like ann.")
  }

  package static func == (left: Field, right: Field) -> Bool { left.key == right.key }

  package func hash(into hasher: inout Hasher) { hasher.combine(key) }
}
