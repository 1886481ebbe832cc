import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

extension Command {
  static let edit = Command(
    name: "edit", group: .tasks, summary: "Change tasks with flags, or one in your editor", operands: [.tasks],
    options: [newName, newStatus] + FieldFlags.forEditing + [.overrideClaim],
    examples: [
      "edit T-42", #"edit T-42 --name "Fix the redirect" --tag auth"#, "edit T-42 --due none --unset-meta git.branch",
      "edit T-43 --blocked-by T-42", "edit 3..9 12 --milestone v2",
    ],
    details:
      "Without flags, the file opens in git's editor and is checked when you close it. What you typed is kept even "
      + "if it has a problem. A REF may be a range such as 3..9, or - for references on standard input. All are changed in one step."
  ) { invocation, session in
    let first = invocation.operands[0]
    let isOneTask = invocation.operands.count == 1 && first != "-" && TaskNumber.range(first) == nil
    let hasChanges = invocation.command.options.contains { $0 != .overrideClaim && invocation.has($0) }
    guard isOneTask || hasChanges else {
      throw UsageError(
        cause: "The editor opens one task at a time.", fix: "To change several, give flags such as --tag.")
    }
    let changes = try hasChanges ? editWithFlags(invocation, session) : [editInEditor(first, session)]
    let described = changes.map { JSON(described: $0.after) }
    try session.confirm(changes, json: isOneTask ? described[0] : .array(described), line: \.line)
  }

  private static let newName = Option("name", value: "NAME", help: "The name")
  private static let newStatus = Option("status", "s", value: .status, help: "The status")

  private static func editWithFlags(_ invocation: Invocation, _ session: Session) throws -> [TaskChange] {
    let references = try session.references(invocation.operands, otherText: invocation.value(FieldFlags.description))
    var edit = try FieldFlags.request(from: invocation, session: session).edit
    edit.name = invocation.value(newName)
    edit.status = try invocation.value(newStatus).map(Status.init(typed:))
    return try session.tracker().edit(all: references, edit)
  }

  /// Opens a task's file in the user's editor. On a terminal it offers to open it again while it has problems.
  static func editInEditor(_ reference: String, _ session: Session) throws -> TaskChange {
    let handEditor = try session.tracker().handEditor
    let editing = try handEditor.begin(reference)
    var problems: [Problem] = []
    repeat {
      let status = try session.runInForeground(editing.editor, arguments: [editing.file.string])
      guard status == 0 else {
        throw TransitError(
          .ioFailed, "The editor \(editing.editor.quoted) ended with status \(status).",
          fix: "Whatever it saved is in \(editing.file). Choose another with `git config core.editor`.")
      }
      problems = try handEditor.problems(in: editing)
      if session.console.isInteractive { session.console.warn(of: problems) }
    } while !problems.isEmpty && session.console.isInteractive && session.console.confirm("Edit it again?")

    let change = try handEditor.finish(editing)
    guard let problem = problems.first else { return change }
    throw TransitError(.invalidFile, TransitError(problem).cause, fix: "\(problem.fix) Your text is saved in the file.")
  }
}
