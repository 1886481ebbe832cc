import TestSupport
import Testing
import TransitKit

@testable import TransitExchange

@Suite struct MarkdownImportTests {
  private let destination: Destination

  init() throws { destination = try Destination() }

  @Test func anyBoxMakesATaskAndAnUnknownMarkIsCounted() throws {
    let text =
      "* [ ] A\n+ [X] B\n\n1) [✓] C\n2. [] D\n\n> - [ x] E\n\n- [b] F\n- [→] G\n- [ ]H\n- [a](https://example.com)\n- [no] box\n"
    let summary = try destination.importing(text.utf8)
    #expect(summary.result.created.map(\.name).joined() == "ABCDEFGH")
    #expect(summary.result.created.filter { $0.status == .done }.map(\.name) == ["B", "C", "E"])
    #expect(summary.unmapped == [#"input:9: status "[b]""#, #"input:10: status "[→]""#])
  }

  @Test func obsidianKanban() throws {
    let text = """
      ---

      kanban-plugin: board

      ---

      ## Seeds

      - [ ] Sow<br>in rows @{2027-01-05} #garden

      ## Done this month

      - [ ] Paint

      ## Out the door

      **Fertig**
      - [ ] Oil

      ***

      ## Archiv

      - [ ] Dig
      - [x] Rake

      %% kanban:settings
      ```
      {"kanban-plugin":"board"}
      ```
      %%
      """
    let summary = try destination.importing(text.utf8)
    let tasks = summary.result.created
    #expect(tasks.map(\.name) == ["Sow", "Paint", "Oil", "Dig", "Rake"])
    #expect(tasks.map(\.status) == [.idea, .done, .done, .abandoned, .done])
    #expect(tasks[0].due?.description == "2027-01-05")
    #expect(tasks[0].tags == ["garden"])
    #expect(summary.unmapped == [#"input:9: status "Seeds""#])
    #expect(summary.warnings == [])
  }

  @Test func obsidianTasks() throws {
    let tasks = try destination.importing(Exports.obsidianTasks.utf8).result.created
    let rent = try tasks.named("Pay rent")
    #expect(rent.tags == ["home"])
    #expect(rent[.priority] == .high)
    #expect(rent.due?.description == "2027-01-01")
    #expect(rent.creationDate?.wholeSeconds == "2026-12-01T00:00:00Z")
    #expect(rent.metadata["import.repeat"] == "every month")
    #expect(try tasks.named("Find the bill").completionDate?.wholeSeconds == "2026-12-05T00:00:00Z")
    #expect(try tasks.named("Ask why 📅 is a sign").due == nil)
    #expect(try tasks.named("Call")[.priority] == .low)
    #expect(try destination.links() == ["Pay rent: Find the bill"])
  }

  @Test func twoKiroPlansShareNoTask() throws {
    let plan = """
      # Implementation Plan

      - [-] 1. Build the form
        - [x] 1.1 Fields
        - [-] 1.2 Checks
        - [ ]* 1.3 Tests
      - [ ]\\* 2. Add a tour
      - [ ] 2.1 Pictures
      """
    let files = ["login", "search"].map { ".kiro/specs/\($0)/tasks.md" }
    let counts = try (files + files).map { try destination.importing($0, of: [$0: plan]).result.created.count }
    #expect(counts == [3, 3, 0, 0])
    #expect(try Set(destination.links()) == ["2.1 Pictures < 2. Add a tour"])
    #expect(try Set(destination.tracker.tasks().map(\.project?.name)) == ["login", "search"])
    let form = try destination.tracker.task("1")
    #expect(form.status == .inProgress)
    #expect(form.description == "- [x] 1.1 Fields\n- [ ] 1.2 Checks (in progress)\n- [ ] 1.3 Tests (optional)")
    #expect(try destination.tracker.task("2").tags == ["optional"])
  }

  @Test func specKit() throws {
    let plan = """
      # Tasks: Cart

      ## Phase 1: Setup

      - [X] T001 Make folders
      - [ ] T002 [P] Add lint

      ## Phase 2: User Story 1 - Sum (Priority: P1)

      - [ ] T003 [P] [US1] Model
      - [ ] T004 [US1] Sum (depends on T001-T002, T003)
      """
    let tasks = try destination.importing(plan.utf8).result.created
    #expect(try destination.links() == ["Sum (depends on T001-T002, T003): Add lint, Make folders, Model"])
    #expect(try tasks.named("Model").tags == ["parallel", "US1"])
    #expect(tasks.map { $0[.priority] } == [nil, nil, .high, .high])
  }

  @Test func aTextFileThatIsNoTodoTxtSaysSo() throws {
    let prose = "This is a long sentence of the kind that a licence or a letter has, and no task.\n"
    let error = try #require(throws: TransitError.self) { try destination.importing("a.txt", of: ["a.txt": prose]) }
    #expect(error.fix.contains("--from todotxt"))
    #expect(
      try destination.importing("b.txt", of: ["b.txt": "Milk\n"]).warnings.first?.contains("not look like") == true)
    #expect(try destination.importing("todo.txt", of: ["todo.txt": "Eggs\n"]).warnings == [])
  }
}
