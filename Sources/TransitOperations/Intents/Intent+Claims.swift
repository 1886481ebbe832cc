import JSONText
import TransitKit
import UnicodeText

/// The intents by which agents share out the work.
extension Intent {
  static let force = Parameter.flag("force")
  private static let length = Parameter.text("for", schema: Schema.of(.string).described("Such as 2h"))
  private static let moveTo = Parameter.text("moveTo")

  static let claimTask = Intent(
    name: "claim-task", toolName: "claim_task",
    description:
      "Claim a task and start it. Without task, claims the best one that passes the filters of query_tasks; null if none "
      + "is ready. To write a spec, set moveTo to spec.",
    effect: .changes,
    parameters: [Parameter.task.optional, length.optional, moveTo.optional, force.optional, TaskList.brief.unlisted]
      + FilterParameters.fewListed + [onlyApproved.optional],
    outputSchema: Schema.object(["task": Schema.of(.object, nullable: true)], required: ["task"])
  ) { arguments, tracker in
    let list = try TaskList(from: arguments, in: tracker.context)
    func output(_ claimed: ClaimedTask) -> Output {
      if let reason = claimed.whyUnconfirmed {
        tracker.context.warn("The claim holds only within this clone. \(reason)")
      }
      var task = JSON(claimed)
      if list.isBrief {
        task = JSON(summaryOf: claimed.change.after)
        if let work = claimed.earlierWork { task = task.adding(["earlierWork": JSON(work)]) }
      }
      return Output(value: task, wrapped: ["task": task])
    }

    var options = ClaimOptions()
    options.isForced = try arguments.given(force) == true
    options.duration = try arguments.given(length).map { .seconds(try ClaimLength.seconds(typed: $0)) }
    if let status = try arguments.given(moveTo) { options.status = try Status(typed: status) }
    if let reference = try arguments.given(.task) {
      // As on the command line, a status beside one task is where that goes.
      let status = Parameter.status()
      try arguments.refuse(FilterParameters.all.filter { $0.name != status.name }, beside: Parameter.task.name)
      if let text = try arguments.given(status) { options.status = try Status(typed: text) }
      return output(try tracker.claim(reference, options))
    }
    let query = try FilterParameters.query(from: arguments, today: tracker.context.today)
    let (claimed, next) = try tracker.claimNext(
      among: query, onlyApproved: arguments.given(onlyApproved) == true, options)
    return claimed.map(output) ?? Output(value: .null, wrapped: ["task": .null, "counts": JSON(countsOf: next)])
  }

  static let releaseTask = Intent(
    name: "release-task", toolName: "release_task",
    description: "Give a claimed task back unfinished, with the status it had.", effect: .changes,
    parameters: [Parameter.task.required, force.optional], outputSchema: Schema.of(.object)
  ) { arguments, tracker in
    let task = try tracker.release(arguments.value(.task), isForced: arguments.given(force) == true).after
    return Output(value: tracker.context.caller == .agent ? JSON(summaryOf: task) : JSON(task))
  }

  static let getStatus = Intent(
    name: "get-status", toolName: "get_status",
    description: "Across all branches: what waits for a person, is under way, is yours, is overdue and is next.",
    effect: .reads, parameters: [TaskList.brief.optional], outputSchema: Schema.of(.object)
  ) { arguments, tracker in
    let list = try TaskList(from: arguments, in: tracker.context)
    let report = try tracker.statusReader.report()
    let sharers = max(1, report.lists.count { !$0.tasks.isEmpty })
    let value = JSON(report) { list.json($0, oneOf: sharers) }
    let totals = JSON.object(report.lists.map { ($0.key, .number($0.tasks.count)) })
    return Output(value: value, wrapped: value.adding(["totals": totals]))
  }
}
