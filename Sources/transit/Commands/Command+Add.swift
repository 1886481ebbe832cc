import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

extension Command {
  static let add = Command(
    name: "add", group: .tasks, summary: "Add a task, as an idea", operands: [Operand("NAME")],
    options: [.project, .type, .description, .tag, .due, .meta, offline],
    examples: [
      #"add "Fix login redirect" -t bug"#, #"add "Dark mode" -p Web --tag ui --due friday"#,
      #"add "Migrate" -d - < plan.md"#,
    ],
    details:
      "The type is feature unless you say otherwise. The project may be left out where there is only one, or the "
      + "repository is linked to one. If no number can be claimed, the task is provisional until one can."
  ) { invocation, session in
    let values = try TaskEdit(invocation, session: session)
    var draft = TaskDraft(name: invocation.operands[0], type: values.type ?? .standard, project: values.project)
    draft.description = values.description ?? ""
    draft.tags = values.tagsToAdd
    draft.metadata = values.metadataToSet
    if case .set(let day) = values.due { draft.due = day }

    let added = try session.tracker("Claiming a number").add(draft, offline: invocation.has(offline))
    for line in added.promoted.numberedLines { session.console.note(line) }
    try session.result(JSON(described: added.task)) { [added.line] }
    if let warning = added.warning { session.console.warn(warning) }
  }

  private static let offline = Option("offline", help: "Claim no number now; leave the task provisional")
}
