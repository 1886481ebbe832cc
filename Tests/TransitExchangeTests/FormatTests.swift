import TestSupport
import Testing
import TransitKit

@testable import TransitExchange

@Suite struct FormatTests {
  private let destination: Destination

  init() throws { destination = try Destination() }

  @Test(arguments: Exports.all) func eachIsDetectedAndImportedOnceHoweverItIsSaved(format: ImportFormat, text: String)
    throws
  {
    let first = try destination.importing(text.utf8)
    #expect(first.format == format)
    #expect(first.result.created.count > 1)
    #expect(try destination.tracker.tasks().allSatisfy(\.problems.isEmpty))
    let files = try destination.files()
    let windows = text.replacing("\n", with: "\r\n")
    let utf8WithMark = Array(("\u{FEFF}" + windows).utf8)
    let withCarriageReturns = Array(text.replacing("\n", with: "\r").utf8)
    let utf16 = ("\u{FEFF}" + windows).utf16.flatMap { withUnsafeBytes(of: $0.littleEndian, Array.init) }
    let spellings = [utf8WithMark, withCarriageReturns, utf16]
    for bytes in spellings {
      let other = try Destination()
      try other.importing(bytes)
      #expect(try other.files() == files)
      #expect(try destination.importing(bytes).result.created.isEmpty)
    }
    #expect(try destination.files() == files)
  }

  @Test func trello() throws {
    let summary = try destination.importing(Exports.trello.utf8)
    let tasks = try destination.tracker.tasks()
    #expect(tasks.map(\.status) == [.inProgress, .done, .idea, .abandoned, .abandoned, .idea])
    #expect(tasks.last?.name == "Alone")
    let card = try tasks.named("Dig")
    #expect(
      card.description
        == "Deep\n\n## Tools\n\n- [ ] Spade\n- [x] Fork\n\n## Attachments\n\n- [Plan](<https://example.com/a>)")
    #expect(card.tags == ["red", "Bug"])
    #expect(card.type == .bug)
    #expect(card.due?.description == "2021-03-01")
    #expect(card.project?.name == "Garden")
    #expect(card.creationDate?.wholeSeconds == "2021-01-14T08:25:36Z")
    #expect(card.modificationDate?.wholeSeconds == "2021-02-01T00:00:00Z")
    #expect(card.metadata["import.assignees"] == "Member")
    #expect(card.metadata["import.Size"] == "Large")
    #expect(try destination.commentTexts(on: card) == ["Stony"])
    #expect(try tasks.named("Alone").modificationDate?.seconds == 0)
    #expect(summary.unmapped.count == 1)
    #expect(summary.warnings.first?.contains("1 comment more") == true)
  }

  @Test func aSingleCardAddsItsCommentsToTheBoardsTask() throws {
    try destination.importing(Exports.trello.utf8)
    let card = """
      {"id": "60000000aaaaaaaaaaaaaaa1", "name": "Dig", "idList": "l1", "actions": [{"type": "commentCard", "date": "2020-01-01T00:00:00Z", "data": {"text": "Old"}}]}
      """
    #expect(try destination.importing(card.utf8).result.created.isEmpty)
    #expect(try destination.commentTexts(on: destination.tracker.task("1")) == ["Old", "Stony"])
    #expect(try Destination().importing(card.utf8).result.created.map(\.status) == [.idea])
  }

  @Test func github() throws {
    let summary = try destination.importing(Exports.github.utf8)
    let tasks = try destination.tracker.tasks()
    #expect(tasks.map(\.name) == ["Floppies", "Crash", "Bare"])
    #expect(tasks.map(\.project?.name) == ["lib", "app", "github"])
    let notPlanned = try tasks.named("Floppies")
    #expect(notPlanned.status == .abandoned)
    #expect(notPlanned.completionDate?.wholeSeconds == "2021-01-05T00:00:00Z")
    #expect(notPlanned.metadata["import.assignees"] == "user2")
    let crash = try tasks.named("Crash")
    #expect(crash.type == .bug)
    #expect(crash.description == "a\nb")
    #expect(try destination.tracker.reader.comments(on: crash).map(\.author) == ["user1"])
    #expect(summary.passedOver == ["pull request": 1])
    #expect(summary.warnings.count == 1)
  }

  @Test func taskwarrior() throws {
    try destination.importing(Exports.taskwarrior.utf8)
    let tasks = try destination.tracker.tasks()
    #expect(tasks.map(\.status) == [.abandoned, .inProgress])
    let deleted = try tasks.named("Drop")
    #expect(deleted.due?.description == "2020-11-01")
    #expect(deleted.project?.name == "Home")
    let started = try tasks.named("Write")
    #expect(started.metadata["import.dependencies"] == "u2, u3")
    #expect(started.metadata["import.size"] == "3")
    #expect(try destination.commentTexts(on: deleted) == ["Why not"])
  }

  @Test func beads() throws {
    let summary = try destination.importing(Exports.beads.utf8) {
      $0.statusMap = [("Marinating", .spec), ("marinateing", .done)]
    }
    let tasks = try destination.tracker.tasks()
    #expect(tasks.map(\.status) == [.inProgress, .spec, .abandoned])
    #expect(summary.passedOver == ["repeated record": 1])
    #expect(summary.warnings.count == 1)
    let one = try tasks.named("One")
    #expect(one.metadata["import.priority"] == "0")
    #expect(one.metadata["import.dependencies"] == "x-2 (blocks)")
    #expect(one.description == "## Notes\n\nHm")
    let two = try tasks.named("Two")
    #expect(two.metadata["import.type"] == "convoy")
  }

  @Test func todoText() throws {
    let summary = try destination.importing(Exports.todoText.utf8)
    let tasks = try destination.tracker.tasks()
    #expect(
      tasks.map(\.name) == [
        "Call @bank at 10:30 about https://example.com", "Buy milk", "xylophone lesson", "xylophone lesson",
      ])
    let call = try tasks.named("Call @bank at 10:30 about https://example.com")
    #expect(call.project?.name == "Money")
    #expect(call.tags == ["bank", "Chores"])
    #expect(call.due?.description == "2021-02-01")
    #expect(call.metadata["import.priority"] == "A")
    #expect(call.metadata["import.ref"] == "7")
    let milk = try tasks.named("Buy milk")
    #expect(milk.completionDate?.wholeSeconds == "2021-01-05T00:00:00Z")
    let lesson = try tasks.named("xylophone lesson")
    #expect(lesson.metadata["import.due"] == "someday")
    #expect(summary.unmapped.count == 1)
    let ticked = "x 2021-03-01 2021-01-01 Call @bank at 10:30 about https://example.com +Money due:2021-02-01"
    #expect(try destination.importing(ticked.utf8).warnings.first?.contains("another name or status for T-1") == true)
    #expect(try destination.importing(ticked.utf8) { $0.project = "Other" }.result.created.count == 1)
  }

  @Test func markdown() throws {
    let summary = try destination.importing(Exports.markdown.utf8)
    let tasks = try destination.tracker.tasks()
    #expect(tasks.map(\.name) == ["Header", "Footer"])
    #expect(tasks.map(\.status) == [.inProgress, .done])
    let header = try tasks.named("Header")
    #expect(header.project?.name == "Site")
    #expect(header.description == "It is too tall.\n- [x] Measure")
    #expect(header.tags == ["ui"])
    let footer = try tasks.named("Footer")
    #expect(footer.metadata["import.section"] == "Later things")
    #expect(summary.warnings.first?.hasPrefix("3 lines") == true)
  }

  @Test func markdownBoxesAndTitlesCountForMoreThanHeadings() throws {
    let items = "## Done when\n- [ ] A\n## Testing\n- [ ] B [-]\n- [/] C\n  - [-] D\n- [-] E\n"
    let tasks = try destination.importing(("# One\n" + items).utf8).result.created
    #expect(tasks.map(\.name) == ["A", "B [-]", "C", "E"])
    #expect(tasks.map(\.status) == [.idea, .idea, .inProgress, .abandoned])
    let withNestedItem = try tasks.named("C")
    #expect(withNestedItem.description == "- [-] D")
    #expect(try destination.importing(("# Two\n" + items).utf8).result.created.count == 4)
  }

  @Test(arguments: [
    "25/Apr/27 7:07 PM", "Sun Apr 25 2027 07:00:00 GMT+0000 (Coordinated Universal Time)",
    "April 25, 2027 3:00 PM (GMT+1)", "April 1, 2027 → April 25, 2027", "25-Apr-27", "4/25/27", "25.04.27",
  ])
  func csvDatesAsOtherProgramsWriteThem(cell: String) throws {
    #expect(
      try destination.importing("Title,Due\nA,\"\(cell)\"\nB,TBD\n".utf8).result.created.map(\.due?.description) == [
        "2027-04-25", nil,
      ])
  }

  @Test func csvFromOtherTrackers() throws {
    let text = """
      Summary,Issue id,Issue key,Section/Column,Resolution,Resolved,Created,Comment,Comment
      A,100,X-1,Doing,,,2024-03-01 09:00,22/Oct/21 16:55;user1;One; two,Plain
      B,101,X-2,Doing,,2024-03-02,2024-03-01 09:01,,
      C,102,X-3,Done,Won't Fix,2024-03-02,2024-03-01 09:02,,

      """
    let tasks = try destination.importing(text.utf8).result.created
    #expect(tasks.map(\.status) == [.inProgress, .done, .abandoned])
    let withComments = try tasks.named("A")
    #expect(try destination.commentTexts(on: withComments) == ["Plain", "One; two"])
    #expect(
      try destination.folder.with(["TZ": "EAST-9"]).with(input: text.utf8).json(ImportJSON.self, "import", "-").created
        == 0)
  }

  @Test func backlog() throws {
    let source = destination.folder.sandbox.top["code"]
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
      ImportSource(reading: source.path.string, in: destination.tracker.context), into: destination.tracker)
    let tasks = try destination.tracker.tasks()
    #expect(summary.format == .backlog)
    #expect(tasks.map(\.name) == ["[WIP]", "A folded title", "Bare"])
    #expect(tasks.map(\.status) == [.abandoned, .inProgress, .done])
    let folded = try tasks.named("A folded title")
    #expect(folded.description == "- [x] #1 Works\n---")
    #expect(folded.metadata["import.reporter"] == "@user1")
    #expect(folded.project?.name == "Shop")
    #expect(try destination.commentTexts(on: folded) == ["Above\n---\nbelow", "Second"])
  }

  @Test(arguments: [
    Exports.csv,
    "My list;;\n\n;;\nDUE;owner;Description;TAGS;name;status\n25.01.2027;user1;\"Say \"\"hi\"\"\ntwice\";a, b;Café;in progress\n;;;;'=SUM(A1);done\n;;\n",
    "Title\tState\tLabels\tDue date\tNotes\tOwner\nCafé\tDoing\ta;b\t1/25/2027\t\"Say \"\"hi\"\"\ntwice\"\tuser1\n=SUM(A1)\tClosed\n",
  ])
  func csv(text: String) throws {
    try destination.importing(text.utf8)
    let tasks = try destination.tracker.tasks()
    #expect(tasks.map(\.name) == ["Café", "=SUM(A1)"])
    #expect(tasks.map(\.status) == [.inProgress, .done])
    let cafe = try tasks.named("Café")
    #expect(cafe.metadata["import.owner"] == "user1")
    #expect(cafe.tags == ["a", "b"])
    #expect(cafe.due?.description == "2027-01-25")
    #expect(cafe.description == "Say \"hi\"\ntwice")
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
    ].map { text, hint in BadInput(text: text, hint: hint) })
  func badInputIsRefusedWithItsPlaceAndNothingIsWritten(input: BadInput) throws {
    let files = try destination.files()
    let error = try #require(throws: TransitError.self) { try destination.importing(input.text.utf8) }
    #expect(error.description.contains(input.hint))
    #expect(try destination.files() == files)
    #expect(try destination.folder.git("for-each-ref").isEmpty)
  }

  /// Input with a part of the error that it must give. Its description is short, since the text may be huge.
  struct BadInput: CustomTestStringConvertible {
    let text: String
    let hint: String

    var testDescription: String { "\(text.prefix(40).debugDescription) gives \(hint)" }
  }

  @Test func whatIsTooLongForItsFieldGoesIntoTheDescription() throws {
    let name = String(repeating: "n", count: 1500)
    let note = String(repeating: "v", count: 70_000)
    try destination.importing("name,note,status\n\(name),\(note),\n".utf8)
    let task = try destination.tracker.task("1")
    #expect(task.name.count == 1000)
    #expect(task.description.contains(name))
    #expect(task.description.contains(note))
    #expect(task.problems.isEmpty)
  }
}
