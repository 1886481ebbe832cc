import Platform
import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

extension Command {
  static let list = Command(
    name: "list", group: .tasks, summary: "List tasks", options: Filter.options + [Filter.allBranches, onlyIDs],
    examples: [
      "list", "list --type bug --project Web", "list --status done --sort changed --limit 10",
      "list --ready --sort next", "list --where '#v2 -#later @me' --ids",
    ],
    details: "Only open tasks are listed unless --all or --status says otherwise. Repeats of a flag are alternatives; "
      + "different flags must all hold."
  ) { invocation, session in
    let tracker = try session.tracker("Reading tasks")
    let reader = tracker.reader.onAllBranches(invocation.has(Filter.allBranches))
    let listing = try reader.listing(of: Filter.query(from: invocation, session: session))
    session.console.warn(of: listing.problems)
    guard !invocation.has(onlyIDs) else {
      let references = listing.tasks.map(reference)
      return try session.result(JSON(references)) { references.map { Line($0) } }
    }
    try session.longResult(JSON(listing.tasks), from: tracker) {
      guard !listing.tasks.isEmpty else {
        session.console.note(Line(emptyNote(isFiltered: invocation.hasOwnOptions, total: listing.total), .dim))
        return []
      }
      return session.lines(of: table(of: listing.tasks, dates: session.dates))
    }
  }

  private static let onlyIDs = Option("ids", help: "Print one reference a line, for `transit edit -` and the like")

  /// The task's label, unless that could name another task too.
  private static func reference(to task: TransitTask) -> String {
    let sharesNumber = task.hasProblem(with: .displayId)
    let looksLikeNumber = task.number == nil && TaskNumber.parse(task.label) != nil
    return sharesNumber || looksLikeNumber ? task.id.description : task.label
  }

  private static func emptyNote(isFiltered: Bool, total: Int) -> String {
    if total == 0 { return "No tasks yet. Add one with `transit add \"Its name\"`." }
    return isFiltered ? "No task matches." : "No open tasks. `transit list --all` shows the \(total) closed."
  }

  private static func table(of tasks: [TransitTask], dates: RelativeDates) -> Table {
    Table(
      columns: [
        .init("Task"), .init("Status"), .init("Type", .drops(rank: 5)), .init("Project", .drops(rank: 3)),
        .init("Name", .shrinks(to: 28)), .init("Priority", .drops(rank: 6)), .init("Plan", .drops(rank: 8)),
        .init("Claim", .drops(rank: 9)), .init("Branch", .drops(rank: 10)),
        .init("Assignee", .drops(rank: 4)), .init("Milestone", .drops(rank: 2)), .init("Tags", .drops(rank: 1)),
        .init("Due", .drops(rank: 7)),
        .init("Changed", .drops(rank: 0)),
      ],
      rows: tasks.parallelMap { task in
        [
          task.numberLine, task.statusLine, task.typeLine, task.project?.line ?? Line(), task.flaggedNameLine,
          task.priorityLine, task.briefPlanLine, task.holderLine, task.versionLine,
          task.assigneeLine, task.milestoneLine, task.tagsLine,
          task.dueLine(dates, labelled: false),
          Line(task.lastStatusChangeDate.map(dates.text) ?? "", .dim),
        ]
      })
  }
}
