import Testing
import TransitKit
import TransitOperations
import TransitPresentation

@testable import TransitBoard

@Suite struct TriageTests {
  private let accounts = Sample.plan[0]
  private let schema = Sample.plan[1]
  private let form = Sample.plan[2]
  private let awaiting = Sample.plan[3]

  /// The Idea column has the sign-up form, and then the schema.
  private func board(on task: TransitTask, width: Int = 120) -> BoardState {
    var board = BoardState(width: width, height: 24, tasks: Sample.plan)
    board.select(task.id)
    return board
  }

  private func edit(_ change: (inout EditRequest) throws -> Void) rethrows -> TaskEdit {
    var request = EditRequest(today: Day(ordinal: 0))
    try change(&request)
    return request.edit
  }

  @Test func aNarrowBoardOfNothingButIdeasOpensOnThose() {
    #expect(BoardState(width: 80).visibleStages == [.planning, .spec, .inProgress])
    let board = BoardState(width: 80, tasks: [Sample.longName])
    #expect(board.visibleStages.first == .idea)
    #expect(board.selectedTask?.id == Sample.longName.id)
  }

  @Test(arguments: ["", Keys.enter]) func eachPickerSetsItsFieldOnTheBoardAndInTheOpenCard(opening: String) throws {
    let expected = try [
      "pu": edit { try $0.set(TaskField.priority.field, to: "urgent") },
      "pno": edit { $0.clear(TaskField.priority.field) },
      "@tes": edit { try $0.set(TaskField.assignee.field, to: "Tester") },
      "@ann": edit { try $0.set(TaskField.assignee.field, to: "ann") },
      "#new": edit { $0.changeItems(of: TaskField.tags.field, adding: ["new"]) },
      "Mv": edit { try $0.set(TaskField.milestone.field, to: "v2") },
      "B4": edit { $0.changeItems(of: TaskField.blockedBy.field, adding: [awaiting.id.description]) },
      "Bschema": edit { $0.changeItems(of: TaskField.blockedBy.field, adding: [], removing: [schema.id.description]) },
    ]
    for (keys, edit) in expected {
      var board = board(on: form)
      #expect(board.type(opening + keys + Keys.enter) == [.edit([form.id], edit)], "\(keys)")
    }
  }

  @Test func aPickerWithoutAMatchWritesNothing() {
    var board = board(on: form)
    #expect(board.type("mzz" + Keys.enter) == [])
    #expect(board.text.contains("Nothing matches"))
  }

  @Test(arguments: [("x", Status.abandoned), ("msp" + Keys.enter, .spec), ("mrev" + Keys.enter, .readyForReview)])
  func afterAStatusTheSelectionStaysInTheColumn(keys: String, status: Status) {
    var board = board(on: form)
    #expect(board.type(keys) == [.move([form.id], to: status)])
    #expect(board.selectedTask?.id == schema.id)
    board.type(keys)
    #expect(board.selectedColumn == .idea)
    #expect(board.selectedTask == nil)
  }

  @Test func markedCardsGetOneWrite() throws {
    var board = board(on: form)
    board.type("  ")
    let both = [form.id, schema.id]
    #expect(board.text.contains("2 marked"))
    #expect(
      try board.type("pl" + Keys.enter) == [.edit(both, edit { try $0.set(TaskField.priority.field, to: "low") })])
    #expect(board.type("L") == [.move(both, to: .planning)])
    #expect(board.selectedColumn == .planning)
    #expect(board.type("wW") == [.claim(both), .release(both)])
    #expect(board.type("x") == [.move(both, to: .abandoned)])
    #expect(board.marked == [])
    #expect(board.selectedTask?.id == accounts.id)
  }

  @Test func aMarkedCardThatTheSearchHidesIsLeftAlone() {
    var board = board(on: form)
    #expect(board.type("  /schema" + Keys.enter + "x") == [.move([schema.id], to: .abandoned)])
  }

  @Test func approvingAndRejectingHaveKeys() {
    var board = board(on: awaiting)
    #expect(board.type("nNo\u{13}") == [.reject([awaiting.id], comment: "No")])
    #expect(board.type("y") == [.approve([awaiting.id])])
  }

  @Test func theOpenCardStepsThroughItsColumnAndFollowsLinks() throws {
    var board = board(on: form)
    board.type(Keys.enter + "J")
    #expect(board.taskInDetail?.id == schema.id)
    board.type("KxJ")
    #expect(board.taskInDetail?.id == schema.id)
    try board.click("T-1 planning")
    #expect(board.taskInDetail?.id == accounts.id)
    #expect(board.type("x") == [.move([accounts.id], to: .abandoned)])
  }

  @Test(arguments: [("1", "Awaits approval"), ("2", "Design the schema"), ("3", "Was approved")])
  func aViewHasAKey(key: String, name: String) {
    var board = board(on: form)
    board.type(key)
    #expect(board.text.contains(name))
    #expect(!board.text.contains("Sign-up form"))
    #expect(board.typing(key).text.contains("Sign-up form"))
  }

  @Test func theSearchFindsComments() {
    var board = board(on: form)
    let comment = TaskComment(author: "Tester", date: Sample.now, isFromAgent: false, text: "A zeppelin")
    board.load(Sample.plan, comments: [accounts.id: [comment]])
    board.type("/zeppelin")
    #expect(board.selectedTask?.id == accounts.id)
    #expect(!board.text.contains("Sign-up form"))
  }

  @Test func aTaskAddedUnderAFilterStartsWithItsValues() throws {
    var board = board(on: form)
    let search = "/type:bug #a #b @me project:API milestone:v2 -#no priority:low,high meta:ci=7"
    let writes = board.type(search + Keys.enter + "aNew" + Keys.enter)
    guard case .add(let draft)? = writes.first else {
      Issue.record("No task was added:\n\(board.text)")
      return
    }
    let filled = Field.all.filter { draft.fields[$0.key] != nil }
    let values = Dictionary(uniqueKeysWithValues: filled.map { ($0.key.rawValue, draft.fields[$0.key]?.summary) })
    #expect(values.keys.sorted() == ["assignee", "metadata", "milestone", "project", "tags", "type"])
    #expect(values["type"] == "bug")
    #expect(values["tags"] == "a, b")
    #expect(values["assignee"] == "Tester")
    #expect(values["project"] == Sample.api.id.description)
  }

  @Test func theCompactViewIsRememberedAndOpensWithInProgressInSight() {
    var board = board(on: form, width: 80)
    #expect(board.type("z") == [.setCompact(true)])
    #expect(board.screenLines.contains { $0.contains("❯● T-3 Sign-up form") })
    let reopened = BoardState(
      width: 80, height: 24, palette: board.palette, now: Sample.now, zone: .utc, version: "", isCompact: true)
    #expect(reopened.visibleStages.contains(.inProgress))
  }
}
