extension TaskField<String> {
  /// Who is to do the task. In an edit or a query, `me` stands for whoever is acting.
  public static let assignee = person("assignee", names: Field.Names(example: "A name, or me"))
}
