import TransitModel

extension TaskFile {
  /// What a task's file states. Nil is a key that is missing or cannot be read.
  package struct Values: Equatable, Sendable {
    package var id: UniqueID?
    package var number: Int?
    package var name: String?
    package var lifecycle = Lifecycle(status: nil, lastChange: nil, completion: nil)
    package var creationDate: Timestamp?
    package var approvalDate: Timestamp?
    package var modificationDate: Timestamp?
    package var description = ""
    /// A project is here as the file spells it.
    package var fields = FieldValues()
  }
}

extension TaskFile.Values {
  /// The keys of the dates, in the order in which a new file lists them.
  package static let dateKeys: [FieldKey] = [
    .creationDate, .lastStatusChangeDate, .approvalDate, .completionDate, .modificationDate,
  ]

  /// Everything about a task, as a new file would state it.
  package init(_ task: TransitTask) {
    self.init(
      id: task.id, number: task.number, name: task.name, lifecycle: task.lifecycle, creationDate: task.creationDate,
      approvalDate: task.approvalDate, modificationDate: task.modificationDate, description: task.description)
    for field in Field.all { fields[field.key] = task.fields[field.key]?.asStated }
  }

  /// The date under one of `dateKeys`.
  package subscript(date key: FieldKey) -> Timestamp? {
    get {
      switch key {
      case .creationDate: creationDate
      case .lastStatusChangeDate: lifecycle.lastChange
      case .approvalDate: approvalDate
      case .completionDate: lifecycle.completion
      case .modificationDate: modificationDate
      default: nil
      }
    }
    set {
      switch key {
      case .creationDate: creationDate = newValue
      case .lastStatusChangeDate: lifecycle.lastChange = newValue
      case .approvalDate: approvalDate = newValue
      case .completionDate: lifecycle.completion = newValue
      case .modificationDate: modificationDate = newValue
      default: break
      }
    }
  }

  /// The project as the file spells it.
  package var project: String? {
    get { fields[TaskField.project.key]?.projectReference }
    set { fields[TaskField.project.key] = newValue.map(FieldValue.projectReference) }
  }

  package var metadata: [String: String] {
    get { fields[.metadata] ?? [:] }
    set { fields[.metadata] = newValue }
  }

  /// What to write after a key that takes one line. Nil if there is no value.
  func scalar(for key: FieldKey) -> YAMLScalar? {
    switch key {
    case .id: id.map { .literal($0.description) }
    case .displayId: number.map { .literal($0.description) }
    case .name: name.map { .text($0) }
    case .status: lifecycle.status.map { .text($0.rawValue) }
    default: self[date: key].map { .literal($0.description) } ?? fields[key].flatMap(YAMLScalar.init)
    }
  }

  /// The keys of a task that take one line, in the order in which a new file lists them.
  static let scalarKeys: [FieldKey] = [.id, .displayId, .name, .status] + Field.beforeDates.map(\.key) + dateKeys
}

extension FieldValue {
  /// The value as a file states it: a project by its stem, and a set without repeats.
  package var asStated: FieldValue {
    switch self {
    case .project(let project): .projectReference(project.stem)
    case .set(let items): .set([].addingNewItems(items))
    default: self
    }
  }
}

extension YAMLScalar {
  /// Nil for a map, which takes several lines.
  fileprivate init?(_ value: FieldValue) {
    switch value {
    case .choice(let choice): self = .text(choice.name)
    case .text(let text), .projectReference(let text): self = .text(text)
    case .project(let project): self = .text(project.stem)
    case .day(let day): self = .literal(day.description)
    case .set(let items): self = .list(items)
    case .map: return nil
    }
  }
}

extension TaskFile.Values {
  /// The values of a file that is spelled exactly as Transit writes it, read without libyaml. Nil for any other file.
  package init?(canonical bytes: [UInt8]) {
    guard let values = bytes.withUnsafeBytes(CanonicalParser.values) else { return nil }
    self = values
  }
}
