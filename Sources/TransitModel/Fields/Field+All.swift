extension Field {
  /// Every declared field, in the order in which files, JSON, flags and forms list them.
  ///
  /// To add a field, declare it in `Declared/` and add it here.
  package static let all: [Field] = [
    TaskField.type.field,
    TaskField.project.field,
    TaskField.tags.field,
    TaskField.due.field,
    TaskField.priority.field,
    TaskField.assignee.field,
    TaskField.milestone.field,
    TaskField.parent.field,
    TaskField.blockedBy.field,
    TaskField.metadata.field,
  ]

  /// The declared field that has this key.
  package static func withKey(_ key: FieldKey) -> Field? { all.first { $0.key == key } }
}
