extension TaskField<String> {
  /// The name of the milestone that the task is for. It need not have a file.
  public static let milestone = text("milestone", names: Field.Names(example: "A name, such as v2"))
}
