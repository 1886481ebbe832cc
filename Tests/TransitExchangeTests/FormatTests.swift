import TestSupport
import Testing
import TransitKit

@testable import TransitExchange

@Suite struct FormatTests {
  private let place: Destination

  init() throws { place = try Destination() }

  @Test(arguments: Exports.all) func eachIsDetectedAndImportedOnceHoweverItIsSaved(format: ImportFormat, text: String)
    throws
  {
    let first = try place.take(text.utf8)
    #expect(
      try first.format == format && first.result.created.count > 1
        && place.tracker.tasks().allSatisfy(\.problems.isEmpty))
    let files = try place.folder.trackerFiles()
    let windows = text.replacing("\n", with: "\r\n")
    let spellings: [[UInt8]] = [
      [0xEF, 0xBB, 0xBF] + windows.utf8, Array(text.replacing("\n", with: "\r").utf8),
      [0xFF, 0xFE] + windows.utf16.flatMap { unit -> [UInt8] in [UInt8(unit & 0xFF), UInt8(unit >> 8)] },
    ]
    for bytes in spellings {
      let other = try Destination()
      try other.take(bytes)
      #expect(try other.folder.trackerFiles() == files && place.take(bytes).result.created.isEmpty)
    }
    #expect(try place.folder.trackerFiles() == files)
  }

  @Test func trello() throws {
    let summary = try place.take(Exports.trello.utf8)
    let tasks = try place.tracker.tasks()
    #expect(
      tasks.map(\.status) == [.inProgress, .done, .idea, .abandoned, .abandoned, .idea] && tasks.last?.name == "Alone")
    let card = tasks[0]
    #expect(
      card.description
        == "Deep\n\n## Tools\n\n- [ ] Spade\n- [x] Fork\n\n## Attachments\n\n- [Plan](<https://example.com/a>)")
    #expect(
      card.tags == ["red", "Bug"] && card.type == .bug && card.due?.description == "2021-03-01"
        && card.project?.name == "Garden")
    #expect(
      card.creationDate?.wholeSeconds == "2021-01-14T08:25:36Z"
        && card.modificationDate?.wholeSeconds == "2021-02-01T00:00:00Z")
    #expect(card.metadata["import.assignees"] == "Member" && card.metadata["import.Size"] == "Large")
    #expect(try place.tracker.comments(on: card).map(\.text) == ["Stony"] && tasks[5].modificationDate?.seconds == 0)
    #expect(summary.unmapped.count == 1 && summary.warnings.first?.contains("1 comment more") == true)
  }

  @Test func aSingleCardAddsItsCommentsToTheBoardsTask() throws {
    try place.take(Exports.trello.utf8)
    let card = """
      {"id": "60000000aaaaaaaaaaaaaaa1", "name": "Dig", "idList": "l1", "actions": [{"type": "commentCard", "date": "2020-01-01T00:00:00Z", "data": {"text": "Old"}}]}
      """
    #expect(try place.take(card.utf8).result.created.isEmpty)
    #expect(try place.tracker.comments(on: place.tracker.task("1")).map(\.text) == ["Old", "Stony"])
    #expect(try Destination().take(card.utf8).result.created.map(\.status) == [.idea])
  }

  @Test func github() throws {
    let summary = try place.take(Exports.github.utf8)
    let tasks = try place.tracker.tasks()
    #expect(
      tasks.map(\.name) == ["Floppies", "Crash", "Bare"] && tasks.map(\.project?.name) == ["lib", "app", "github"])
    #expect(
      tasks[0].status == .abandoned && tasks[0].completionDate?.wholeSeconds == "2021-01-05T00:00:00Z"
        && tasks[0].metadata["import.assignees"] == "user2")
    #expect(
      try tasks[1].type == .bug && tasks[1].description == "a\nb"
        && place.tracker.comments(on: tasks[1]).map(\.author) == ["user1"])
    #expect(summary.passedOver == ["pull request": 1] && summary.warnings.count == 1)
  }

  @Test func taskwarrior() throws {
    try place.take(Exports.taskwarrior.utf8)
    let tasks = try place.tracker.tasks()
    #expect(
      tasks.map(\.status) == [.abandoned, .inProgress] && tasks[0].due?.description == "2020-11-01"
        && tasks[0].project?.name == "Home")
    #expect(tasks[1].metadata["import.dependencies"] == "u2, u3" && tasks[1].metadata["import.size"] == "3")
    #expect(try place.tracker.comments(on: tasks[0]).map(\.text) == ["Why not"])
  }

  @Test func beads() throws {
    let summary = try place.take(Exports.beads.utf8) { $0.statusMap = [("Marinating", .spec), ("marinateing", .done)] }
    let tasks = try place.tracker.tasks()
    #expect(
      tasks.map(\.status) == [.inProgress, .spec, .abandoned] && summary.passedOver == ["repeated record": 1]
        && summary.warnings.count == 1)
    #expect(
      tasks[0].metadata["import.priority"] == "0" && tasks[0].metadata["import.dependencies"] == "x-2 (blocks)"
        && tasks[0].description == "## Notes\n\nHm")
    #expect(tasks[1].metadata["import.type"] == "convoy")
  }

  @Test func todoText() throws {
    let summary = try place.take(Exports.todoText.utf8)
    let tasks = try place.tracker.tasks()
    #expect(
      tasks.map(\.name) == [
        "Call @bank at 10:30 about https://example.com", "Buy milk", "xylophone lesson", "xylophone lesson",
      ])
    #expect(
      tasks[0].project?.name == "Money" && tasks[0].tags == ["bank", "Chores"]
        && tasks[0].due?.description == "2021-02-01")
    #expect(tasks[0].metadata["import.priority"] == "A" && tasks[0].metadata["import.ref"] == "7")
    #expect(
      tasks[1].completionDate?.wholeSeconds == "2021-01-05T00:00:00Z" && tasks[2].metadata["import.due"] == "someday"
        && summary.unmapped.count == 1)
    let ticked = "x 2021-03-01 2021-01-01 Call @bank at 10:30 about https://example.com +Money due:2021-02-01"
    #expect(
      try place.take(ticked.utf8).warnings.first?.contains("another name or status for T-1") == true
        && place.take(ticked.utf8) { $0.project = "Other" }.result.created.count == 1)
  }

  @Test func markdown() throws {
    let summary = try place.take(Exports.markdown.utf8)
    let tasks = try place.tracker.tasks()
    #expect(
      tasks.map(\.name) == ["Header", "Footer"] && tasks.map(\.status) == [.inProgress, .done]
        && tasks[0].project?.name == "Site")
    #expect(
      tasks[0].description == "It is too tall.\n- [x] Measure" && tasks[0].tags == ["ui"]
        && tasks[1].metadata["import.section"] == "Later things")
    #expect(summary.warnings.first?.hasPrefix("3 lines") == true)
  }

  @Test func markdownBoxesAndTitlesCountForMoreThanHeadings() throws {
    let items = "## Done when\n- [ ] A\n## Testing\n- [ ] B [-]\n- [/] C\n  - [-] D\n- [-] E\n"
    let tasks = try place.take(("# One\n" + items).utf8).result.created
    #expect(
      tasks.map(\.name) == ["A", "B [-]", "C", "E"] && tasks.map(\.status) == [.idea, .idea, .inProgress, .abandoned]
        && tasks[2].description == "- [-] D")
    #expect(try place.take(("# Two\n" + items).utf8).result.created.count == 4)
  }

  @Test(arguments: [
    "25/Apr/27 7:07 PM", "Sun Apr 25 2027 07:00:00 GMT+0000 (Coordinated Universal Time)",
    "April 25, 2027 3:00 PM (GMT+1)", "April 1, 2027 → April 25, 2027", "25-Apr-27", "4/25/27", "25.04.27",
  ])
  func csvDatesAsOtherProgramsWriteThem(cell: String) throws {
    #expect(
      try place.take("Title,Due\nA,\"\(cell)\"\nB,TBD\n".utf8).result.created.map(\.due?.description) == [
        "2027-04-25", nil,
      ])
  }

  @Test func csvFromOtherTrackers() throws {
    let text = """
      Summary,Issue id,Issue key,Section/Column,Resolution,Resolved,Created,TaskComment,TaskComment
      A,100,X-1,Doing,,,2024-03-01 09:00,22/Oct/21 16:55;user1;One; two,Plain
      B,101,X-2,Doing,,2024-03-02,2024-03-01 09:01,,
      C,102,X-3,Done,Won't Fix,2024-03-02,2024-03-01 09:02,,

      """
    let tasks = try place.take(text.utf8).result.created
    #expect(
      try tasks.map(\.status) == [.inProgress, .done, .abandoned]
        && place.tracker.comments(on: tasks[0]).map(\.text) == ["Plain", "One; two"])
    #expect(
      try place.folder.with(["TZ": "EAST-9"]).with(input: text.utf8).json(ImportJSON.self, "import", "-").created == 0)
  }

  @Test func backlog() throws {
    let source = place.folder.sandbox.top["code"]
    try source.write("backlog/config.yml", "project_name: \"Shop\"\nstatuses: [To Do]\n")
    let body = """
      <!-- AC:BEGIN -->
      - [x] #1 Works
      <!-- AC:END -->
      ---

      ## Comments

      <!-- COMMENTS:BEGIN -->
      author: @user1
      created: 2021-01-03 10:00
      ---
      Above
      ---
      below
      ---
      created: 2021-01-04 10:00
      ---
      Second
      ---
      <!-- COMMENTS:END -->
      """
    try source.write(
      "backlog/tasks/task-1.1 - a.md",
      "---\nid: task-1.1\ntitle: >-\n  A folded\n  title\nstatus: In Progress\nreporter: @user1\nlabels:\n  - ui\ncreated_date: '2021-01-02 09:30'\n---\n\(body)\n"
    )
    try source.write(
      "backlog/archive/tasks/task-1.1 - b.md",
      "---\nid: task-1.1\ntitle: [WIP]\nstatus: To Do\ncreated_date: 2021-01-01\n---\n")
    try source.write("backlog/completed/task-2 - Bare.md", "Just words\n")
    try source.write("backlog/tasks/readme.md", "Not a task\n")
    let summary = try Import().run(
      ImportSource(reading: source.path.string, in: place.tracker.context), into: place.tracker)
    let tasks = try place.tracker.tasks()
    #expect(
      summary.format == .backlog && tasks.map(\.name) == ["[WIP]", "A folded title", "Bare"]
        && tasks.map(\.status) == [.abandoned, .inProgress, .done])
    #expect(
      tasks[1].description == "- [x] #1 Works\n---" && tasks[1].metadata["import.reporter"] == "@user1"
        && tasks[1].project?.name == "Shop")
    #expect(try place.tracker.comments(on: tasks[1]).map(\.text) == ["Above\n---\nbelow", "Second"])
  }

  @Test(arguments: [
    Exports.csv,
    "My list;;\n\n;;\nDUE;owner;Description;TAGS;name;status\n25.01.2027;user1;\"Say \"\"hi\"\"\ntwice\";a, b;Café;in progress\n;;;;'=SUM(A1);done\n;;\n",
    "Title\tState\tLabels\tDue date\tNotes\tOwner\nCafé\tDoing\ta;b\t1/25/2027\t\"Say \"\"hi\"\"\ntwice\"\tuser1\n=SUM(A1)\tClosed\n",
  ])
  func csv(text: String) throws {
    try place.take(text.utf8)
    let tasks = try place.tracker.tasks()
    #expect(
      tasks.map(\.name) == ["Café", "=SUM(A1)"] && tasks.map(\.status) == [.inProgress, .done]
        && tasks[0].metadata["import.owner"] == "user1")
    #expect(
      tasks[0].tags == ["a", "b"] && tasks[0].due?.description == "2027-01-25"
        && tasks[0].description == "Say \"hi\"\ntwice")
  }

  @Test(
    arguments: [
      (String(Exports.trello.prefix(300)), "line 3"), (Exports.beads + "\n{\"id\": \"x-9\"}", "input:5"),
      ("name,due\nA,2027-01-01\nB,03/04/2027\n", "input:3"),
      ("name,due\nA,\"open\nB,\n", "input:2"), ("name,due,type\nA,,\nB,20", "input:3"),
      ("name,due\nA,,extra\n", "input:2"), ("name,due\n,2027-01-01\n", "no name"),
      ("Dear reader,\nhello", "--from"), ("a\n\0b", "input:2"), ("{\"version\": 2, \"tasks\": []}", "Upgrade"),
      (" \n", "empty"),
      ("name,description\nSmall,\nHuge," + String(repeating: "x", count: 5 << 20), "input:3"),
    ].enumerated().map { Bad(number: $0, text: $1.0, hint: $1.1) })
  func badInputIsRefusedWithItsPlaceAndNothingIsWritten(input: Bad) throws {
    let files = try place.folder.trackerFiles()
    let error = #expect(throws: TransitError.self) { try place.take(input.text.utf8) }
    #expect(error?.description.contains(input.hint) == true, "\(error?.description ?? "")")
    #expect(try place.folder.trackerFiles() == files && place.folder.git("for-each-ref").isEmpty)
  }

  struct Bad: CustomTestStringConvertible {
    let number: Int
    let text: String
    let hint: String

    var testDescription: String { "input \(number)" }
  }

  @Test func whatIsTooLongForItsFieldGoesIntoTheDescription() throws {
    let (name, note) = (String(repeating: "n", count: 1500), String(repeating: "v", count: 70_000))
    try place.take("name,note,status\n\(name),\(note),\n".utf8)
    let task = try place.tracker.task("1")
    #expect(
      task.name.count == 1000 && task.description.contains(name) && task.description.contains(note)
        && task.problems.isEmpty)
  }
}
