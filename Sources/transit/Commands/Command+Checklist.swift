import Markdown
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
    let (comment, task) = try session.tracker().comment(on: invocation.operands[0], text: text)
    try session.result(JSON(comment)) { [task.confirmation("comment added")] }
  }

  static let check = Command(
    name: "check", group: .tasks, summary: "Tick items of a task's checklist, or add one", operands: [.task, item],
    options: [everyItem, newItem],
    examples: [
      "check T-42 1 3", #"check T-42 "write tests""#, "check T-42 --all", #"check T-42 --add "Update the docs""#,
    ],
    details:
      "ITEM is a position, counted from 1, or an item's text. A part of the text will do if only one item has it."
  ) { invocation, session in
    try editChecklist(ChecklistEdit(add: invocation.values(newItem), check: items(of: invocation)), invocation, session)
  }

  static let uncheck = Command(
    name: "uncheck", group: .tasks, summary: "Untick items of a task's checklist", operands: [.task, item],
    options: [everyItem],
    examples: ["uncheck T-42 2", "uncheck T-42 --all"]
  ) { invocation, session in
    try editChecklist(ChecklistEdit(uncheck: items(of: invocation)), invocation, session)
  }

  private static let item = Operand("ITEM", count: .any)
  private static let everyItem = Option("all", "a", help: "Every item")
  private static let newItem = Option("add", value: "TEXT", repeats: true, help: "Add an item, unticked")

  private static func items(of invocation: Invocation) throws -> [ChecklistEdit.Item] {
    let named = invocation.operands.dropFirst().map(ChecklistEdit.Item.typed)
    guard named.isEmpty ? invocation.hasOwnOptions : !invocation.has(everyItem) else {
      throw UsageError(
        cause: "`transit \(invocation.command.name)` takes either items or --all.",
        fix: "`transit show \(invocation.operands[0])` lists the items.")
    }
    return invocation.has(everyItem) ? [.all] : named
  }

  private static func editChecklist(_ edit: ChecklistEdit, _ invocation: Invocation, _ session: Session) throws {
    let change = try session.tracker().editChecklist(of: invocation.operands[0], edit)
    try session.result(JSON(described: change.after).adding(["checklist": JSON(checklistOf: change.after)])) {
      [change.checklistLine]
    }
  }
}

extension TaskChange {
  /// `T-42 [x] Write tests (2 of 3 done)  Fix login redirect`.
  fileprivate var checklistLine: Line {
    let all = after.checklist
    let progress = Line(" (\(all.count(where: \.isChecked)) of \(all.count) done)", .dim)
    let items = Self.items(of: all, notIn: before.checklist)
    let what =
      items.count > 3
      ? Line("\(items.count) items changed")
      : Line(joining: items.map { .checkbox($0.isChecked) + Line(" " + $0.text) }, separator: ", ")
    return after.confirmation((what.isEmpty ? Line("unchanged", .dim) : what) + progress)
  }

  /// The items that are new or have another state. Equal items are paired off one for one.
  private static func items(of later: [ChecklistItem], notIn earlier: [ChecklistItem]) -> [ChecklistItem] {
    struct State: Hashable {
      let text: String
      let isChecked: Bool
    }
    var unpaired: [State: Int] = [:]
    for item in earlier { unpaired[State(text: item.text, isChecked: item.isChecked), default: 0] += 1 }
    return later.filter { item in
      let state = State(text: item.text, isChecked: item.isChecked)
      unpaired[state, default: 0] -= 1
      return unpaired[state, default: 0] < 0
    }
  }
}
