import JSONText
import TransitKit
import UnicodeText

/// One field of an intent's input: its schema, and how to read it.
struct Parameter<Value>: Sendable {
  let name: String
  let schema: JSON
  let read: @Sendable (JSON) throws -> Value

  var required: ParameterUse { ParameterUse(self, isRequired: true) }
  var optional: ParameterUse { ParameterUse(self, isRequired: false) }

  /// - Parameter read: Gives nil for a value that is not what `expected` says.
  init(_ name: String, _ schema: JSON, expected: String, read: @escaping @Sendable (JSON) throws -> Value?) {
    (self.name, self.schema) = (name, schema)
    self.read = { json in
      if let value = try read(json) { return value }
      throw TransitError(
        .invalidInput, "\(name.quoted) is \(String(json.text.prefix(80))).", fix: "It must be \(expected).")
    }
  }
}

/// A parameter as one intent takes it.
struct ParameterUse: Sendable {
  let name: String
  let schema: JSON
  let isRequired: Bool

  fileprivate init<Value>(_ parameter: Parameter<Value>, isRequired: Bool) {
    (name, schema, self.isRequired) = (parameter.name, parameter.schema, isRequired)
  }
}

/// An intent's input, with no field unknown, repeated or missing.
struct Arguments {
  private let input: JSON

  init(_ input: JSON, for parameters: [ParameterUse]) throws(TransitError) {
    let names = parameters.map(\.name)
    let fix = names.isEmpty ? "This takes no fields." : "The fields are \(names.listed())."
    guard let pairs = input.pairs else {
      throw TransitError(.invalidInput, "The input is not a JSON object.", fix: fix)
    }
    var seen: Set<String> = []
    for (key, _) in pairs {
      guard names.contains(key) else {
        throw TransitError(.invalidInput, "\(key.quoted) is not a field." + key.suggestion(among: names), fix: fix)
      }
      guard seen.insert(key).inserted else {
        throw TransitError(.invalidInput, "\(key.quoted) is given twice.", fix: "Give it once.")
      }
    }
    let missing = parameters.filter { $0.isRequired && !seen.contains($0.name) }.map(\.name.quoted)
    guard missing.isEmpty else { throw TransitError(.invalidInput, "The input lacks \(missing.listed()).", fix: fix) }
    self.input = input
  }

  var count: Int { input.pairs?.count ?? 0 }

  func value<Value>(_ parameter: Parameter<Value>) throws -> Value {
    try parameter.read(input[parameter.name] ?? .null)
  }

  func given<Value>(_ parameter: Parameter<Value>) throws -> Value? { try input[parameter.name].map(parameter.read) }

  /// The project that `projectId` or `project` names. The id wins.
  func project() throws -> String? {
    let (id, name) = (try given(.projectID), try given(.text("project")))
    return id?.description ?? name
  }
}

extension Parameter<String> {
  static func text(_ name: String) -> Parameter {
    Parameter(name, .type("string"), expected: "a string that is not blank") {
      $0.string.flatMap { $0.isBlank ? nil : $0 }
    }
  }

  /// Text that null or an empty string removes.
  static func clearable(_ name: String, _ help: String) -> Parameter {
    Parameter(name, .type("string", nullable: true).described(help), expected: "a string or null") {
      $0.isNull ? "" : $0.string
    }
  }

  static let description = clearable("description", "Markdown")
  static let due = clearable("due", "YYYY-MM-DD")

  /// A task, as a reference that the tracker finds.
  static let task = Parameter(
    "task", .objectSchema(["displayId": .type("integer"), "taskId": .type("string")]).described("One of the two"),
    expected: #"either {"displayId": 42} or {"taskId": "<uuid>"}"#
  ) { json in
    guard json.pairs?.count == 1 else { return nil }
    return json["displayId"]?.integer.map(TaskNumber.label)
      ?? json["taskId"]?.string.flatMap(UniqueID.init)?.description
  }
}

extension Parameter<UniqueID> {
  static let projectID = Parameter("projectId", .type("string"), expected: "a UUID") {
    $0.string.flatMap(UniqueID.init)
  }
}

extension Parameter<Status> {
  static func status(_ name: String = "status") -> Parameter {
    Parameter(name, .choice(of: Status.self), expected: "the name of a status") {
      try $0.string.flatMap { $0.isBlank ? nil : try Status(typed: $0) }
    }
  }
}

extension Parameter<TaskType> {
  static let type = Parameter("type", .choice(of: TaskType.self), expected: "the name of a type") {
    try $0.string.flatMap { $0.isBlank ? nil : try TaskType(typed: $0) }
  }
}

extension Parameter<Int> {
  static func count(_ name: String) -> Parameter {
    Parameter(name, .type("integer"), expected: "a whole number, 0 or more") {
      $0.integer.flatMap { $0 < 0 ? nil : $0 }
    }
  }
}

extension Parameter<[String]> {
  static func texts(_ name: String) -> Parameter {
    Parameter(name, .arraySchema(of: .type("string")), expected: "an array of strings") { json in
      json.items.flatMap { $0.allSatisfy { $0.string != nil } ? $0.compactMap(\.string?.trimmed) : nil }
    }
  }
}

extension Parameter<[String: String?]> {
  /// - Parameter removable: Whether a value may be null.
  static func metadata(removable: Bool) -> Parameter {
    Parameter(
      "metadata", ["type": "object", "additionalProperties": .type("string", nullable: removable)],
      expected: "an object whose values are strings" + (removable ? " or null" : "")
    ) { json in
      guard let pairs = json.pairs, pairs.allSatisfy({ $0.value.string != nil || (removable && $0.value.isNull) })
      else { return nil }
      return Dictionary(pairs.map { ($0.key, $0.value.string) }) { $1 }
    }
  }
}
