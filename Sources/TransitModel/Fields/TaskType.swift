import UnicodeText

/// The kind of work that a task is.
public enum TaskType: String, CaseIterable, Sendable {
  case bug, feature, chore, research, documentation

  /// The type of a task that names none.
  package static let standard = TaskType.feature

  /// Reads a type as people type it: `Bug`, `docs`.
  package init(typed text: String) throws(TransitError) {
    let word = TaskType(rawValue: text) == nil ? text.looseSpelling : text
    guard let type = word == "docs" || word == "doc" ? .documentation : TaskType(rawValue: word) else {
      let names = Self.allCases.map(\.rawValue)
      throw TransitError(
        .invalidType, "\(text.quoted) is not a type." + text.suggestion(among: names),
        fix: "Use \(names.listed("or")).")
    }
    self = type
  }
}
