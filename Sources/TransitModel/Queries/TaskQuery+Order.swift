import UnicodeText

extension TaskQuery {
  /// What tasks are sorted by. Those without a value come last, and ties go by number.
  public struct Order: Equatable, Sendable, CaseIterable, RawRepresentable {
    private enum Criterion: Equatable {
      case number, name, status, created, changed, modified, next
      case field(Field)
    }

    /// The word that `transit list --sort` takes.
    public let rawValue: String
    private let criterion: Criterion

    public static let number = Order("number", .number)
    public static let name = Order("name", .name)
    public static let status = Order("status", .status)
    /// The newest task first.
    public static let created = Order("created", .created)
    /// The latest change of status first.
    public static let changed = Order("changed", .changed)
    /// The latest write first.
    public static let modified = Order("modified", .modified)
    /// The order in which `transit next` offers tasks. Those that are held up or closed come last.
    public static let next = Order("next", .next)

    /// By the value of a field. A set or a map has no order, so tasks then stay by number.
    public static func by<Value>(_ field: TaskField<Value>) -> Order { Order(field.field) }

    public static var allCases: [Order] {
      let byFields = Field.all.filter(\.hasOrder).map(Order.init)
      return [.number, .name, .status] + byFields + [.created, .changed, .modified, .next]
    }

    public init?(rawValue: String) {
      guard let order = Self.allCases.first(where: { $0.rawValue == rawValue }) else { return nil }
      self = order
    }

    private init(_ field: Field) { self.init(field.key.rawValue.lowercased(), .field(field)) }

    private init(_ rawValue: String, _ criterion: Criterion) {
      self.rawValue = rawValue
      self.criterion = criterion
    }

    func key(of task: TransitTask) -> SortKey {
      switch criterion {
      case .number: .absent
      case .name: .text(task.name.searchFolded)
      case .status: SortKey(task.status)
      case .created: SortKey(latestFirst: task.creationDate)
      case .changed: SortKey(latestFirst: task.lastStatusChangeDate)
      case .modified: SortKey(latestFirst: task.modificationDate)
      case .next: .next(NextRank(task))
      case .field(let field): SortKey(task.fields[field.key] ?? field.valueThatAbsentSortsAs)
      }
    }
  }
}

/// A task's place in an order. The cases compare in the order in which they are listed.
enum SortKey: Comparable {
  case text(String)
  case rank(Int64)
  case next(NextRank)
  case absent

  fileprivate init(_ status: Status?) {
    let position = Status.allCases.firstIndex { $0 == status }
    self = position.map { .rank(Int64($0)) } ?? .absent
  }

  fileprivate init(latestFirst time: Timestamp?) { self = time.map { .rank(-$0.milliseconds) } ?? .absent }

  fileprivate init(_ value: FieldValue?) {
    switch value {
    case .choice(let choice): self = .rank(Int64(choice.position))
    case .day(let day): self = .rank(Int64(day.ordinal))
    case .text(let text), .projectReference(let text): self = .text(text.searchFolded)
    case .project(let project): self = .text(project.name.searchFolded)
    case .set, .map, nil: self = .absent
    }
  }
}

extension Field {
  fileprivate var valueThatAbsentSortsAs: FieldValue? {
    guard case .choice(let choices) = kind else { return nil }
    return choices.absentSortsAs.map(FieldValue.choice)
  }
}
