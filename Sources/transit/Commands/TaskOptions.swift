import TransitKit
import UnicodeText

/// The flags that set a task's fields, shared by `add` and `edit`.
extension Option {
  static let project = Option("project", "p", value: .project, help: "The project, by name, file stem or UUID")
  static let type = Option("type", "t", value: .type, help: TaskType.allCases.map(\.rawValue).listed("or"))
  static let description = Option(
    "description", "d", value: "TEXT", help: "The description in Markdown, or - to read standard input")
  static let meta = Option("meta", value: "KEY=VALUE", repeats: true, help: "Set a metadata key")
  static let tag = Option("tag", value: .tag, repeats: true, help: "Add a tag")
  static let due = Option(
    "due", value: .date, help: "The due date: 2027-01-15, today, tomorrow, friday, 3d, 2w or none")
}

extension TaskEdit {
  /// What those flags ask for.
  init(_ invocation: Invocation, session: Session) throws {
    self.init()
    project = invocation.value(.project)
    type = try invocation.value(.type).map(TaskType.init(typed:))
    tagsToAdd = invocation.values(.tag).map(\.trimmed)
    due = try invocation.value(.due).map { try DueChange(typed: $0, today: session.context.today) }
    for pair in invocation.values(.meta) {
      guard case (let key, let value?) = pair.keyAndValue else {
        throw TransitError(
          .invalidInput, "\(pair.quoted) is not KEY=VALUE.", fix: "Write it like --meta git.branch=main.")
      }
      metadataToSet[key] = value
    }
    description = try invocation.value(.description).map(session.text)
  }
}

extension String {
  /// The parts of `KEY=VALUE`. The value is nil if there is no `=`.
  var keyAndValue: (key: String, value: String?) {
    let key = unicodeScalars.prefix { $0 != "=" }
    return (String(key).trimmed, key.endIndex == endIndex ? nil : String(unicodeScalars[key.endIndex...].dropFirst()))
  }
}
