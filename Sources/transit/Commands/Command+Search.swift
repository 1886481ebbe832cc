import Terminal
import TransitKit
import TransitOperations
import UnicodeText

extension Command {
  static let search = Command(
    name: "search", group: .tasks, summary: "Find tasks by their words", operands: [Operand("WORD", count: .many)],
    options: Filter.options + [Filter.allBranches],
    examples: ["search login redirect", "search cafe --status done --project Web"],
    details:
      "Every word must be in a task's name, description, tags, metadata or comments. Case and accents do not count, and "
      + "closed tasks are searched too. Matches of the name come first; the others show their matching line."
  ) { invocation, session in
    let tracker = try session.tracker("Searching")
    let text = invocation.operands.joined(separator: " ")
    let query = try Filter.query(from: invocation, session: session, includingClosed: true)
    let reader = tracker.reader.onAllBranches(invocation.has(Filter.allBranches))
    let (matches, problems) = try reader.search(text, among: query)
    session.console.warn(of: problems)
    try session.longResult(JSON(matches.map(\.task)), from: tracker) {
      if matches.isEmpty { session.console.note(Line("No task matches \(text.quoted).", .dim)) }
      return SearchPage(matches: matches, words: SearchText.words(in: text)).lines(width: session.width)
    }
  }
}
