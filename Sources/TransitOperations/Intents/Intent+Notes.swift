import JSONText
import TransitKit

/// The intents for checklists and comments.
extension Intent {
  private static let itemsToAdd = Parameter.texts("add")
  private static let itemsToCheck = Parameter.texts("check")
  private static let itemsToUncheck = Parameter.texts("uncheck")
  private static let itemLists = [itemsToAdd, itemsToCheck, itemsToUncheck].map(\.optional)
  private static let commentText = Parameter.text("text")
  private static let author = Parameter.text("author")

  static let updateChecklist = Intent(
    name: "update-checklist", toolName: "update_checklist",
    description: "Add, tick or untick checklist items in the description, by their text.", effect: .changes,
    parameters: [Parameter.task.required] + itemLists,
    outputSchema: Schema.object(["checklist": Schema.checklist], required: ["checklist"])
  ) { arguments, tracker in
    guard arguments.count > 1 else { throw nothingToChange(itemLists) }
    var edit = ChecklistEdit()
    edit.add = try arguments.given(itemsToAdd) ?? []
    edit.check = try arguments.given(itemsToCheck)?.map(ChecklistEdit.Selection.text) ?? []
    edit.uncheck = try arguments.given(itemsToUncheck)?.map(ChecklistEdit.Selection.text) ?? []
    let checklist = JSON(try tracker.editChecklist(of: arguments.value(.task), edit).after.checklist)
    return Output(value: checklist, wrapped: ["checklist": checklist])
  }

  static let addComment = Intent(
    name: "add-comment", toolName: "add_comment",
    description: "Leave a Markdown note on a task: progress, a decision, a question.", effect: .adds,
    parameters: [Parameter.task.required, commentText.required, author.optional], outputSchema: Schema.comment
  ) { arguments, tracker in
    let added = try tracker.comment(
      on: arguments.value(.task), text: arguments.value(commentText), author: arguments.given(author))
    return Output(value: JSON(added.comment))
  }
}
