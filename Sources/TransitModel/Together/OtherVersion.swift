/// A version of a task on another branch or in another work tree, which is later than the one in this checkout.
public struct OtherVersion: Equatable, Sendable {
  /// The branch and the work tree that have a version.
  package struct Place: Equatable, Sendable {
    /// Without its remote, unless it is the remote twin of the branch that is checked out. Nil for a detached HEAD.
    package let branch: String?
    /// What to call it in a git command, such as `origin/T-42-fix-login`.
    package let revision: String
    package let workTree: String?
    package let isDefaultBranch: Bool
    /// When the branch got its last commit.
    package var lastCommit: Timestamp?

    package init(branch: String?, revision: String, workTree: String?, isDefaultBranch: Bool) {
      self.branch = branch
      self.revision = revision
      self.workTree = workTree
      self.isDefaultBranch = isDefaultBranch
    }

    /// What a message calls it.
    package var name: String { branch ?? workTree ?? revision }

    /// `on T-42-fix-login`, or `in` and the folder of a work tree whose HEAD is detached.
    package var phrase: String { branch == nil ? "in \(name)" : "on \(name)" }
  }

  package let place: Place
  package let isCommitted: Bool
  public let status: Status?
  /// Who committed it. For a version that is not committed, this is git's user.
  public let author: String?
  /// When it was written.
  public let date: Timestamp
  /// The keys in which it differs from the version here. It is empty if there is none here.
  public let fields: [String]
  let statusDate: Timestamp?
  /// Whether the task is started, finished or waiting for a person in this version.
  let isUnderWay: Bool

  public var branch: String? { place.branch }
  /// The folder of the work tree that has this version. Nil if none has.
  public var workTree: String? { place.workTree }

  /// - Parameter here: The version in this checkout, if it has one.
  package init(
    of task: TransitTask, at place: Place, isCommitted: Bool, author: String?, date: Timestamp, here: TransitTask?
  ) {
    self.place = place
    self.isCommitted = isCommitted
    self.author = author
    self.date = date
    status = task.status
    statusDate = task.lastStatusChangeDate
    isUnderWay = !task.isOpen || task.waitsForPerson || (task.status == .inProgress && !task.isRejected)
    fields = here.map(task.keys(differingFrom:)) ?? []
  }
}

extension TransitTask {
  /// Which version of a task a value holds.
  package enum Presence: Equatable, Sendable {
    case here
    /// The latest version elsewhere. `isDoneHere` tells of the one in this checkout.
    case laterElsewhere(isDoneHere: Bool)
    case onlyElsewhere

    /// Whether the task's work has yet to reach this checkout.
    var isUnfinishedHere: Bool { self == .onlyElsewhere || self == .laterElsewhere(isDoneHere: false) }
  }

  /// The version elsewhere that this value holds. Nil if it holds the one in this checkout.
  package var shownVersion: OtherVersion? { presence == .here ? nil : elsewhere?.first }

  /// Whether the task is done, but its work is not in this checkout. It then still blocks other tasks.
  package var isDoneOnlyElsewhere: Bool { status == .done && presence.isUnfinishedHere }

  /// Whether the task is done on a branch that is not merged.
  package var awaitsMerge: Bool { isDoneOnlyElsewhere && shownVersion?.place.isDefaultBranch == false }

  /// Whether another branch has moved the task further than its latest version knows, as when that only adds a tag.
  var isUnderWayElsewhere: Bool {
    let known = lastStatusChangeDate ?? .distantPast
    return elsewhere?.contains { $0.isUnderWay && ($0.statusDate ?? .distantPast) > known } == true
  }

  fileprivate func keys(differingFrom other: TransitTask) -> [String] {
    var keys: [String] = []
    if name != other.name { keys.append(FieldChange.Subject.name.key) }
    if status != other.status { keys.append(FieldKey.status.rawValue) }
    if isApproved, !other.isApproved { keys.append(FieldChange.Subject.approval.key) }
    if fields != other.fields {
      keys += Field.all.filter { fields[$0.key] != other.fields[$0.key] }.map(\.key.rawValue)
    }
    if description != other.description { keys.append(FieldChange.Subject.description.key) }
    return keys
  }
}
