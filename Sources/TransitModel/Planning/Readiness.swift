import UnicodeText

/// Decides which tasks someone could start now. Those are what `next` offers.
package struct Readiness: Sendable {
  /// Why an open task is not offered. Only the first that applies is counted. The raw values are keys in JSON.
  package enum Obstacle: String, CaseIterable, Sendable {
    /// It is claimed, in progress, or assigned to someone else.
    case taken
    case waitsForPerson
    case blocked
    case hasOpenChildren
    case notApproved
  }

  /// Who is asking. Nil if nobody knows, and then every assignee is someone else.
  package var actor: String?
  package var requiresApproval: Bool

  package init(actor: String?, requiresApproval: Bool) {
    self.actor = actor
    self.requiresApproval = requiresApproval
  }

  package func isReady(_ task: TransitTask) -> Bool { task.isOpen && obstacle(to: task) == nil }

  /// - Parameter task: An open task.
  package func obstacle(to task: TransitTask) -> Obstacle? {
    // A file or a status that cannot be read needs a person to mend it.
    if task.isDamaged || task.status == nil { return .waitsForPerson }
    if let claim = task.claim, claim.stands { return claim.state == .held ? .taken : .waitsForPerson }
    // A rejection reaches other clones through the claim before the task's file does.
    let earlierWork = task.earlierWork
    let isOutdatedByClaim = task.claim.map { !$0.lease.isHandedOver(in: task) } ?? false
    if task.waitsForPerson, earlierWork?.ending != .rejected, !isOutdatedByClaim { return .waitsForPerson }
    if earlierWork == nil, task.status == .inProgress || task.isUnderWayElsewhere { return .taken }
    if task.isBlocked { return .blocked }
    if task.children.open > 0 { return .hasOpenChildren }
    if let assignee = task[.assignee], assignee.itemKey != actor?.itemKey { return .taken }
    // Work that was begun had its approval then.
    let wasBegun = earlierWork != nil && task.status == .inProgress
    if requiresApproval, !task.isApproved, !wasBegun { return .notApproved }
    return nil
  }
}

/// A task's place in the order of `next`. The lesser comes first.
struct NextRank: Comparable {
  /// Tasks that cannot be worked on come after those that can.
  private enum Group: Comparable {
    case approved, open, heldUp, closed
  }

  private let group: Group
  private let priority: Int
  private let due: Int
  private let dependentCount: Int
  private let created: Timestamp

  init(_ task: TransitTask) {
    if !task.isOpen {
      group = .closed
    } else if task.isBlocked || task.children.open > 0 {
      group = .heldUp
    } else {
      group = task.isApproved ? .approved : .open
    }
    priority = task.effectivePriority.rank
    due = task.due?.ordinal ?? .max
    dependentCount = task.relations.dependentCount
    created = task.creationDate ?? .distantPast
  }

  static func < (left: NextRank, right: NextRank) -> Bool {
    if left.group != right.group { return left.group < right.group }
    if left.priority != right.priority { return left.priority < right.priority }
    if left.due != right.due { return left.due < right.due }
    if left.dependentCount != right.dependentCount { return left.dependentCount > right.dependentCount }
    return left.created < right.created
  }
}
