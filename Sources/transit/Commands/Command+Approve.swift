import TransitKit

extension Command {
  static let approve = Command(
    name: "approve", group: .status, summary: "Mark tasks as ready to build", operands: [.tasks],
    examples: ["approve T-42", "approve 3..9"],
    details:
      "A task that is not yet started becomes ready-for-implementation, and no longer waits for a person. `transit next` "
      + "offers it first. The approval ends when its status changes. It acts on the task's latest version: in the "
      + "work tree that has that, or else here after taking it."
  ) { invocation, session in
    let references = try session.references(invocation.operands)
    try session.confirm(session.tracker().approve(references))
  }

  static let reject = Command(
    name: "reject", group: .status, summary: "Send a handoff back, with a comment", operands: [.task, Operand("TEXT")],
    examples: [#"reject T-42 "The spec leaves out offline use""#],
    details:
      "A task that is ready-for-implementation goes back to spec, and one that is ready-for-review to in-progress. A "
      + "TEXT of - reads standard input. Like `approve`, it acts on the task's latest version, and ends its claim."
  ) { invocation, session in
    let comment = try session.text(from: invocation.operands[1])
    try session.confirm([session.tracker().reject(invocation.operands[0], comment: comment)])
  }
}
