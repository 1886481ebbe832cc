// These two hold references as a file or a request spells them. `TransitTask.parent` and `TransitTask.blockers` say
// what the references lead to.

extension TaskField<String> {
  /// The task that this one is part of.
  public static let parent = link("parent", names: Field.Names(example: "A task, such as T-42"))
}

extension TaskField<[String]> {
  /// The tasks that must be done first.
  public static let blockedBy = links(
    "blockedBy",
    names: Field.Names(
      noun: "blocker", label: "Blocked by", flag: "blocked-by", removingFlag: "unblock", plural: "blockedBy",
      example: "T-12, T-40"))
}

extension TaskEdit {
  /// Adds and removes blockers, and leaves the others. Each is a reference to a task, such as `T-42`.
  public mutating func changeBlockers(adding: [String] = [], removing: [String] = []) {
    changeItems(of: TaskField.blockedBy.key, adding: adding, removing: removing)
  }
}
