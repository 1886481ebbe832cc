extension TaskField<[String]> {
  /// The task's tags.
  public static let tags = set(
    "tags", names: Field.Names(flag: "tag", example: "auth, ui", columnTitles: ["tag", "labels", "label"]))
}

// Shorthands for the subscripts.

extension TransitTask {
  public package(set) var tags: [String] {
    get { fields[.tags] ?? [] }
    set { fields[.tags] = newValue }
  }
}

extension TaskDraft {
  public var tags: [String] {
    get { self[.tags] ?? [] }
    set { self[.tags] = newValue }
  }
}

extension TaskEdit {
  public var tagsToAdd: [String] {
    get { tagChanges.adding }
    set { changeItems(of: TaskField.tags.key, adding: newValue, removing: tagsToRemove) }
  }

  public var tagsToRemove: [String] {
    get { tagChanges.removing }
    set { changeItems(of: TaskField.tags.key, adding: tagsToAdd, removing: newValue) }
  }

  private var tagChanges: (adding: [String], removing: [String]) {
    guard case .items(let adding, let removing) = fields[TaskField.tags.key] else { return ([], []) }
    return (adding, removing)
  }
}
