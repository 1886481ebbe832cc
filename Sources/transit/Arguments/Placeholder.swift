import TransitKit

/// What stands for a value in help, and what a shell can offer in its place.
struct Placeholder: Hashable, Sendable, ExpressibleByStringLiteral {
  enum Candidates: Hashable {
    case words([String])
    case tasks, abandonedTasks, projects, archivedProjects, commands, intents, files, folders
    /// What the tasks have in this field so far.
    case valuesInUse(FieldKey)
  }

  let name: String
  let candidates: Candidates
  /// Whether the value is in the user's own words, and so needs quotes if it has spaces.
  let isFreeText: Bool

  init(_ name: String, _ candidates: Candidates, isFreeText: Bool = false) {
    self.name = name
    self.candidates = candidates
    self.isFreeText = isFreeText
  }

  /// A name alone stands for free text.
  init(stringLiteral name: String) { self.init(name, .words([]), isFreeText: true) }

  /// A value of some fixed form, for which a shell has nothing to offer.
  static func word(_ name: String) -> Placeholder { Placeholder(name, .words([])) }

  /// One of an enumeration's raw values.
  static func one<Choice: RawRepresentable<String> & CaseIterable>(_ name: String, of _: Choice.Type) -> Placeholder {
    Placeholder(name, .words(Choice.allCases.map(\.rawValue)))
  }

  static func path(_ name: String) -> Placeholder { Placeholder(name, .files) }

  static let task = Placeholder("REF", .tasks)
  static let project = Placeholder("PROJECT", .projects)
  static let milestone = Placeholder("MILESTONE", .valuesInUse(TaskField.milestone.key))
  static let status = one("STATUS", of: Status.self)
  static let date = Placeholder(
    "DATE",
    .words([
      "today", "tomorrow", "yesterday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
    ]))
}
