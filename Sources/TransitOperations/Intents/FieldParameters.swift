import JSONText
import TransitKit

/// The keys by which `create-task` and `update-task` set the declared fields.
enum FieldParameters {
  /// For a new task, which has nothing to remove.
  case creating
  case updating

  var all: [ParameterUse] { Field.all.flatMap(parameters) }

  /// What the input asks for, apart from the name and the status.
  func request(from arguments: Arguments, today: Day) throws -> EditRequest {
    var request = EditRequest(today: today)
    request.edit.description = try arguments.given(.description)
    for field in Field.all { try read(field, from: arguments, into: &request) }
    return request
  }

  func parameters(of field: Field) -> [ParameterUse] {
    switch field.kind {
    case .choice, .text, .day, .link:
      return [Self.scalar(field).optional]
    case .project:
      return [Parameter.uuid(field.idKey).optional, Parameter.text(field.key.rawValue).optional]
    case .set, .links:
      let names = self == .creating ? [field.key.rawValue] : [field.key.rawValue, field.addKey, field.removeKey]
      return names.map { Parameter.items($0, of: field).optional }
    case .map:
      return [entries(field).optional]
    }
  }

  func read(_ field: Field, from arguments: Arguments, into request: inout EditRequest) throws {
    switch field.kind {
    case .choice, .text, .day, .link:
      guard let text = try arguments.given(Self.scalar(field)) else { return }
      if text.isEmpty { request.clear(field) } else { try request.set(field, to: text) }
    case .project:
      if let reference = try arguments.reference(field) { try request.set(field, to: reference) }
    case .set, .links:
      try Self.readItems(of: field, from: arguments, into: &request)
    case .map:
      guard let pairs = try arguments.given(entries(field)) else { return }
      let setting = pairs.compactMap { key, value in value.map { (key: key, value: $0) } }
      request.changeEntries(of: field, setting: setting, removing: pairs.filter { $0.value == nil }.map(\.key))
    }
  }

  private static func readItems(of field: Field, from arguments: Arguments, into request: inout EditRequest) throws {
    let added = try arguments.given(.items(field.addKey, of: field))
    let removed = try arguments.given(.items(field.removeKey, of: field))
    guard let items = try arguments.given(.items(field.key.rawValue, of: field)) else {
      return request.changeItems(of: field, adding: added ?? [], removing: removed ?? [])
    }
    guard added == nil, removed == nil else {
      throw TransitError(
        .invalidInput, "\"\(field.key)\" replaces them all, so there is nothing to add to or remove from.",
        fix: "Give either \"\(field.key)\", or \"\(field.addKey)\" and \"\(field.removeKey)\".")
    }
    request.replaceItems(of: field, with: items)
  }

  private func entries(_ field: Field) -> Parameter<[(key: String, value: String?)]> {
    .entries(field.key.rawValue, nullable: self == .updating)
  }

  private static func scalar(_ field: Field) -> Parameter<String> {
    let name = field.key.rawValue
    if field.kind == .link { return .clearableTask(name) }
    guard case .choice(let choices) = field.kind else {
      return .clearable(name, field.kind == .day ? "YYYY-MM-DD" : nil)
    }
    guard field.isRequired else {
      return Parameter.clearable(name, choices.names.joined(separator: ", ")).takingNumbers
    }
    return .text(name, schema: Schema.choice(among: choices.names))
  }
}

extension Field {
  /// The key by which an edit adds items to a collection.
  package var addKey: String { "add" + capitalizedKey }
  /// The key by which an edit removes them.
  package var removeKey: String { "remove" + capitalizedKey }
}

extension Parameter<[String]> {
  /// Several values of a field.
  static func items(_ name: String, of field: Field) -> Parameter { field.holdsLinks ? .tasks(name) : .texts(name) }
}

extension Arguments {
  /// What the input names by a reference field's id or by its name. The id wins.
  func reference(_ field: Field) throws -> String? {
    try given(.uuid(field.idKey)) ?? given(.text(field.key.rawValue))
  }
}
