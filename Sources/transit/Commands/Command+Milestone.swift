import Terminal
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

extension Command {
  static let milestoneAdd = Command(
    name: "milestone add", group: .planning, summary: "Add a milestone", operands: [Operand("NAME")],
    options: [milestoneDue, milestoneDescription],
    examples: ["milestone add v2 --due 2027-03-01", #"milestone add "Public beta" -d "Open to anyone""#],
    details:
      "Tasks join it with `--milestone`. A name needs no file of its own, unless it is to have a due date or a text."
  ) { invocation, session in
    let values = try milestoneValues(invocation, session, name: invocation.operands[0])
    try confirm(session.tracker().addMilestone(values), "added", session)
  }

  static let milestoneEdit = Command(
    name: "milestone edit", group: .planning, summary: "Change a milestone", operands: [Operand(.milestone)],
    options: [milestoneName, milestoneDue, milestoneDescription],
    examples: ["milestone edit v2 --due 2w", "milestone edit v2 --name v2.0"]
  ) { invocation, session in
    try invocation.requireOwnOptions()
    let edit = try milestoneValues(invocation, session, name: invocation.value(milestoneName))
    let (before, after) = try session.tracker().milestoneEditor.edit(invocation.operands[0], edit)
    try confirm(after, before == after.milestone ? "unchanged" : "changed", session)
  }

  static let milestoneList = Command(
    name: "milestone list", group: .planning, summary: "List milestones, with their progress", isDefault: true,
    examples: ["milestone list"]
  ) { _, session in
    let tracker = try session.tracker("Reading tasks")
    let (all, problems) = try tracker.reader.milestones()
    session.console.warn(of: problems)
    try session.longResult(.array(all.map(JSON.init)), from: tracker) {
      guard !all.isEmpty else {
        session.console.note(Line("No milestones yet. Add one with `transit milestone add NAME`.", .dim))
        return []
      }
      return session.lines(of: MilestonePage.table(of: all, dates: session.dates))
    }
  }

  static let milestoneShow = Command(
    name: "milestone show", group: .planning, summary: "Show a milestone's progress, and what is blocked",
    operands: [Operand(.milestone)], examples: ["milestone show v2"]
  ) { invocation, session in
    let tracker = try session.tracker("Reading tasks")
    let (all, problems) = try tracker.reader.milestones()
    let progress = try all.find(invocation.operands[0])
    session.console.warn(of: problems)
    try session.longResult(JSON(progress).adding(["tasks": JSON(progress.tasks)]), from: tracker) {
      MilestonePage(progress: progress, dates: session.dates, width: session.width).lines
    }
  }

  static let milestoneClose = Command(
    name: "milestone close", group: .planning, summary: "Close a milestone; its tasks stay as they are",
    operands: [Operand(.milestone)], examples: ["milestone close v2"]
  ) { invocation, session in
    let edit = MilestoneEdit(isClosed: true)
    let (before, after) = try session.tracker().milestoneEditor.edit(invocation.operands[0], edit)
    try confirm(after, before.isClosed ? "is already closed" : "closed", session)
    let open = after.tasks.filter(\.isOpen).map(\.label)
    guard !open.isEmpty else { return }
    session.console.warn("It still has \(open.count.counting("open task")): \(open.listedInBrief()).")
    session.console.hint("`transit edit REF... --milestone NAME` moves tasks to another.")
  }

  static let milestoneReopen = Command(
    name: "milestone reopen", group: .planning, summary: "Open a closed milestone again",
    operands: [Operand(.milestone)], examples: ["milestone reopen v2"]
  ) { invocation, session in
    let edit = MilestoneEdit(isClosed: false)
    let (before, after) = try session.tracker().milestoneEditor.edit(invocation.operands[0], edit)
    try confirm(after, before.isClosed ? "reopened" : "is already open", session)
  }

  private static let milestoneName = Option("name", value: "NAME", help: "The name; its tasks follow")
  private static let milestoneDue = Option("due", value: .date, help: "The due date: 2027-01-15, friday, 2w or none")
  private static let milestoneDescription = Option(
    "description", "d", value: "TEXT", help: "What it is for, or - to read standard input")

  private static func milestoneValues(_ invocation: Invocation, _ session: Session, name: String?) throws
    -> MilestoneEdit
  {
    let due = try invocation.value(milestoneDue).map { try TaskEdit.DueChange(typed: $0, today: session.context.today) }
    return MilestoneEdit(
      name: name, due: due, description: try invocation.value(milestoneDescription).map(session.text))
  }

  private static func confirm(_ progress: MilestoneProgress, _ what: String, _ session: Session) throws {
    try session.result(JSON(progress)) { [Line("Milestone ") + Line(progress.milestone.name, .bold) + " \(what)"] }
  }
}
