extension TaskField<Project> {
  /// The project that the task belongs to.
  public static let project = reference(
    "project", names: Field.Names(letter: "p", columnTitles: ["projectname", "projects"]))
}

// Shorthands for the subscripts.

extension TransitTask {
  public package(set) var project: Project? {
    get { fields[.project] }
    set { fields[.project] = newValue }
  }
}

extension TaskDraft {
  /// A project's UUID, file stem or name. Nil means the repository's linked project, else the only one.
  public var project: String? {
    get { fields[TaskField.project.key]?.projectReference }
    set { fields[TaskField.project.key] = newValue.map(FieldValue.projectReference) }
  }
}

extension TaskEdit {
  /// A project's UUID, file stem or name.
  public var project: String? {
    get { newValue(of: TaskField.project.key)?.projectReference }
    set { fields[TaskField.project.key] = newValue.map { .set(.projectReference($0)) } }
  }
}
