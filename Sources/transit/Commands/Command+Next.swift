import Terminal
import TransitKit
import TransitOperations
import UnicodeText

extension Command {
  static let next = Command(
    name: "next", group: .planning, summary: "Say which task to start, and why",
    options: Filter.conditions + [onlyApproved, Filter.limit, claimIt, claimLength],
    examples: ["next", "next --milestone v2 --limit 5", "next --claim --as ann --json"],
    details:
      "It offers tasks in idea, planning or spec, and approved ones, that are not blocked, have no open children and are "
      + "not assigned to someone else. Approved tasks come first. Then priority decides, and a task has the highest "
      + "priority of what it blocks. Then come the due date, how many tasks it blocks, and age. It looks at all branches, and "
      + "passes over what is claimed or under way on another."
  ) { invocation, session in
    let tracker = try session.tracker("Reading tasks")
    var query = try Filter.query(from: invocation, session: session)
    query.limit = query.limit ?? 1
    if invocation.has(claimIt) { return try claimNext(among: query, in: tracker, invocation, session) }
    guard !invocation.has(claimLength) else {
      throw UsageError(cause: "--for says how long a claim lasts.", fix: "Add --claim.")
    }
    let next = try tracker.reader.next(among: query, onlyApproved: invocation.has(onlyApproved))
    try show(next, among: query, in: tracker, session)
  }

  private static func show(_ next: NextTasks, among query: TaskQuery, in tracker: Tracker, _ session: Session) throws {
    session.console.warn(of: next.problems)
    let page = NextPage(next: next, isFiltered: query.hasFilters, dates: session.dates)
    try session.longResult(.array(next.tasks.map(JSON.init(offered:))), from: tracker) {
      page.lines(width: session.width)
    }
    if session.wantsJSON, next.readyCount == 0 { session.console.note(Line(page.whyNone, .dim)) }
  }

  private static func claimNext(
    among query: TaskQuery, in tracker: Tracker, _ invocation: Invocation, _ session: Session
  )
    throws
  {
    guard query.limit == 1 else { throw UsageError(cause: "--claim takes one task.", fix: "Leave out --limit.") }
    let (claimed, next) = try tracker.claimNext(
      among: query, onlyApproved: invocation.has(onlyApproved), claimOptions(in: invocation))
    guard let claimed else { return try show(next, among: query, in: tracker, session) }
    try session.confirm(claimed, json: [JSON(claimed)])
  }

  private static let claimIt = Option("claim", help: "Fetch the claims, then claim the best task and start it")
  private static let onlyApproved = Option("approved", help: "Offer only tasks that a person has approved")
}
