import TransitKit
import UnicodeText

extension Command {
  static let move = Command(
    name: "move", group: .status, summary: "Give tasks any status", operands: [.tasks, Operand(.status)],
    options: [ifStatus, moveComment, .overrideClaim],
    examples: [
      "move T-42 ready-for-review", "move 42 43 spec", "move T-42 in-progress --if-status ready-for-implementation",
    ],
    details:
      "The statuses are \(Status.allCases.map(\.rawValue).listed()). Every task is checked before any is changed. "
      + "A REF may be a range such as 3..9, or - for references on standard input."
  ) { invocation, session in
    let status = try Status(typed: invocation.operands[invocation.operands.count - 1])
    try move(invocation.operands.dropLast(), to: status, invocation, session)
  }

  static let start = Command(
    name: "start", group: .status, summary: "Move tasks to in-progress", operands: [.tasks],
    options: [ifStatus, branch, .overrideClaim],
    examples: ["start T-42", "start T-42 --branch"]
  ) { invocation, session in
    guard invocation.has(branch) else { return try move(invocation.operands, to: .inProgress, invocation, session) }
    let references = try session.references(invocation.operands)
    guard references.count == 1, TaskNumber.range(references[0]) == nil else {
      throw UsageError(cause: "--branch is for one task.", fix: "Start the others without it.")
    }
    let expected = try expectedStatus(in: invocation)
    let (change, branchName) = try session.tracker().branchStarter.start(references[0], ifStatus: expected)
    try session.confirm([change])
    session.console.note("Switched to the branch \(branchName)")
  }

  static let done = Command(
    name: "done", group: .status, summary: "Move tasks to done", operands: [.tasks],
    options: [ifStatus, moveComment, .overrideClaim],
    examples: ["done T-42"],
    details: #"A commit whose message says "Closes T-42" does the same."#
  ) { invocation, session in
    try move(invocation.operands, to: .done, invocation, session)
  }

  static let abandon = Command(
    name: "abandon", group: .status, summary: "Give up on tasks; they are never deleted", operands: [.tasks],
    options: [ifStatus, moveComment, .overrideClaim],
    examples: ["abandon T-42"]
  ) { invocation, session in
    try move(invocation.operands, to: .abandoned, invocation, session)
  }

  static let restore = Command(
    name: "restore", group: .status, summary: "Take abandoned tasks back to idea",
    operands: [Operand(Placeholder("REF", .abandonedTasks), count: .many)],
    examples: ["restore T-42"]
  ) { invocation, session in
    let references = try session.references(invocation.operands)
    try session.confirm(session.tracker().mover.restore(references))
  }

  private static let ifStatus = Option(
    "if-status", value: .status, help: "Only if every task has this status now, and nobody else has claimed it")
  private static let moveComment = Option(
    "comment", "m", value: "TEXT", help: "Add this comment to each task, or - to read standard input")
  private static let branch = Option(
    "branch", "b", help: "Switch to the task's branch, new if it has none, and record it as git.branch")

  private static func move(_ operands: [String], to status: Status, _ invocation: Invocation, _ session: Session)
    throws
  {
    let expected = try expectedStatus(in: invocation)
    let references = try session.references(operands, otherText: invocation.value(moveComment))
    let comment = try invocation.value(moveComment).map(session.text)
    try session.confirm(session.tracker().mover.move(references, to: status, ifStatus: expected, comment: comment))
  }

  private static func expectedStatus(in invocation: Invocation) throws -> Status? {
    try invocation.value(ifStatus).map(Status.init(typed:))
  }
}
