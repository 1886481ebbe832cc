import UnicodeText

extension TaskQuery {
  /// The values with which a new task should start, so that the query goes on showing it.
  ///
  /// Only a term that asks for exactly one value says what that is.
  package func impliedValues(from viewpoint: Viewpoint) -> [FieldKey: FieldValue] {
    var values: [FieldKey: FieldValue] = [:]
    for condition in allConditions where !condition.isNegated && condition.alternatives.count == 1 {
      switch condition.alternatives[0] {
      case .field(let field, let filter):
        values[field.key] = filter.onlyValue(of: field, adding: values[field.key], from: viewpoint) ?? values[field.key]
      case .state(.mine):
        values[TaskField.assignee.key] = viewpoint.readiness.actor.map(FieldValue.text)
      case .absent, .status, .state, .word:
        continue
      }
    }
    return values
  }
}

extension FieldFilter {
  /// - Parameter earlier: What other terms have asked of the field. A collection keeps that too.
  fileprivate func onlyValue(of field: Field, adding earlier: FieldValue?, from viewpoint: Viewpoint) -> FieldValue? {
    switch self {
    case .choices(let choices) where choices.count == 1:
      return .choice(choices[0])
    case .projects(let references) where references.count == 1:
      return (try? viewpoint.projects.find(references[0])).map(FieldValue.project)
    case .words(let words) where words.count == 1:
      guard let word = try? viewpoint.meaning(of: words[0], in: field) else { return nil }
      return field.isCollection ? .set((earlier?.items ?? []) + [word]) : .text(word)
    case .entries(let entries) where entries.count == 1:
      var all = earlier?.entries ?? [:]
      all[entries[0].key] = entries[0].value
      return all.isEmpty ? nil : .map(all)
    case .choices, .projects, .words, .entries, .before:
      return nil
    }
  }
}
