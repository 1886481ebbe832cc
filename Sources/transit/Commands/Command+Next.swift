import Terminal
import TransitKit
import TransitOperations
import UnicodeText

extension Command {
  static let next = Command(
    name: "next", group: .planning, summary: "Say which task to start, and why",
    options: Filter.conditions + [onlyApproved, Filter.limit],
    examples: ["next", "next --milestone v2 --limit 5", "next --approved --json"],
    details:
      "It offers tasks in idea, planning or spec, and approved ones, that are not blocked, have no open children and are "
      + "not assigned to someone else. Approved tasks come first. Then priority decides, and a task has the highest "
      + "priority of what it blocks. Then come the due date, how many tasks it blocks, and age."
  ) { invocation, session in
    let tracker = try session.tracker("Reading tasks")
    var query = try Filter.query(from: invocation, session: session)
    query.limit = query.limit ?? 1
    let next = try tracker.reader.next(among: query, onlyApproved: invocation.has(onlyApproved))
    session.console.warn(of: next.problems)
    let page = NextPage(next: next, isFiltered: query.hasFilters, dates: session.dates)
    try session.longResult(JSON(next.tasks), from: tracker) { page.lines(width: session.width) }
    if session.wantsJSON, next.readyCount == 0 { session.console.note(Line(page.whyNone, .dim)) }
  }

  private static let onlyApproved = Option("approved", help: "Offer only tasks that a person has approved")
}
