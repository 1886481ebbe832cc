extension TaskField<[String: String]> {
  /// Texts that people and programs keep with the task, each under a key.
  public static let metadata = map("metadata", names: Field.Names(flag: "meta", example: "git.branch=main"))
}

// Shorthands for the subscripts.

extension TransitTask {
  public package(set) var metadata: [String: String] {
    get { fields[.metadata] ?? [:] }
    set { fields[.metadata] = newValue }
  }
}

extension TaskDraft {
  public var metadata: [String: String] {
    get { self[.metadata] ?? [:] }
    set { self[.metadata] = newValue }
  }
}

extension TaskEdit {
  public var metadataToSet: [String: String] {
    get { metadataChanges.setting }
    set { changeEntries(of: TaskField.metadata.key, setting: newValue, removing: metadataToRemove) }
  }

  public var metadataToRemove: [String] {
    get { metadataChanges.removing }
    set { changeEntries(of: TaskField.metadata.key, setting: metadataToSet, removing: newValue) }
  }

  private var metadataChanges: (setting: [String: String], removing: [String]) {
    guard case .entries(let setting, let removing) = fields[TaskField.metadata.key] else { return ([:], []) }
    return (setting, removing)
  }
}
