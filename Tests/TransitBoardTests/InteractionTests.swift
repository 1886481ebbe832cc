import Terminal
import TestSupport
import Testing
import TransitKit
import TransitPresentation

@testable import TransitBoard

@Suite struct InteractionTests {
  @Test func aMovedCardTakesTheBaseStatusAndStaysSelected() {
    var board = BoardState()
    board.select(Sample.id(4))
    #expect(board.type("LLL") == [.move(Sample.id(4), to: .inProgress), .move(Sample.id(4), to: .done)])
    board.load(Sample.tasks)
    #expect(board.selectedTask?.id == Sample.id(4) && board.column == .closed)
  }

  @Test func aFailedMoveIsSaidAndTakenBack() {
    var board = BoardState()
    board.click("Dark mode", releasingOn: "Planning")
    #expect(board.text.contains("Planning (1)"))
    _ = board.update(.finished(.failure(TransitError(.ioFailed, "The disk is full.", fix: "Free some."))))
    board.load(Sample.tasks)
    #expect(board.text.contains("Planning (0)") && board.text.contains("The disk is full."))
  }

  @Test func aDropOnItsOwnColumnChangesNothingAndOneOnASegmentMoves() {
    var (wide, narrow) = (BoardState(), BoardState(width: 40))
    #expect(wide.click("Rate limits", releasingOn: "Webhook").isEmpty && wide.dialogs.isEmpty)
    #expect(wide.click("Custom emoji", releasingOn: "Idea") == [.move(Sample.id(9), to: .idea)])
    #expect(narrow.click("Dark mode", releasingOn: "Plan") == [.move(Sample.id(6), to: .planning)])
  }

  @Test func theMouseAloneTicksEditsAndFilters() {
    var board = BoardState(height: 40)
    board.click("Dark mode")
    #expect(board.click("Charts") == [.checklist(Sample.id(6), ChecklistEdit(check: [.seen("Charts", at: 1)]))])
    for label in ["e Edit", "ready-for-implementation", "✕"] { board.click(label) }
    var edit = TaskEdit(status: .readyForImplementation)
    edit.metadataToRemove = ["ci.run"]
    #expect(board.click("Save") == [.edit(Sample.id(6), edit)])
    for label in ["Close", "Filter", "● Web", "Close"] { board.click(label) }
    #expect(board.text.contains("Filter (1)") && board.text.contains("Idea (2)") && !board.text.contains("older"))
  }

  @Test func theEditFormSavesOnlyWhatChanged() {
    var board = BoardState()
    board.select(Sample.id(6))
    #expect(board.type("e\r").isEmpty && board.dialogs.isEmpty)
    var edit = TaskEdit()
    (edit.tagsToAdd, edit.tagsToRemove, edit.due) = (
      ["a", "b c"], ["ui"], Day(year: 2026, month: 12, day: 26).map { .set($0) }
    )
    edit.metadataToSet = ["ci.run": "78", "new": "pair"]
    #expect(board.type("e\t\t\t\t\t\u{15}a, b c\ttomorrow\t\t8\t\t\tnew\tpair\r") == [.edit(Sample.id(6), edit)])
  }

  @Test func typingIsDiscardedOnlyOnASecondEscape() {
    var board = BoardState()
    board.type("aDraft\u{1B}")
    board.click("Transit")
    #expect(board.text.contains("Draft") && board.text.contains("esc again"))
    board.type("\u{1B}")
    #expect(board.dialogs.isEmpty)
  }

  @Test func quittingWaitsForWritesAndStaysIfOneFails() {
    var board = BoardState()
    board.type("aDraft\r")
    #expect(board.update(.input(.key("q"))).isEmpty)
    var failing = board
    #expect(board.update(.finished(.success(Outcome(lines: [])))) == [.quit])
    #expect(
      failing.update(.finished(.failure(TransitError(.ioFailed, "No.", fix: "")))).isEmpty
        && failing.text.contains("Draft"))
  }

  @Test(arguments: 0..<8) func randomInputBreaksNothing(seed: Int) {
    var (random, board, decoder) = (SeededRandom(seed: seed), BoardState(), InputDecoder())
    let keys =
      "hjklHLaeEcxf/,osu?gG \r\r\t\t\u{7F}\u{13}\u{15}\u{17}\u{18}\u{3}\u{3}".map(String.init)
      + ["A", "B", "C", "D", "1;2C", "1;5D", "Z", "3~", "5~", "6~", "H", "F", "I", "<", "99999999999;", "200~"].map {
        "\u{1B}[" + $0
      }
    for _ in 0..<rounds("TRANSIT_FUZZ_ROUNDS", default: 4000) / 8 {
      var bytes: [UInt8] = []
      switch random.number(0...19) {
      case 0:
        let limit = random.pick([3, 30, 130])
        _ = board.update(.resized(width: random.number(1...limit), height: random.number(1...min(limit, 40))))
      case 1:
        board.load(
          Sample.tasks.filter { _ in random.chance(80) }, projects: Sample.projects.filter { _ in random.chance(90) })
      case 2:
        _ = board.update(
          .finished(
            random.chance(80) ? .success(Outcome(lines: ["Done"])) : .failure(TransitError(.ioFailed, "No.", fix: ""))))
      case 3: bytes = (0..<random.number(1...6)).map { _ in random.chance(30) ? 0x1B : UInt8(random.number(0...255)) }
      case 4: bytes = Array("\u{1B}[200~\(random.awkwardText())\u{1B}[201~".utf8)
      case 5...10:
        let point = "\(random.number(0...board.width + 1));\(random.number(0...board.height + 1))"
        bytes = Array(
          "\u{1B}[<\(random.pick([0, 0, 0, 32, 64, 65, 66, 2]));\(point)\(random.pick(["M", "M", "m"]))".utf8)
      default: bytes = Array(random.pick(keys).utf8)
      }
      for input in decoder.decode(bytes) + (random.chance(50) ? decoder.flush() : []) {
        _ = board.update(.input(input))
      }
      let lines = board.text.split(separator: "\n", omittingEmptySubsequences: false)
      #expect(lines.count == board.height && lines.allSatisfy { !$0.unicodeScalars.contains(where: \.isUnprintable) })
    }
  }
}
