import Testing
import TransitKit
import TransitPresentation

@testable import TransitBoard

@Suite struct BoardPlanningTests {
  private let board = BoardState(tasks: Sample.plan)

  private func numbers(on board: BoardState, in stages: [Board.Stage] = Board.Stage.allCases) -> [Int] {
    stages.flatMap { board.shown.columns[$0] }.compactMap { board.catalog.tasks[$0].number }
  }

  @Test(arguments: [
    ("is:blocked", [3]), ("is:ready", [2, 5]), ("@me", [2]), ("type:bug -is:approved", [4]), ("parent:1 form", [3]),
    ("priority:urgent,high", [1, 2]), ("\"the schema\"", [2]), ("milestone:v2", [1]),
  ])
  func theSearchTakesTheQuerySyntax(text: String, expected: [Int]) {
    #expect(numbers(on: board.typing("/" + text)).sorted() == expected)
  }

  @Test func aSearchThatCannotBeReadSaysWhyAndHidesNothing() {
    let searching = board.typing("/type:bu")
    #expect(searching.text.contains(#""bu" is not a type."#))
    #expect(numbers(on: searching).count == Sample.plan.count)
  }

  @Test func priorityOrdersAColumnOnlyWhenAsked() {
    #expect(numbers(on: board, in: [.idea]) == [3, 2])
    var sorted = board
    sorted.load(Sample.plan, order: .by(.priority))
    #expect(numbers(on: sorted, in: [.idea]) == [2, 3])
  }

  @Test func anApprovedTaskNoLongerComesFirst() { #expect(numbers(on: board, in: [.spec]) == [4, 5]) }

  @Test func aFormAsksOnlyForTheBlockersThatChanged() throws {
    var editing = board
    editing.select(Sample.plan[2].id)
    editing.type("e")
    try editing.tab(to: "Blocked by")
    var expected = TaskEdit()
    expected.changeBlockers(adding: ["4"], removing: ["T-99"])
    #expect(editing.type(Keys.clearField + "T-2, 4" + Keys.enter) == [.edit([Sample.plan[2].id], expected)])
  }
}
