import UnicodeText

/// One of the words that a choice field can hold.
package struct Choice: Hashable, Sendable {
  /// Its place among the field's words, counted from 0.
  package let position: Int
  package let name: String
}

/// The words that a choice field can hold, and the ways to spell them.
package struct Choices: Equatable, Sendable {
  package let all: [Choice]
  /// The choice of a task that states none. Nil if a task may have none.
  package let standard: Choice?
  /// The choice among which a task that has none is sorted. Nil puts it last.
  let absentSortsAs: Choice?
  /// Other words for the choices, each with the name that it stands for.
  let aliases: [String: String]
  /// The code of the error for a word that is none of these.
  let errorCode: TransitError.Code

  init(
    names: [String], standard: String?, absentSortsAs: String?, aliases: [String: String], errorCode: TransitError.Code
  ) {
    all = names.enumerated().map { Choice(position: $0, name: $1) }
    self.standard = all.first { $0.name == standard }
    self.absentSortsAs = all.first { $0.name == absentSortsAs }
    self.aliases = aliases
    self.errorCode = errorCode
  }

  package var names: [String] { all.map(\.name) }

  /// The choice that has exactly this name.
  package func choice(named name: String) -> Choice? { all.first { $0.name == name } }

  /// Reads a choice as people type it: in any case, with or without separators, or by an alias.
  func choice(typed text: String, for noun: String) throws(TransitError) -> Choice {
    if let choice = choice(named: text) { return choice }
    let spelling = text.looseSpelling
    // The loose spelling has no dashes, and -1 is not 1.
    let name = text.trimmed.hasPrefix("-") ? nil : aliases[spelling]
    if let choice = all.first(where: { $0.name == name || $0.name.looseSpelling == spelling }) { return choice }
    throw TransitError(
      errorCode, "\(text.quoted) is not a \(noun)." + text.suggestion(among: names), fix: "Use \(names.listed("or")).")
  }
}
