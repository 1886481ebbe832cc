/// The value of a field of any kind.
package enum FieldValue: Equatable, Sendable {
  case choice(Choice)
  case text(String)
  case day(Day)
  case set([String])
  case map([String: String])
  /// A project as a file or a request names it: by its UUID, file stem or name.
  case projectReference(String)
  /// A project that has been looked up. It is boxed, so that all its tasks share one copy.
  indirect case project(Project)

  package var choice: Choice? { if case .choice(let choice) = self { choice } else { nil } }
  package var text: String? { if case .text(let text) = self { text } else { nil } }
  package var day: Day? { if case .day(let day) = self { day } else { nil } }
  package var items: [String]? { if case .set(let items) = self { items } else { nil } }
  package var entries: [String: String]? { if case .map(let entries) = self { entries } else { nil } }
  package var project: Project? { if case .project(let project) = self { project } else { nil } }
  package var projectReference: String? { if case .projectReference(let text) = self { text } else { nil } }

  /// The items of a set, or any other value as one text.
  package var texts: [String] { items ?? [summary] }

  /// Whether this is a set or a map with nothing in it, which is the same as having no value.
  var isEmptyCollection: Bool { items?.isEmpty == true || entries?.isEmpty == true }

  /// The value on one line, for a person to read.
  package var summary: String {
    switch self {
    case .choice(let choice): choice.name
    case .text(let text), .projectReference(let text): text
    case .day(let day): day.description
    case .set(let items): items.joined(separator: ", ")
    case .map(let entries): entries.sorted(by: <).map { "\($0): \($1)" }.joined(separator: ", ")
    case .project(let project): project.name
    }
  }

  /// The texts in the value that a search looks through.
  var searchedTexts: [String] {
    switch self {
    case .text(let text): [text]
    case .set(let items): items.map { "#" + $0 }
    case .map(let entries): entries.sorted(by: <).map { "\($0): \($1)" }
    case .choice, .day, .project, .projectReference: []
    }
  }
}

/// The values of a task's fields. A field without a value is not in it, and neither is an empty set or map.
package struct FieldValues: Equatable, Sendable {
  /// There are so few that going through them is quicker than hashing a key.
  private var pairs: [(key: FieldKey, value: FieldValue)] = []

  package init() {}

  package init(capacity: Int) { pairs.reserveCapacity(capacity) }

  /// How many fields have a value.
  package var count: Int { pairs.count }

  package subscript(key: FieldKey) -> FieldValue? {
    get {
      guard let index = index(of: key) else { return nil }
      return pairs[index].value
    }
    set {
      let index = index(of: key)
      guard let newValue, !newValue.isEmptyCollection else {
        if let index { pairs.remove(at: index) }
        return
      }
      if let index { pairs[index].value = newValue } else { pairs.append((key, newValue)) }
    }
  }

  package subscript<Value>(field: TaskField<Value>) -> Value? {
    get { self[field.key].flatMap(field.unwrap) }
    set { self[field.key] = newValue.map(field.wrap) }
  }

  package static func == (left: FieldValues, right: FieldValues) -> Bool {
    left.pairs.count == right.pairs.count && left.pairs.allSatisfy { right[$0.key] == $0.value }
  }

  private func index(of key: FieldKey) -> Int? { pairs.indices.first { pairs[$0].key == key } }
}
