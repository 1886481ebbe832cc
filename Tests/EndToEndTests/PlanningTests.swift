import JSONText
import TestSupport
import Testing

@Suite struct PlanningTests {
  private let repo: Folder
  private let secondPath = ".transit/tasks/T-2-two.md"

  init() throws { repo = try Sandbox().tracker(tasks: ["One", "Two", "Three", "Four"]) }

  private func numbers(_ arguments: String...) throws -> [Int?] {
    let tasks: [TaskJSON] = try repo.run(["transit", "--json"] + arguments).decoded()
    return tasks.map(\.displayId)
  }

  @Test(arguments: [
    ("P0", "urgent"), ("critical", "urgent"), ("Highest", "urgent"), ("H", "high"), ("1", "high"), ("normal", "medium"),
    ("p3", "low"), ("4", "low"), ("lowest", "low"),
  ])
  func aPriorityIsReadInOtherWords(typed: String, meant: String) throws {
    try repo.replace("type:", with: "priority: \(typed)\ntype:", in: secondPath)
    #expect(try repo.task("2").priority == meant)
  }

  @Test(arguments: ["ann", "@ann", "\"@ann\"", "[ann]", "[@ann]", "\n  - '@ann'"])
  func anAssigneeIsReadAsPeopleWriteIt(typed: String) throws {
    try repo.replace("type:", with: "assignee: \(typed)\ntype:", in: secondPath)
    #expect(try repo.task("2").assignee == "ann")
    try repo.transit("edit", "2", "--assignee", "bob")
    #expect(try repo.task("2").assignee == "bob")
  }

  @Test func meIsWhoeverActs() throws {
    try repo.transit("edit", "1", "--assignee", "me")
    try repo.with(["TRANSIT_ACTOR": "robot"]).transit("edit", "2", "--assignee", "me")
    try repo.with(["TRANSIT_ACTOR": "robot"]).transit("--as", "droid", "edit", "3", "--assignee", "me")
    #expect(try repo.tasks().map(\.assignee) == ["Tester", "robot", "droid", nil])
    #expect(try numbers("list", "--assignee", "me", "--assignee", "none") == [1, 4])
    #expect(try numbers("next", "--limit", "9", "--as", "ROBOT") == [2, 4])
    try repo.transit("comment", "1", "Hello", "--as", "droid")
    #expect(try repo.task("1").comments?.map(\.author) == ["droid"])
  }

  @Test func aHandTypedReferenceGainsItsIDInPlace() throws {
    try repo.replace(
      "type:", with: "parent: 1 # the epic\nblockedBy:\n  - T-4 # first\n  - T-77\n  - 3\ntype:", in: secondPath)
    try repo.commitAll("Plan by hand")
    let ids = try repo.tasks().map { $0.taskId.prefix(8) }
    let expected =
      "parent: T-1 (\(ids[0])) # the epic\nblockedBy:\n  - T-4 (\(ids[3])) # first\n  - T-77\n  - T-3 (\(ids[2]))\n"
    #expect(try repo.read(secondPath).contains(expected))
    #expect(try repo.status().isEmpty)
  }

  @Test func aBlockerThatIsAbandonedOrMissingKeepsBlockingAndCanBeRemoved() throws {
    try repo.replace("type:", with: "blockedBy: [T-1, T-77 (0000beef), legal]\ntype:", in: secondPath)
    try repo.transit("abandon", "1")
    #expect(try repo.task("2").blockedBy.map(\.displayId) == [1, 77])
    #expect(try repo.task("2").blockedBy[1].taskId == nil)
    for blocker in ["T-1", "T-77"] {
      #expect(try repo.task("2").blocked)
      let command = "transit edit T-2 --unblock \(blocker)"
      #expect(try repo.transit("show", "2").text.contains(command))
      try repo.shell(command)
    }
    // What names no task is only a notice.
    #expect(try !repo.task("2").blocked)
    #expect(try repo.task("2").notices.count == 1)
    try repo.transit("edit", "2", "--unblock", "legal")
    #expect(try !repo.read(secondPath).contains("blockedBy"))
  }

  @Test(arguments: [
    "1 --blocked-by 3", "1 --parent 2", "2 --blocked-by 1", "1 --blocked-by 2", "4 --parent 4", "3..4 --blocked-by 4",
  ])
  func aCycleIsRefusedAndNothingChanges(arguments: String) throws {
    try repo.shell("transit edit 2 --parent 1 && transit edit 3 --blocked-by 2")
    let files = try repo.trackerFiles()
    let failure = try repo.failure(["edit"] + arguments.split(separator: " ").map(String.init))
    #expect(failure.code == "DEPENDENCY_CYCLE")
    #expect(failure.hint.contains(" → "))
    #expect(try repo.trackerFiles() == files)
  }

  @Test func workingOutOfTurnWarnsAndClosingSaysWhatFollows() throws {
    try repo.shell("transit edit 2 3 --parent 1 && transit edit 3 --blocked-by 2 && transit edit 4 --blocked-by 1")
    #expect(try repo.transit("start", "3").errorText.contains("blocked by T-2"))
    #expect(try repo.transit("done", "1").errorText.contains("2 of its sub-tasks are still open"))
    try repo.transit("undo")
    #expect(try repo.commitAll("Closes T-2").contains("T-3 is unblocked"))
    #expect(try repo.transit("done", "3").text.contains("T-1 has no open sub-tasks left"))
    #expect(try repo.task("1").status == "idea")
    #expect(try repo.transit("done", "1").text.contains("T-4 is unblocked"))
  }

  @Test func aFileWithConflictMarkersNeitherCountsAsDoneNorIsOffered() throws {
    try repo.shell("transit edit 2 --blocked-by 1 && transit abandon 4")
    let markers = "<<<<<<< HEAD\nstatus: %\n=======\nstatus: in-progress\n>>>>>>> other"
    try repo.replace("status: idea", with: markers.replacing("%", with: "done"), in: ".transit/tasks/T-1-one.md")
    try repo.replace("status: idea", with: markers.replacing("%", with: "spec"), in: ".transit/tasks/T-3-three.md")
    #expect(try repo.task("2").blocked)
    #expect(try numbers("next").isEmpty)
  }

  @Test func urgencyReachesTheSubTasksOfABlocker() throws {
    try repo.shell("transit edit 2 --parent 1 && transit edit 3 --blocked-by 1 --priority urgent")
    try repo.transit("edit", "4", "--priority", "high")
    #expect(try numbers("next", "--limit", "9") == [2, 4])
    #expect(try repo.transit("next").text.contains("urgent because it holds up T-3"))
  }

  @Test func aSecondTaskAfterABlockerIsNotTakenForOneToEdit() throws {
    #expect(try repo.failure("edit", "4", "--blocked-by", "1", "2").status == 2)
    #expect(try repo.json(TaskJSON.self, "edit", "--blocked-by", "1", "2").blocked)
  }

  @Test func aDateStillToComeIsNoApprovalAndIsKept() throws {
    let line = "approvalDate: 2999-01-01 # board meeting\n"
    try repo.replace("modificationDate:", with: line + "modificationDate:", in: secondPath)
    #expect(try repo.json([TaskJSON].self, "move", "2", "ready-for-implementation").map(\.approved) == [false])
    #expect(try !repo.task("2").approved)
    #expect(try repo.read(secondPath).contains(line))
  }

  @Test(arguments: ["json", "csv"]) func linksHoldWhenTheirTasksArriveWithOtherNumbers(format: String) throws {
    try repo.replace("type:", with: "parent: 1\nblockedBy: [T-3]\ntype:", in: secondPath)
    let other = try repo.sandbox.tracker("other", tasks: ["Own", "Also own", "Own too", "Last own"])
    try other.with(input: repo.transit("export", "--format", format).output).transit("import", "-")
    let arrived = try other.task(repo.task("2").taskId)
    let blocker = try other.task(repo.task("3").taskId)
    #expect(try arrived.parent?.taskId == repo.task("1").taskId)
    #expect(arrived.blockedBy.map(\.taskId) == [blocker.taskId])
    #expect(try other.read(arrived.path).contains("T-\(blocker.displayId ?? 0) (\(blocker.taskId.prefix(8)))"))
  }

  @Test func onlyTransitsOwnSheetBringsLinksWhateverTheCaseOfItsHeader() throws {
    try repo.transit("edit", "2", "--parent", "1")
    let lines = try repo.transit("export", "--format", "csv").text.split(maxSplits: 1, whereSeparator: \.isNewline)
    let other = try repo.sandbox.tracker("other")
    try other.with(input: (lines[0].uppercased() + "\n" + lines[1]).utf8).transit("import", "-", "--from", "csv")
    #expect(try other.task("2").parent?.displayId == 1)

    try other.with(input: "Title,Priority,Parent\nForeign,Highest,1\n".utf8).transit("import", "-", "--from", "csv")
    let foreign = try other.task("5")
    #expect(foreign.priority == "urgent")
    #expect(foreign.parent == nil)
    #expect(foreign.metadata?["import.priority"] == "Highest")
    #expect(foreign.metadata?["import.parent"] == "1")
  }

  @Test func aTreeShowsTheOpenSubTasksOfAClosedParent() throws {
    try repo.shell("transit edit 2 --parent 1 && transit edit 1 --blocked-by 3 && transit done 1")
    let tree = try repo.transit("tree").text
    for part in ["waits for T-3", "T-2 Two", "1 open task without links"] { #expect(tree.contains(part)) }
  }

  @Test func anApprovalLastsUntilTheStatusChanges() throws {
    let stopped = repo.at("2040-01-01T00:00:00Z")
    try stopped.transit("approve", "3")
    #expect(try numbers("next") == [3])
    try repo.transit("config", "next", "approved")
    #expect(try numbers("list", "--ready") == [3])
    try stopped.transit("reject", "3", "Think again")
    #expect(try repo.task("3").status == "spec")
    #expect(try repo.task("3").comments?.map(\.text) == ["Think again"])
    try stopped.transit("move", "3", "ready-for-implementation")
    #expect(try !repo.task("3").approved)

    try repo.transit("move", "4", "ready-for-review", "--comment", "Done, I think")
    #expect(try repo.failure("approve", "1", "4").code == "INVALID_STATUS")
    #expect(try repo.failure("reject", "1", "No").code == "INVALID_STATUS")
    #expect(try numbers("reject", "4", "Not yet") == [4])
    #expect(try numbers("next") == [4])
    try repo.transit("claim", "4")
    #expect(
      try repo.transit("next").text
        == "Nothing is ready to start: 1 taken, 1 waiting for a person (T-3) and 2 not approved.\n")
    #expect(try numbers("next").isEmpty)
  }

  @Test(arguments: [
    ("one,four", [1, 4]), ("-one -#later", [3, 4]), ("type:bug,chore #v2", [1]), ("@ann priority:P1", [2]),
    ("is:blocked", [4]), ("status:done", [5]), ("-is:ready", [2, 4]), ("milestone:\"big day\" project:web", [3]),
    ("is:overdue", [1]), ("assignee:none -priority:none", [3]), ("https://example.com", []),
  ])
  func oneSyntaxQueriesEverything(text: String, expected: [Int]) throws {
    try repo.shell(
      """
      transit edit 1 -t bug --tag v2 --due 2001-01-01 && transit edit 2 --tag later --assignee ann --priority high
      transit edit 3 --milestone 'Big day' --priority low && transit edit 4 --blocked-by 1
      transit add Five && transit done 5
      """)
    #expect(try numbers("list", "--where", text) == expected)
    let input: JSON = ["where": .string(text), "open": true]
    #expect(try numbers("intent", "query-tasks", input.text) == expected)
  }

  @Test(arguments: ["prioirty:high", "is:late", "type:", "\"open", "priority:soon", "type:bug, chore"])
  func aQueryThatCannotBeReadIsRefused(text: String) throws {
    #expect(try repo.failure("list", "--where", text).code == "INVALID_INPUT")
  }

  @Test func manyTasksChangeInOneStepAndOneUndo() throws {
    let before = try repo.tasks()
    #expect(try repo.failure("edit", "1..3", "99", "--tag", "x").code == "TASK_NOT_FOUND")
    #expect(try repo.failure("done", "3..1").code == "INVALID_INPUT")
    #expect(try repo.failure("edit", "1", "2").status == 2)
    #expect(try numbers("edit", "T-3..T-9", "1", "3", "--tag", "x") == [3, 4, 1])
    try repo.shell("transit list --without-tag x --ids | transit done -")
    #expect(try numbers("list") == [1, 3, 4])
    #expect(try numbers("edit", "2..2", "--tag", "x") == [2])
    try repo.shell("transit undo && transit undo && transit undo")
    #expect(try repo.tasks() == before)
    #expect(try repo.shell("transit list --blocked --ids | transit --json done -").text == "[]\n")
  }

  @Test func aTreeListsEachLinkOnce() throws {
    try repo.shell("transit edit 2 3 --parent 1 && transit edit 3 --blocked-by 2 --blocked-by 4 && transit done 2")
    let expected = """
      T-1 One  idea  1/2 sub-tasks
      ├─ T-2 Two  ✓ done
      └─ T-3 Three  idea  ⊘ blocked
         ├╌ waits for T-2 Two  ✓ done
         └╌ waits for T-4 Four  idea

      """
    #expect(try repo.transit("tree").text == expected)
    try repo.transit("edit", "4", "--name", #"Say "hi" <b>"#)
    let graph = try repo.transit("tree", "3", "--mermaid").text
    #expect(graph.contains(#"n3["T-4 Say #34;hi#34; #60;b#62;<br/>idea"]"#))
    #expect(graph.contains("n3 --> n1"))
  }

  @Test func tagsAreCountedWhateverTheirCase() throws {
    try repo.shell("transit edit 1 2 --tag ui && transit edit 3 --tag UI --tag api && transit done 2")
    let expected = #"[{"tag": "ui", "count": 3, "open": 2}, {"tag": "api", "count": 1, "open": 1}]"#
    #expect(try repo.transit("tags", "--json").line == expected)
  }

  @Test func aPlanIsCreatedWholeOrNotAtAll() throws {
    func create(_ entries: String) -> [String] { ["intent", "create-tasks", #"{"tasks": [\#(entries)]}"#] }
    try repo.transit("config", "defaultProject", "Web")
    let files = try repo.trackerFiles()
    let first = #"{"name": "A", "type": "bug", "key": "a", "blockedBy": ["b", 1], "parent": "T-2"}"#
    let circular = try repo.failure(create(first + #", {"name": "B", "type": "bug", "key": "b", "blockedBy": ["a"]}"#))
    #expect(circular.code == "DEPENDENCY_CYCLE")
    #expect(circular.hint.contains(#""a" → "b" → "a""#))
    #expect(try repo.failure(create(first)).code == "TASK_NOT_FOUND")
    #expect(try repo.failure(create(first + ", " + first)).code == "INVALID_INPUT")
    #expect(try repo.trackerFiles() == files)

    let allocations = try repo.git("rev-list", "--count", "refs/transit/counter")
    try repo.run(["transit"] + create(first + #", {"name": "B", "type": "bug", "key": "b"}"#))
    #expect(try Int(repo.git("rev-list", "--count", "refs/transit/counter")) == Int(allocations).map { $0 + 1 })
    #expect(try repo.task("5").blockedBy.map(\.displayId) == [6, 1])
    #expect(try repo.read(repo.task("5").path).contains("blockedBy: [T-6 ("))

    try repo.transit(
      "intent", "update-task", #"{"task": 5, "addBlockedBy": ["T-3"], "removeBlockedBy": [1], "parent": null}"#)
    #expect(try repo.task("5").blockedBy.map(\.displayId) == [6, 3])
    try repo.transit("intent", "update-task", #"{"task": "T-5", "blockedBy": [{"displayId": 4}]}"#)
    #expect(try numbers("intent", "next-task", "{}") == [4])
    #expect(try repo.transit("intent", "update-status", #"{"task": 4, "status": "done"}"#).text.contains("unblocked"))
    #expect(
      try repo.failure("intent", "update-task", #"{"task": 5, "approvalDate": "2040-01-01"}"#).code == "INVALID_INPUT")
  }
}
