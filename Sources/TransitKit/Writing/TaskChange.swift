import UnicodeText

/// A task after a change, and before it.
public struct TaskChange: Sendable {
  public let before: TransitTask
  public internal(set) var after: TransitTask
  /// The tasks that were blocked before this change, and are not now.
  public internal(set) var unblocked: [TransitTask] = []
  /// The task's parent, if this change closed its last open child. A parent is never closed for you.
  public internal(set) var parentWithoutOpenChildren: TransitTask?

  /// Where the version that was changed came from, if that was not this checkout.
  package internal(set) var source: OtherVersion?
  /// Whether the change was made in the work tree that has that version, and not here.
  package internal(set) var isInOtherWorkTree = false

  /// False if the task was already as asked. Its file was then left alone.
  public var isChange: Bool {
    // Its relations and its claim are not in its file.
    var compared = after
    compared.relations = before.relations
    compared.storedClaim = before.storedClaim
    return compared != before
  }

  /// The same change, in which the task has the claim that is on it now.
  func with(_ claims: KnownClaims) -> TaskChange {
    var change = self
    change.after.storedClaim = Rare(claims.all[after.id])
    return change
  }

  package var closesTask: Bool { before.isOpen && !after.isOpen }

  /// A sentence, if the task was started although it is blocked, or closed although others depend on it.
  package var warningOfOrder: String? {
    if closesTask, after.children.open > 0 {
      let count = after.children.open
      return "\(after.label) is closed, but \(count) of its sub-tasks \(count == 1 ? "is" : "are") still open."
    }
    if closesTask, after.status == .abandoned, after.relations.dependentCount > 0 {
      let count = after.relations.dependentCount.counting("task")
      return "\(after.label) keeps blocking \(count). `transit list --blocked-by \(after.label)` shows which."
    }
    guard after.status == .inProgress, before.status != .inProgress, after.isBlocked else { return nil }
    let blockers = after.openBlockerLabels
    guard blockers.isEmpty else {
      return "\(after.label) is started, but it is blocked by \(blockers.listedInBrief())."
    }
    return "\(after.label) is started, but it is blocked. `transit show \(after.label)` says why."
  }
}
