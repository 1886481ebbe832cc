extension TaskField<Day> {
  /// The day by which the task should be done.
  public static let due = day(
    "due",
    names: Field.Names(noun: "due date", example: "2027-01-15, friday or 2w", columnTitles: ["duedate", "deadline"]))
}

// Shorthands for the subscripts.

extension TransitTask {
  public package(set) var due: Day? {
    get { fields[.due] }
    set { fields[.due] = newValue }
  }
}

extension TaskDraft {
  public var due: Day? {
    get { self[.due] }
    set { self[.due] = newValue }
  }
}

extension TaskEdit {
  /// What to do with the due date.
  public enum DueChange: Equatable, Sendable {
    case set(Day)
    case clear

    /// Reads a day as people type it, or `none`.
    package init(typed text: String, today: Day) throws(TransitError) {
      self = TaskField.due.field.isCleared(by: text) ? .clear : .set(try Day(typed: text, today: today))
    }
  }

  public var due: DueChange? {
    get {
      guard fields[TaskField.due.key] != .clear else { return .clear }
      return newValue(of: TaskField.due.key)?.day.map(DueChange.set)
    }
    set {
      switch newValue {
      case .set(let day): set(.due, to: day)
      case .clear: set(.due, to: nil)
      case nil: fields[TaskField.due.key] = nil
      }
    }
  }
}
