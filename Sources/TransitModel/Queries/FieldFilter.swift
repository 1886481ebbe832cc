/// What a query asks of one field. Where it lists several values, any of them will do.
package enum FieldFilter: Equatable, Sendable {
  package struct Entry: Equatable, Sendable {
    let key: String
    /// Nil accepts any value.
    let value: String?

    package init(key: String, value: String?) {
      self.key = key
      self.value = value
    }
  }

  case choices([Choice])
  /// A text that is one of these words, or a set that has one of them. Case does not count.
  case words([String])
  /// Projects, each by its UUID, file stem or name.
  case projects([String])
  case before(Day)
  case entries([Entry])

  var isEmpty: Bool {
    switch self {
    case .choices(let choices): choices.isEmpty
    case .words(let texts), .projects(let texts): texts.isEmpty
    case .entries(let entries): entries.isEmpty
    case .before: false
    }
  }

  /// The test that a value must pass. Throws if the filter names a project that is not among these.
  func test(among projects: [Project]) throws(TransitError) -> @Sendable (FieldValue) -> Bool {
    switch self {
    case .choices(let choices):
      return { value in value.choice.map(choices.contains) == true }
    case .words(let words):
      let keys = Set(words.map(\.itemKey))
      return { value in
        let texts = value.items ?? [value.summary]
        return texts.contains { keys.contains($0.itemKey) }
      }
    case .projects(let references):
      let ids = try references.map(projects.find).map(\.id)
      return { value in ids.contains { $0 == value.project?.id } }
    case .before(let limit):
      return { value in value.day.map { $0 < limit } == true }
    case .entries(let wanted):
      return { value in wanted.contains { $0.isIn(value.entries ?? [:]) } }
    }
  }
}

extension FieldFilter.Entry {
  fileprivate func isIn(_ entries: [String: String]) -> Bool {
    guard let stored = entries[key] else { return false }
    return value == nil || value == stored
  }
}
