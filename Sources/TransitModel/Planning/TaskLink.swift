import UnicodeText

/// A task's parent or one of its blockers, as it was looked up among the other tasks.
public struct TaskLink: Equatable, Sendable {
  package enum Target: Equatable, Sendable {
    /// Its status is nil if that cannot be read.
    case found(Status?)
    case missing
    /// Several tasks have the number.
    case ambiguous
    /// The text is no reference.
    case unusable
  }

  /// Nil if the task is not here, and the file does not give its whole id.
  public let id: UniqueID?
  /// Nil if the task is provisional, or is not here and the file gives no number.
  public let number: Int?
  package let target: Target
  /// What the file has.
  package let text: String

  /// The status of the task. Nil if it is not here, or its status cannot be read.
  public var status: Status? {
    guard case .found(let status) = target else { return nil }
    return status
  }

  /// What to call the task in a message: `T-42`, or the start of its UUID.
  public var label: String {
    if let number { return TaskNumber.label(number) }
    return id?.short ?? TaskReference(text)?.label ?? text.quoted
  }

  /// The task's id, if the task is here.
  package var foundID: UniqueID? {
    guard case .found = target else { return nil }
    return id
  }

  /// The reference as Transit would write it now. One that leads nowhere stays as it is.
  package var spelling: String {
    guard let foundID else { return text }
    return TaskReference(to: foundID, number: number).description
  }
}
