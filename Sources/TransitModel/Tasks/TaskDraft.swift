/// A task to be added. It starts as an idea.
public struct TaskDraft: Equatable, Sendable {
  public var name: String
  public var description = ""
  /// A name by which other drafts that are added with this one can make it their parent or blocker. It is not stored.
  public var key: String?
  package var fields = FieldValues()

  public init(name: String, type: TaskType = .feature, project: String? = nil) {
    self.name = name
    self.type = type
    self.project = project
  }

  /// The value that a field is to have.
  public subscript<Value>(field: TaskField<Value>) -> Value? {
    get { fields[field] }
    set { fields[field] = newValue }
  }

  /// Refuses values that no task may have.
  package func validate() throws(TransitError) {
    try TaskEdit.validate(name: name, of: "task")
    for field in Field.all {
      guard let value = fields[field.key] else { continue }
      try FieldEdit.set(value).validate(for: field)
    }
  }
}
