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
  /// In a field that holds links, each word is a reference to a task.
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

  /// The test that a task must pass. Throws if the filter names a project or a task that is not there.
  func test(of field: Field, from viewpoint: Viewpoint, findTask: TaskMatcher.TaskLookup) throws(TransitError)
    -> TaskMatcher.Test
  {
    let key = field.key
    switch self {
    case .choices(let choices):
      return { task in task.fields[key]?.choice.map(choices.contains) == true }
    case .words(let references) where field.holdsLinks:
      let ids = Set(try references.map(findTask))
      return { task in task.links(in: field).compactMap(\.foundID).contains(where: ids.contains) }
    case .words(let words):
      var wanted: Set<String> = []
      for word in words { wanted.insert(try viewpoint.meaning(of: word, in: field).itemKey) }
      return { [wanted] task in task.fields[key]?.texts.contains { wanted.contains($0.itemKey) } == true }
    case .projects(let references):
      let ids = try references.map(viewpoint.projects.find).map(\.id)
      return { task in ids.contains { $0 == task.fields[key]?.project?.id } }
    case .before(let limit):
      return { task in task.fields[key]?.day.map { $0 < limit } == true }
    case .entries(let wanted):
      return { task in wanted.contains { $0.isIn(task.fields[key]?.entries ?? [:]) } }
    }
  }
}

extension FieldFilter.Entry {
  fileprivate func isIn(_ entries: [String: String]) -> Bool {
    guard let stored = entries[key] else { return false }
    return value == nil || value == stored
  }
}
