import TransitKit
import TransitOperations
import UnicodeText

/// The flags by which `add` and `edit` set a task's description and its declared fields.
enum FieldFlags {
  static let description = Option(
    "description", "d", value: "TEXT", help: "The description in Markdown, or - to read standard input")

  static var forAdding: [Option] { [description] + Field.all.map(setter) }

  static var forEditing: [Option] {
    var options = [description]
    for field in Field.all {
      options.append(setter(of: field))
      if let remover = remover(of: field) { options.append(remover) }
    }
    return options
  }

  /// What these flags ask for.
  static func request(from invocation: Invocation, session: Session) throws -> EditRequest {
    var request = EditRequest(today: session.context.today)
    for field in Field.all {
      let given = invocation.values(setter(of: field))
      let removed = remover(of: field).map(invocation.values) ?? []
      switch field.kind {
      case .choice, .text, .day, .project, .link:
        if let text = given.last { try request.set(field, to: text) }
      case .set, .links:
        request.changeItems(of: field, adding: given, removing: removed)
      case .map:
        request.changeEntries(of: field, setting: try given.map { try entry($0, of: field) }, removing: removed)
      }
    }
    request.edit.description = try invocation.value(description).map(session.text)
    return request
  }

  private static func setter(of field: Field) -> Option {
    let value = field.kind == .map ? Placeholder.word("KEY=VALUE") : Placeholder(for: field)
    return Option(field.flag, field.letter, value: value, repeats: field.isCollection, help: help(of: field))
  }

  private static func help(of field: Field) -> String {
    switch field.kind {
    case .choice(let choices): (field.isRequired ? choices.names : choices.names + ["none"]).listed("or")
    case .text: field.namesPerson ? "The \(field.noun): a name, me or none" : "The \(field.noun), or none"
    case .link: "The task that this is part of, or none"
    case .links: "A task that must be done first; none removes all"
    case .day: "The \(field.noun): 2027-01-15, today, tomorrow, friday, 3d, 2w or none"
    case .project: "The \(field.noun), by name, file stem or UUID"
    case .set: "Add a \(field.flag)"
    case .map: "Set a \(field.noun) key"
    }
  }

  /// Nil for a field that holds one value, which `none` removes.
  private static func remover(of field: Field) -> Option? {
    switch field.kind {
    case .set, .links:
      Option(field.removingFlag, value: Placeholder(for: field), repeats: true, help: "Remove a \(field.itemNoun)")
    case .map: Option("unset-\(field.flag)", value: .word("KEY"), repeats: true, help: "Remove a \(field.noun) key")
    case .choice, .text, .day, .project, .link: nil
    }
  }

  private static func entry(_ text: String, of field: Field) throws -> (key: String, value: String) {
    guard case (let key, let value?) = text.keyAndValue else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not KEY=VALUE.", fix: "Write it like --\(field.flag) \(field.example).")
    }
    return (key, value)
  }
}

extension Placeholder {
  /// What stands for one value of a field.
  init(for field: Field) {
    let name = field.flag.uppercased()
    switch field.kind {
    case .choice(let choices): self.init(name, .words(field.isRequired ? choices.names : choices.names + ["none"]))
    case .text, .set: self.init(name, .valuesInUse(field.key))
    case .map: self = .word("KEY[=VALUE]")
    case .link, .links: self = .task
    case .day: self = .date
    case .project: self = .project
    }
  }
}
