import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

extension Command {
  static let comment = Command(
    name: "comment", group: .tasks, summary: "Comment on a task", operands: [.task, Operand("TEXT")],
    examples: [#"comment T-42 "Only on Safari""#, "comment T-42 - < notes.md"],
    details: "The text is Markdown, and - reads it from standard input. The author is git's user.name."
  ) { invocation, session in
    let text = try session.text(from: invocation.operands[1])
    let added = try session.tracker().comment(on: invocation.operands[0], text: text)
    try session.result(JSON(added.comment)) { [added.task.confirmation("comment added")] }
  }
}
