// Uses the tracker in the current directory as a program outside this package would, and prints what it sees.
// LibraryTests runs it.

import TransitKit

func labels(_ tasks: [TransitTask]) -> String { tasks.isEmpty ? "none" : tasks.map(\.label).joined(separator: ", ") }

func failure(of body: () throws -> Void) -> String {
  do {
    try body()
    return "no failure"
  } catch {
    return (error as? TransitError)?.code.rawValue ?? "\(error)"
  }
}

func change(_ tracker: Tracker, due: Day) throws {
  try tracker.addProject(ProjectEdit(name: "iOS", color: ProjectColor("teal")))
  var draft = TaskDraft(name: "Crash on launch", type: .bug, project: "ios")
  draft[.due] = due
  let task = try tracker.add(draft).task
  let facts = "\(task[.type]?.rawValue ?? "") in \(task[.project]?.name ?? ""), due \(task[.due]?.description ?? "")"
  print("added \(task.label) \(facts)")

  var edit = TaskEdit()
  edit.tagsToAdd = ["urgent"]
  edit.set(.metadata, to: ["git.branch": "crash"])
  let first = try tracker.edit(task.label, edit)
  let second = try tracker.edit(task.label, edit)
  print("edit changes: \(first.isChange), again: \(second.isChange)")

  let taken = try tracker.move([task.label], to: .inProgress, ifStatus: .idea)[0].after
  let secondTaker = failure { try tracker.move([task.label], to: .inProgress, ifStatus: .idea) }
  print("taken: \(taken.status?.rawValue ?? ""), second taker: \(secondTaker)")
}

func query(_ tracker: Tracker, due: Day) throws {
  var urgent = TaskQuery()
  urgent.require(.type, toBeOneOf: [.bug, .chore])
  urgent.require(.project, toBeOneOf: ["iOS"])
  urgent.require(.tags, toHaveOneOf: ["URGENT"])
  print("urgent bugs in iOS: \(labels(try tracker.tasks(matching: urgent)))")

  var early = TaskQuery()
  early.require(.due, toBeBefore: due)
  print("due before \(due): \(labels(try tracker.tasks(matching: early)))")

  var started = TaskQuery()
  started.require(.metadata, toHaveOneOf: ["git.branch": nil])
  print("with a branch: \(labels(try tracker.tasks(matching: started)))")

  var sorted = TaskQuery.everything
  sorted.order = .name
  print("by name: \(labels(try tracker.tasks(matching: sorted)))")

  var elsewhere = TaskQuery()
  elsewhere.require(.project, toBeOneOf: ["Android"])
  print("unknown project: \(failure { _ = try tracker.tasks(matching: elsewhere) })")
}

func takeNotes(_ tracker: Tracker) throws {
  let edit = ChecklistEdit(add: ["Reproduce", "Write a test"], check: [.text("repro")])
  let checklist = try tracker.editChecklist(of: "T-2", edit).after.checklist
  let items = checklist.items.map { "[\($0.isChecked ? "x" : " ")] \($0.text)" }
  print("checklist: \(items.joined(separator: ", ")); \(checklist.checkedCount) done")

  try tracker.comment(on: "T-2", text: "Only with a café's Wi-Fi")
  for comment in try tracker.comments(on: "T-2") { print("comments: \(comment.author ?? ""): \(comment.text)") }
  for match in try tracker.search("CAFE crash") { print("search: \(match.task.label) | \(match.line ?? "")") }
}

func plan(_ tracker: Tracker, today: Day) throws {
  try tracker.addMilestone(MilestoneEdit(name: "v2", due: .set(today)))
  var design = TaskDraft(name: "Design", project: "iOS")
  design.key = "design"
  design[.assignee] = "me"
  var build = TaskDraft(name: "Build", project: "iOS")
  build[.blockedBy] = ["design"]
  build[.priority] = .urgent
  let added = try tracker.add(all: [design, build]).map(\.task)
  print("planned: \(labels(added)); \(added[1].label) waits for \(added[1].blockers.map(\.label).joined())")

  var edit = TaskEdit()
  edit.set(.milestone, to: "V2")
  try tracker.edit(all: ["3..4"], edit)
  var query = TaskQuery()
  try query.require(where: "milestone:v2", today: today)
  let other = tracker.acting(as: "robot")
  print("next: \(labels(try tracker.next(among: query))), for another: \(labels(try other.next(among: query)))")

  var circular = TaskEdit()
  circular.changeBlockers(adding: ["T-4"])
  do {
    try tracker.edit("T-3", circular)
  } catch {
    print("a cycle of \(error.cycle.count - 1)")
  }
  print("approved: \(try tracker.approve(["T-3"])[0].after.isApproved)")
  print("unblocked: \(labels(try tracker.move(["T-3"], to: .done)[0].unblocked))")
  for progress in try tracker.milestones() {
    print("\(progress.milestone.name): \(progress.doneCount) of \(progress.tasks.count)")
  }
}

func shareOut(_ tracker: Tracker) throws {
  let robot = tracker.acting(as: "robot")
  guard let claimed = try robot.claimNext()?.change.after else { return }
  print("claimed: \(claimed.label) by \(claimed.claim?.actor ?? "nobody")")
  do {
    try tracker.claim(claimed.label)
  } catch {
    print("refused: \(error.claim?.state.rawValue ?? error.cause)")
  }
  print("released: \(try robot.release(claimed.label).after.claim == nil)")
  let later = try tracker.tasksOnAllBranches().filter { $0.elsewhere?.isEmpty == false }
  print("later elsewhere: \(labels(later))")
}

let tracker = try Tracker(directory: ".") { print("warning: \($0)") }
guard let due = Day(year: 2031, month: 2, day: 3) else { fatalError("That day exists.") }
try change(tracker, due: due)
try query(tracker, due: due)
try takeNotes(tracker)
try plan(tracker, today: due)
try shareOut(tracker)
print("committed: \(labels(try tracker.tasks(matching: .everything, at: "HEAD")))")
