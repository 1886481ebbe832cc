import JSONText
import TransitKit

/// The shapes of claims, other branches and `status`. A key may be added, but none may go or change its meaning.
extension JSON {
  init(_ claim: Claim) {
    self = [
      "actor": .string(claim.actor),
      "branch": JSON(claim.branch),
      "since": JSON(claim.since),
      "until": JSON(claim.until),
      "state": .string(claim.state.rawValue),
      "confirmed": .bool(claim.isConfirmed),
    ]
  }

  init(_ version: OtherVersion) {
    self = JSON(version.place).adding([
      "status": JSON(version.status?.rawValue),
      "author": JSON(version.author),
      "date": JSON(version.date),
      "fields": JSON(version.fields),
    ])
  }

  init(_ place: OtherVersion.Place) { self = ["branch": JSON(place.branch), "workTree": JSON(place.workTree)] }

  init(_ work: EarlierWork) {
    self = ["actor": .string(work.actor), "branch": JSON(work.branch), "ended": .string(work.ending.rawValue)]
  }

  /// A task that `next` offers, which says who had it before.
  package init(offered task: TransitTask) {
    self = JSON(task).adding(["earlierWork": task.earlierWork.map(JSON.init) ?? .null])
  }

  package init(_ claimed: ClaimedTask) {
    self = JSON(claimed.change.after).adding(["earlierWork": claimed.earlierWork.map(JSON.init) ?? .null])
  }

  package init(_ taken: TakenTask) {
    self = JSON(taken.task).adding(["takenFrom": JSON(taken.source), "commentsTaken": .number(taken.commentCount)])
  }

  /// One short entry: what the task is, and only those further facts that it has.
  init(summaryOf task: TransitTask) {
    var facts: [(key: String, value: JSON)] = [("name", .string(task.name))]
    for field in [TaskField.priority.field, TaskField.assignee.field, TaskField.due.field] {
      if let text = task.fields[field.key]?.summary { facts.append((field.key.rawValue, .string(text))) }
    }
    if task.isBlocked { facts.append(("blocked", true)) }
    if task.isApproved { facts.append(("approved", true)) }
    if let place = task.shownVersion?.place { facts.append(("branch", .string(place.name))) }
    if let claim = task.claim { facts.append(("claim", JSON(claim))) }
    if let work = task.earlierWork { facts.append(("earlierWork", JSON(work))) }
    self = JSON(brief: task).adding(.object(facts))
  }

  /// - Parameter entries: Turns one of the lists of tasks into JSON.
  package init(_ report: StatusReport, entries: ([TransitTask]) -> JSON = { JSON($0) }) {
    let sync: JSON = [
      "upstream": JSON(report.sync.upstream),
      "uncommitted": .number(report.sync.uncommitted),
      "unsent": .number(report.sync.unpushed),
      "incoming": .number(report.sync.waiting),
      "hidden": .number(report.sync.hidden),
      "overwritten": .number(report.overwrittenCount),
      "unsentClaims": .number(report.unsentClaimCount),
      "claimsOnUnknownTasks": .number(report.claimsOnUnknownTasks.count),
      "pushFailure": JSON(report.pushFailure),
    ]
    self = .object(report.lists.map { ($0.key, entries($0.tasks)) } + [("sync", sync)])
  }
}

extension StatusReport {
  /// The lists of tasks, each with its key in JSON.
  var lists: [(key: String, tasks: [TransitTask])] {
    [("waiting", waiting), ("active", active), ("mine", mine), ("overdue", overdue), ("next", next.tasks)]
  }
}
