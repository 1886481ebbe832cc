import Terminal
import Testing
import TransitKit
import TransitPresentation

@testable import TransitBoard

@Suite struct InteractionTests {
  private let diskIsFull = TransitError(.ioFailed, "The disk is full.", fix: "Free some.")

  @Test func aMovedCardTakesTheBaseStatusAndStaysSelected() {
    let id = Sample.rateLimits.id
    var board = BoardState()
    board.select(id)
    #expect(board.type("LLL") == [.move([id], to: .inProgress), .move([id], to: .done)])
    board.load(Sample.tasks)
    #expect(board.selectedTask?.id == id)
    #expect(board.selectedColumn == .closed)
  }

  @Test func aFailedMoveIsSaidAndTakenBack() throws {
    var board = BoardState()
    try board.click("Dark mode", releasingOn: "Planning")
    #expect(board.text.contains("Planning (1)"))
    _ = board.update(.finished(.failure(diskIsFull)))
    board.load(Sample.tasks)
    #expect(board.text.contains("Planning (0)"))
    #expect(board.text.contains("The disk is full."))
  }

  @Test func aDropOnItsOwnColumnChangesNothingAndOneOnAnotherMoves() throws {
    var board = BoardState()
    #expect(try board.click("Rate limits", releasingOn: "Webhook").isEmpty)
    #expect(board.dialogs.isEmpty)
    #expect(try board.click("Custom emoji", releasingOn: "Idea") == [.move([Sample.customEmoji.id], to: .idea)])
  }

  @Test func aDropOnASegmentMoves() throws {
    var board = BoardState(width: 40)
    #expect(try board.click("Dark mode", releasingOn: "Plan") == [.move([Sample.darkMode.id], to: .planning)])
  }

  @Test func theMouseAloneTicksEditsAndFilters() throws {
    let id = Sample.darkMode.id
    var board = BoardState(height: 40)
    try board.click("Dark mode")
    #expect(try board.click("Charts") == [.checklist(id, ChecklistEdit(check: [.seen("Charts", at: 1)]))])

    for label in ["e Edit", "ready-for-implementation", "✕"] { try board.click(label) }
    var edit = TaskEdit(status: .readyForImplementation)
    edit.metadataToRemove = ["ci.run"]
    #expect(try board.click("Save") == [.edit([id], edit)])

    for label in ["Close", "Filter", "● Web", "Close"] { try board.click(label) }
    #expect(board.text.contains("Filter (1)"))
    #expect(board.text.contains("Idea (2)"))
    #expect(!board.text.contains("older"))
  }

  @Test func anUnchangedFormSavesNothing() {
    var board = BoardState()
    board.select(Sample.darkMode.id)
    #expect(board.type("e" + Keys.enter).isEmpty)
    #expect(board.dialogs.isEmpty)
  }

  @Test func theEditFormSavesOnlyWhatChanged() throws {
    var board = BoardState()
    board.select(Sample.darkMode.id)
    board.type("e")
    try board.tab(to: "Tags")
    board.type(Keys.clearField + "a, b c")
    try board.tab(to: "Due")
    board.type("tomorrow")
    try board.tab(to: "ci.run")
    board.type(Keys.tab + "8")
    try board.tab(to: "key")
    board.type("new" + Keys.tab + "pair")

    var edit = TaskEdit()
    edit.tagsToAdd = ["a", "b c"]
    edit.tagsToRemove = ["ui"]
    edit.due = .set(try #require(Day(year: 2026, month: 12, day: 26)))
    edit.metadataToSet = ["ci.run": "78", "new": "pair"]
    #expect(board.type(Keys.enter) == [.edit([Sample.darkMode.id], edit)])
  }

  @Test func typingIsDiscardedOnlyOnASecondEscape() throws {
    var board = BoardState()
    board.type("aDraft" + Keys.escape)
    try board.click("Transit")
    #expect(board.text.contains("Draft"))
    #expect(board.text.contains("esc again"))
    board.type(Keys.escape)
    #expect(board.dialogs.isEmpty)
  }

  @Test func quittingWaitsForWritesAndStaysIfOneFails() {
    var board = BoardState()
    board.type("aDraft" + Keys.enter)
    #expect(board.update(.input(.key("q"))).isEmpty)
    var failing = board
    #expect(board.update(.finished(.success(Outcome(lines: [])))) == [.quit])
    #expect(failing.update(.finished(.failure(diskIsFull))).isEmpty)
    #expect(failing.text.contains("Draft"))
  }

  @Test func anOpenDetailFollowsItsTaskItsCommentsAndTheWidth() {
    var task = Sample.darkMode
    var board = BoardState(tasks: [task]).typing(Keys.enter)
    #expect(board.text.contains("[ ] Charts"))

    task.description = "A sentence that is too long for a narrow screen.\n\n- [x] Charts"
    board.load([task])
    #expect(board.text.contains("[x] Charts"))
    #expect(board.text.contains("API  ✓ 1/1"))

    let comment = TaskComment(
      author: "Tester", date: nil, isFromAgent: false, text: "A remark that needs two lines here.")
    _ = board.update(.notes(of: task.id, Notes(comments: [comment])))
    #expect(board.text.contains(comment.text))

    _ = board.update(.resized(width: 36, height: 30))
    #expect(board.text.contains("narrow screen."))
    #expect(board.text.contains("lines here."))
  }

  @Test func anOlderTaskThatReturnsToTheBoardShowsItsChecklist() {
    var task = Sample.doneLongAgo
    task.description = "- [x] Build\n- [ ] Test"
    var board = BoardState(tasks: [task])
    #expect(board.type("o" + Keys.enter + "xqq") == [.move([task.id], to: .abandoned)])
    #expect(board.dialogs.isEmpty)
    #expect(board.text.contains("✓ 1/2"))
  }
}
