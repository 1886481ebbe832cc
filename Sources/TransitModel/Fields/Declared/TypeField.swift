/// The kind of work that a task is.
public enum TaskType: String, CaseIterable, Sendable {
  case bug, feature, chore, research, documentation

  /// The type of a task that names none.
  package static let standard = TaskType.feature

  /// Reads a type as people type it: `Bug`, `docs`.
  package init(typed text: String) throws(TransitError) {
    self = TaskField.type.unwrap(try TaskField.type.field.value(stated: text)) ?? .standard
  }
}

extension TaskField<TaskType> {
  /// The kind of work that the task is.
  public static let type = choice(
    "type", standard: .standard, aliases: ["docs": .documentation, "doc": .documentation], errorCode: .invalidType,
    names: Field.Names(letter: "t", columnTitles: ["issuetype", "kind"]))
}

// Shorthands for the subscripts.

extension TransitTask {
  public package(set) var type: TaskType? {
    get { fields[.type] }
    set { fields[.type] = newValue }
  }
}

extension TaskDraft {
  public var type: TaskType {
    get { self[.type] ?? .standard }
    set { self[.type] = newValue }
  }
}

extension TaskEdit {
  public var type: TaskType? {
    get { newValue(of: TaskField.type.key).flatMap(TaskField.type.unwrap) }
    set { fields[TaskField.type.key] = newValue.map { .set(TaskField.type.wrap($0)) } }
  }
}
