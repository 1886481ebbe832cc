/// A field of a task, with the Swift type of its value: `task[.due]` is a `Day`.
public struct TaskField<Value: Sendable>: Sendable {
  /// The declaration, for code that treats all fields alike.
  package let field: Field
  let wrap: @Sendable (Value) -> FieldValue
  /// Gives nil for a value of another kind.
  package let unwrap: @Sendable (FieldValue) -> Value?

  package var key: FieldKey { field.key }
}

// One way to declare a field of each kind.

extension TaskField where Value: CaseIterable & RawRepresentable<String> {
  /// - Parameters:
  ///   - standard: The value of a task that states none.
  ///   - aliases: Other words that are read as a value, in lower case and without separators.
  static func choice(
    _ key: String, standard: Value? = nil, absentSortsAs: Value? = nil, aliases: [String: Value] = [:],
    errorCode: TransitError.Code = .invalidInput, names: Field.Names = Field.Names()
  ) -> TaskField {
    let values = Array(Value.allCases)
    let choices = Choices(
      names: values.map(\.rawValue), standard: standard?.rawValue, absentSortsAs: absentSortsAs?.rawValue,
      aliases: aliases.mapValues(\.rawValue),
      errorCode: errorCode)
    let choiceNames = choices.names
    return TaskField(
      field: Field(key: FieldKey(key), kind: .choice(choices), names: names),
      wrap: { .choice(choices.all[choiceNames.firstIndex(of: $0.rawValue) ?? 0]) },
      unwrap: { $0.choice.map { values[$0.position] } })
  }
}

extension TaskField<String> {
  static func text(_ key: String, names: Field.Names = Field.Names()) -> TaskField {
    TaskField(field: Field(key: FieldKey(key), kind: .text, names: names), wrap: { .text($0) }, unwrap: \.text)
  }

  static func person(_ key: String, names: Field.Names = Field.Names()) -> TaskField {
    let field = Field(key: FieldKey(key), kind: .text, names: names, namesPerson: true)
    return TaskField(field: field, wrap: { .text($0) }, unwrap: \.text)
  }

  static func link(_ key: String, names: Field.Names = Field.Names()) -> TaskField {
    TaskField(field: Field(key: FieldKey(key), kind: .link, names: names), wrap: { .text($0) }, unwrap: \.text)
  }
}

extension TaskField<Day> {
  static func day(_ key: String, names: Field.Names = Field.Names()) -> TaskField {
    TaskField(field: Field(key: FieldKey(key), kind: .day, names: names), wrap: { .day($0) }, unwrap: \.day)
  }
}

extension TaskField<[String]> {
  static func set(_ key: String, names: Field.Names = Field.Names()) -> TaskField {
    TaskField(field: Field(key: FieldKey(key), kind: .set, names: names), wrap: { .set($0) }, unwrap: \.items)
  }

  static func links(_ key: String, names: Field.Names = Field.Names()) -> TaskField {
    TaskField(field: Field(key: FieldKey(key), kind: .links, names: names), wrap: { .set($0) }, unwrap: \.items)
  }
}

extension TaskField<[String: String]> {
  static func map(_ key: String, names: Field.Names = Field.Names()) -> TaskField {
    TaskField(field: Field(key: FieldKey(key), kind: .map, names: names), wrap: { .map($0) }, unwrap: \.entries)
  }
}

extension TaskField<Project> {
  static func reference(_ key: String, names: Field.Names = Field.Names()) -> TaskField {
    TaskField(
      field: Field(key: FieldKey(key), kind: .project, names: names), wrap: { .project($0) }, unwrap: \.project)
  }
}
