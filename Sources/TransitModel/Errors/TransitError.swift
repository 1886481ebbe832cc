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

  /// The tasks that a refused change would have made wait for each other, from the first back to the first.
  ///
  /// It is empty for any other failure. The `code` of this one is `invalidInput`, because `Code` gains no cases: a
  /// `switch` over it has to keep compiling.
  public private(set) var cycle: [UniqueID] = []

  /// Someone else's claim, if that is what stood in the way. The `code` is then `statusChanged`.
  public var claim: Claim? { obstructingClaim.value }
  private var obstructingClaim = Rare<Claim>.none
  /// What the user typed, if it names no task in this checkout.
  package var unknownReference: String?

  package init(_ code: Code, _ cause: String, fix: String) {
    self.code = code
    self.cause = cause
    self.fix = fix
  }

  /// The refusal of a change after which tasks would wait for each other.
  ///
  /// - Parameter path: Each task with what to call it.
  package init(cycle path: [(id: UniqueID, label: String)], fix: String) {
    let mostListed = 20
    var labels = path.map(\.label)
    if labels.count > mostListed {
      let middle = mostListed / 2..<labels.count - mostListed / 2
      labels.replaceSubrange(middle, with: ["\(middle.count) more"])
    }
    self.init(.invalidInput, "That would make a cycle: \(labels.joined(separator: " → ")).", fix: fix)
    cycle = path.map(\.id)
  }

  /// The refusal of something that only a claim's holder may do.
  package init(claim: Claim, _ cause: String, fix: String) {
    self.init(.statusChanged, cause, fix: fix)
    obstructingClaim = .some(claim)
  }

  /// The code that JSON output carries.
  package var codeInJSON: String {
    if claim != nil { return "TASK_CLAIMED" }
    return cycle.isEmpty ? code.rawValue : "DEPENDENCY_CYCLE"
  }

  /// The same failure, with the place where it arose in front of its cause.
  package func located(at place: String) -> TransitError {
    var located = TransitError(code, "\(place): \(cause)", fix: fix)
    located.cycle = cycle
    located.obstructingClaim = obstructingClaim
    return located
  }

  public var description: String { "\(cause) \(fix)" }
}
