import Terminal
import TransitKit
import TransitOperations
import TransitPresentation

extension Command {
  static let add = Command(
    name: "add", group: .tasks, summary: "Add a task, as an idea", operands: [Operand("NAME")],
    options: FieldFlags.forAdding + [offline],
    examples: [
      #"add "Fix login redirect" -t bug"#, #"add "Dark mode" -p Web --tag ui --due friday"#,
      #"add "Migrate" -d - < plan.md"#,
    ],
    details:
      "The type is feature unless you say otherwise. The project may be left out where there is only one, or the "
      + "repository is linked to one. If no number can be had, the task is provisional until one can."
  ) { invocation, session in
    let request = try FieldFlags.request(from: invocation, session: session)
    let tracker = try session.tracker("Getting a number")
    let added = try tracker.add(request.draft(named: invocation.operands[0]), offline: invocation.has(offline))
    for line in added.promoted.numberedLines { session.console.note(line) }
    try session.result(JSON(described: added.task)) { [added.line] }
    if let warning = added.warning { session.console.warn(warning) }
  }

  private static let offline = Option("offline", help: "Get no number now; leave the task provisional")
}
