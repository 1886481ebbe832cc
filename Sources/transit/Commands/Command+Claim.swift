import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

extension Command {
  static let claim = Command(
    name: "claim", group: .git, summary: "Say that you are working on a task, and start it", operands: [.task],
    options: [claimLength, claimStatus, takeOver],
    examples: ["claim T-42", "claim T-42 --as ann --for 4h", "claim T-42 --status spec"],
    details:
      "Of several who claim one task, in any clones, one wins. A claim lasts 2 hours for an agent and 7 days for a "
      + "person, and the holder's writes and commits renew it. It is kept in a git ref, and adds nothing to the history."
  ) { invocation, session in
    var options = try claimOptions(in: invocation)
    options.isForced = invocation.has(takeOver)
    if let status = invocation.value(claimStatus) { options.status = try Status(typed: status) }
    let claimed = try session.tracker("Claiming").claim(invocation.operands[0], options)
    try session.confirm(claimed, json: JSON(claimed))
  }

  static let release = Command(
    name: "release", group: .git, summary: "Give a claimed task back, with the status it had", operands: [.task],
    options: [releaseAnyway], examples: ["release T-42"]
  ) { invocation, session in
    let change = try session.tracker().release(invocation.operands[0], isForced: invocation.has(releaseAnyway))
    try session.confirm([change], json: JSON(change.after)) { change in
      change.after.confirmation(
        Line(joining: ["released", change.after.statusChange(from: change.before)], separator: ", "))
    }
  }

  static let take = Command(
    name: "take", group: .git, summary: "Copy a task's latest version here from another branch", operands: [.task],
    options: [source], examples: ["take T-42", "take T-42 --from origin/T-42-fix-login"],
    details: "Its comments come along. Nothing else of that branch does, and the branch stays as it is."
  ) { invocation, session in
    let taken = try session.tracker().take(invocation.operands[0], from: invocation.value(source))
    session.console.warn(of: taken.task.problems)
    try session.result(JSON(taken)) { [taken.line] }
  }

  static let claimLength = Option("for", value: .word("TIME"), help: "How long the claim lasts, such as 30m, 2h or 3d")
  private static let claimStatus = Option(
    "status", "s", value: .status, help: "Move it to this status, not in-progress")
  private static let takeOver = Option("force", help: "Take it although someone else holds it")
  private static let releaseAnyway = Option("force", help: "Release it although someone else holds it")
  private static let source = Option("from", value: .word("BRANCH"), help: "Take this branch's version, however old")

  static func claimOptions(in invocation: Invocation) throws -> ClaimOptions {
    var options = ClaimOptions()
    options.duration = try invocation.value(claimLength).map { .seconds(try ClaimLength.seconds(typed: $0)) }
    return options
  }
}

extension Session {
  func confirm(_ claimed: ClaimedTask, json: JSON) throws {
    let task = claimed.change.after
    if let reason = claimed.whyUnconfirmed {
      console.warn("The claim holds only within this clone, and is tried again at the next sync or push. \(reason)")
    }
    try confirm([claimed.change], json: json) { change in
      let holder = Line("claimed by \(task.claim?.actor ?? "") until \(task.claim?.until.map(dates.exact) ?? "")")
      return task.confirmation(Line(joining: [task.statusChange(from: change.before), holder], separator: ", "))
    }
    guard let work = claimed.earlierWork else { return }
    let advice = work.branch == nil ? "" : " `transit start \(task.label) --branch` goes on from there."
    console.note(work.line + Line("." + advice))
  }
}
