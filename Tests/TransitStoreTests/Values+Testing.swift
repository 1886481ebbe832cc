import TransitModel
import TransitStore

// Short names for the fields that the fixtures have.

extension FieldKey {
  static let type = TaskField.type.key
  static let project = TaskField.project.key
  static let tags = TaskField.tags.key
  static let due = TaskField.due.key
  static let priority = TaskField.priority.key
  static let assignee = TaskField.assignee.key
  static let parent = TaskField.parent.key
  static let blockedBy = TaskField.blockedBy.key
  static let metadata = TaskField.metadata.key
}

extension TaskFile.Values {
  var tags: [String] {
    get { fields[.tags] ?? [] }
    set { fields[.tags] = newValue }
  }

  var due: Day? { fields[.due] }
}

extension TaskFile {
  /// The stated type, or the default if the file leaves it out.
  var type: TaskType? { value(of: TaskField.type.field).flatMap(TaskField.type.unwrap) }
}
