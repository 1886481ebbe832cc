import JSONText
import TransitKit
import UnicodeText

/// One key of an intent's input: its schema, and how to read its value.
struct Parameter<Value: Sendable>: Sendable {
  let name: String
  let schema: JSON
  /// The end of the sentence "It must be…".
  let expected: String
  /// Gives nil for a value that is not what `expected` says.
  let read: @Sendable (JSON) -> Value?

  var required: ParameterUse { ParameterUse(self, isRequired: true) }
  var optional: ParameterUse { ParameterUse(self, isRequired: false) }

  /// An optional key that the schema leaves out, because another says the same and agents must read every schema.
  var unlisted: ParameterUse {
    var use = optional
    use.isListed = false
    return use
  }

  func value(from json: JSON) throws(TransitError) -> Value {
    if let value = read(json) { return value }
    throw TransitError(.invalidInput, "\(name.quoted) is \(json.text.prefix(80)).", fix: "It must be \(expected).")
  }
}

/// A parameter as one intent takes it, whatever the type of its value.
struct ParameterUse: Sendable {
  let name: String
  let schema: JSON
  var isRequired: Bool
  var isListed = true
  /// Throws if a value is not one that the parameter takes.
  let check: @Sendable (JSON) throws(TransitError) -> Void

  fileprivate init<Value>(_ parameter: Parameter<Value>, isRequired: Bool) {
    name = parameter.name
    schema = parameter.schema
    self.isRequired = isRequired
    check = { json throws(TransitError) in _ = try parameter.value(from: json) }
  }
}

extension Parameter<String> {
  static func text(_ name: String, schema: JSON = Schema.of(.string)) -> Parameter {
    Parameter(name: name, schema: schema, expected: "a string that is not blank") { json in
      json.string?.isBlank == false ? json.string : nil
    }
  }

  /// Text that null or an empty string removes. Both are read as the empty string.
  static func clearable(_ name: String, _ help: String?) -> Parameter {
    var schema = Schema.of(.string)
    if let help { schema = schema.described(help) }
    return Parameter(name: name, schema: schema, expected: "a string or null") { $0.isNull ? "" : $0.string }
  }

  /// The same, which also reads a whole number as its digits, as a priority may be given.
  var takingNumbers: Parameter {
    Parameter(name: name, schema: schema, expected: expected) { json in json.integer.map(String.init) ?? read(json) }
  }

  static func status(_ name: String = "status") -> Parameter {
    text(name, schema: Schema.choice(among: Status.allCases.map(\.rawValue)))
  }

  static let description = clearable("description", "Markdown")

  /// A UUID, as a reference that the tracker finds.
  static func uuid(_ name: String) -> Parameter {
    Parameter(name: name, schema: Schema.of(.string), expected: "a UUID") { json in
      json.string.flatMap(UniqueID.init)?.description
    }
  }
}

extension Parameter<Bool> {
  static func flag(_ name: String) -> Parameter {
    Parameter(name: name, schema: Schema.of(.boolean), expected: "true or false", read: \.bool)
  }
}

extension Parameter<Int> {
  static func count(_ name: String) -> Parameter {
    Parameter(name: name, schema: Schema.of(.integer), expected: "a whole number, 0 or more") { json in
      guard let count = json.integer, count >= 0 else { return nil }
      return count
    }
  }
}

extension Parameter<TaskQuery.Order> {
  static let sort: Parameter = {
    let names = TaskQuery.Order.allCases.map(\.rawValue)
    return Parameter(name: "sort", schema: Schema.choice(among: names), expected: names.listed("or")) { json in
      json.string.flatMap { TaskQuery.Order(rawValue: $0.lowercased()) }
    }
  }()
}

extension Parameter<[String]> {
  static func texts(_ name: String) -> Parameter {
    Parameter(name: name, schema: Schema.array(of: Schema.of(.string)), expected: "an array of strings") { json in
      guard let items = json.items else { return nil }
      let texts = items.compactMap(\.string)
      return texts.count == items.count ? texts : nil
    }
  }
}

extension Parameter<[(key: String, value: String?)]> {
  /// An object whose values are strings. If a key is there twice, the later value counts.
  ///
  /// - Parameter nullable: Whether a value may be null.
  static func entries(_ name: String, nullable: Bool) -> Parameter {
    let schema: JSON = ["type": "object", "additionalProperties": Schema.of(.string)]
    let expected = "an object whose values are strings" + (nullable ? " or null" : "")
    return Parameter(name: name, schema: schema, expected: expected) { json in
      guard let pairs = json.pairs else { return nil }
      guard pairs.allSatisfy({ $0.value.string != nil || (nullable && $0.value.isNull) }) else { return nil }
      let values = Dictionary(pairs.map { ($0.key, $0.value.string) }) { _, later in later }
      return values.sorted { $0.key < $1.key }
    }
  }
}
