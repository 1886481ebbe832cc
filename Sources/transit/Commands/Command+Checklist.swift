import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

extension Command {
  static let check = Command(
    name: "check", group: .tasks, summary: "Tick items of a task's checklist, or add one", operands: [.task, item],
    options: [everyItem, newItem],
    examples: [
      "check T-42 1 3", #"check T-42 "write tests""#, "check T-42 --all", #"check T-42 --add "Update the docs""#,
    ],
    details:
      "ITEM is a position, counted from 1, or an item's text. A part of the text will do if only one item has it."
  ) { invocation, session in
    let edit = ChecklistEdit(add: invocation.values(newItem), check: try items(of: invocation))
    try editChecklist(edit, invocation, session)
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

  private static func items(of invocation: Invocation) throws -> [ChecklistEdit.Selection] {
    let named = invocation.operands.dropFirst().map(ChecklistEdit.Selection.typed)
    let asksNothing = named.isEmpty && !invocation.hasOwnOptions
    let asksBoth = !named.isEmpty && invocation.has(everyItem)
    if asksNothing || asksBoth {
      throw UsageError(
        cause: "`transit \(invocation.command.name)` takes either items or --all.",
        fix: "`transit show \(invocation.operands[0])` lists the items.")
    }
    return invocation.has(everyItem) ? [.all] : named
  }

  private static func editChecklist(_ edit: ChecklistEdit, _ invocation: Invocation, _ session: Session) throws {
    let change = try session.tracker().editChecklist(of: invocation.operands[0], edit)
    try session.result(JSON(described: change.after).adding(["checklist": JSON(change.after.checklist)])) {
      [change.checklistLine]
    }
  }
}
