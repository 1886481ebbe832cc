/// Changes to a task. Whatever is left unset stays as it is.
public struct TaskEdit: Equatable, Sendable {
  public var name: String?
  /// An empty description removes it.
  public var description: String?
  public var status: Status?

  package var fields: [FieldKey: FieldEdit] = [:]
  /// Whether a person approves the task, which `status` must then make ready for implementation.
  package var approves = false
  /// Whether a person sends a handoff back, so that the metadata which says so stays.
  package var rejects = false
  /// The description that the new one was made from. Changes made since then are merged with it.
  package var descriptionBase: String?

  public init() {}

  package init(status: Status) { self.status = status }

  /// Gives a field a value in place of all that it has, or with nil removes it.
  public mutating func set<Value>(_ field: TaskField<Value>, to value: Value?) {
    fields[field.key] = value.map { .set(field.wrap($0)) } ?? .clear
  }

  package mutating func changeItems(of key: FieldKey, adding: [String], removing: [String]) {
    let isNothing = adding.isEmpty && removing.isEmpty
    fields[key] = isNothing ? nil : .items(adding: adding, removing: removing)
  }

  package mutating func changeEntries(of key: FieldKey, setting: [String: String], removing: [String]) {
    let isNothing = setting.isEmpty && removing.isEmpty
    fields[key] = isNothing ? nil : .entries(setting: setting, removing: removing)
  }

  /// The value that this edit gives a field, if it gives it one.
  package func newValue(of key: FieldKey) -> FieldValue? {
    guard case .set(let value) = fields[key] else { return nil }
    return value
  }

  /// Refuses values that no task may have, and changes that contradict each other.
  package func validate() throws(TransitError) {
    if let name { try Self.validate(name: name, of: "task") }
    for field in Field.all { try fields[field.key]?.validate(for: field) }
  }
}
