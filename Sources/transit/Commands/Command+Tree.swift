import Terminal
import TransitKit
import TransitOperations
import UnicodeText

extension Command {
  static let tree = Command(
    name: "tree", group: .planning, summary: "Show sub-tasks and blockers, with their statuses",
    operands: [Operand(.task, count: .optional)], options: [mermaid],
    examples: ["tree", "tree T-42", "tree T-42 --mermaid"],
    details:
      "Without REF it shows every open task that has a parent, children or blockers. A task's own links are listed "
      + "once, and elsewhere it is marked with three dots."
  ) { invocation, session in
    guard !invocation.has(mermaid) || !session.wantsJSON else {
      throw UsageError(cause: "--json contradicts --mermaid.", fix: "Give one of them.")
    }
    let tracker = try session.tracker("Reading tasks")
    let (tree, problems) = try tracker.reader.tree(of: invocation.operands.first)
    session.console.warn(of: problems)
    guard !invocation.has(mermaid) else { return try session.console.write(document: MermaidGraph(tree: tree).text) }
    try session.longResult(JSON(tree.tasks), from: tracker) {
      if tree.rows.isEmpty {
        let note = "No open task has a parent or a blocker. `transit edit` sets them with --parent and --blocked-by."
        session.console.note(Line(note, .dim))
      }
      return TreePage(tree: tree, dates: session.dates).lines(width: session.width)
    }
  }

  private static let mermaid = Option("mermaid", help: "Print a Mermaid graph, for a README")
}
