/// A failure, as data: its kind, what went wrong and what to do about it.
public struct TransitError: Error, Equatable, Sendable, CustomStringConvertible {
  /// The kind of a failure. The raw values are the codes that JSON output carries.
  public enum Code: String, Sendable {
    case taskNotFound = "TASK_NOT_FOUND"
    case ambiguousTask = "AMBIGUOUS_TASK"
    case projectNotFound = "PROJECT_NOT_FOUND"
    case ambiguousProject = "AMBIGUOUS_PROJECT"
    case invalidStatus = "INVALID_STATUS"
    case invalidType = "INVALID_TYPE"
    case invalidInput = "INVALID_INPUT"
    case statusChanged = "STATUS_CHANGED"
    case invalidFile = "INVALID_FILE"
    case noTracker = "NO_TRACKER"
    case gitFailed = "GIT_FAILED"
    case ioFailed = "IO_FAILED"
  }

  public let code: Code
  /// What went wrong, quoting the value at fault.
  public let cause: String
  /// What was expected, or what to do next.
  public let fix: String

  package init(_ code: Code, _ cause: String, fix: String) {
    self.code = code
    self.cause = cause
    self.fix = fix
  }

  public var description: String { "\(cause) \(fix)" }
}
