import Terminal
import TransitKit
import TransitOperations
import UnicodeText

extension Command {
  static let changelog = Command(
    name: "changelog", group: .planning, summary: "Write release notes from the tasks that were finished",
    operands: [.revisions], options: Filter.conditions + [Filter.sort],
    examples: ["changelog", "changelog v1.0..v1.1", "changelog --without-tag internal > NOTES.md"],
    details:
      "The notes are Markdown, by type. They list the tasks that became done between two revisions, or that a commit "
      + "between them closes. FROM is the last tag unless you name it, and without TO the range ends at the work tree."
  ) { invocation, session in
    let tracker = try session.tracker("Reading history")
    let query = try Filter.query(from: invocation, session: session, includingClosed: true)
    let range = RevisionRange(typed: invocation.operands.first)
    let changelog = try tracker.changelogs.changelog(of: range, among: query)
    session.console.warn(of: changelog.problems)
    let json: JSON = ["from": JSON(changelog.from), "to": JSON(changelog.to), "tasks": JSON(changelog.tasks)]
    try session.longResult(json, from: tracker) { ChangelogPage(changelog: changelog).markdown }
    if changelog.tasks.isEmpty, changelog.to == nil, let tag = changelog.from {
      session.console.hint("For the notes of \(tag) itself, run `transit changelog ..\(tag)`.")
    }
  }

  static let diff = Command(
    name: "diff", group: .planning, summary: "Say what a branch does to the tasks", operands: [.revisions],
    examples: ["diff", "diff main..feature", "diff > tasks.md"],
    details:
      "It compares TO with the commit at which it forked from FROM, as a pull request does. FROM is the default branch "
      + "unless you name it, and without TO the work tree is compared. Piped, the result is Markdown."
  ) { invocation, session in
    let tracker = try session.tracker("Reading history")
    let diff = try tracker.diffs.diff(of: RevisionRange(typed: invocation.operands.first))
    try session.longResult(JSON(diff), from: tracker) {
      let page = DiffPage(diff: diff)
      return session.width.map(page.lines) ?? page.markdown
    }
  }
}

extension Command.Operand {
  fileprivate static let revisions = Command.Operand(.word("FROM..TO"), count: .optional)
}
