import Terminal
import Testing
import TransitBoard
import TransitKit
import TransitPresentation
import UnicodeText

@Suite struct PrintedBoardTests {
  private static let now = Timestamp(seconds: 1_893_456_000)

  private static func task(_ number: Int, _ status: Status?, minutesAgo: Int, name: String = "Task") -> TransitTask {
    var task = TransitTask(id: .project(stem: "\(number)"), name: name, path: "\(number).md")
    (task.number, task.status, task.type) = (number, status, .bug)
    task.lastStatusChangeDate = now.adding(seconds: -minutesAgo * 60)
    task.completionDate = task.isOpen ? nil : task.lastStatusChangeDate
    return task
  }

  private let board = Board(
    tasks: [
      task(1, .spec, minutesAgo: 1, name: "日本語のとても長い名前 🚀 👩‍💻 that wraps over several lines of a card and then some more"),
      task(2, .readyForImplementation, minutesAgo: 90), task(3, .spec, minutesAgo: 0),
      task(4, .abandoned, minutesAgo: 1),
      task(5, .done, minutesAgo: 48 * 60), task(6, .done, minutesAgo: 48 * 60 + 1), task(7, .done, minutesAgo: 5),
      task(8, nil, minutesAgo: 5),
    ], now: now)

  private func text(of board: Board, width: Int?) -> [String] {
    PrintedBoard(board, hasProjects: true, dates: RelativeDates(now: Self.now, zone: .utc)).lines(width: width).map {
      $0.rendered(for: Palette(.none))
    }
  }

  @Test func columnsOrderAndTheFortyEightHours() {
    #expect(board.columns.map { $0.tasks.compactMap(\.number) } == [[8], [], [2, 3, 1], [], [7, 5, 4]])
    #expect(board.olderCount == 1)
  }

  @Test func piped() {
    let lines = text(of: board, width: nil)
    #expect(
      lines.filter { $0.hasSuffix(")") } == [
        "Idea (1)", "Planning (0)", "Spec (3)", "In Progress (0)", "Done / Abandoned (3)",
      ])
    #expect(lines.contains("  No tasks in Planning") && lines.contains("  T-2  bug  Task  ▶ ready-for-implementation"))
    #expect(
      lines.suffix(4).prefix(2) == ["  ── Abandoned ──", "  T-4  bug  Task"]
        && lines.last?.hasPrefix("1 older task ") == true)
    #expect(text(of: Board(tasks: [], now: Self.now), width: nil).last?.contains("transit add") == true)
  }

  @Test(arguments: [12, 40, 80, 120, 200]) func cardsFitAndTheirBordersAlign(width: Int) {
    let lines = text(of: board, width: width)
    #expect(lines.allSatisfy { $0.displayWidth <= width })
    func cells(of marks: String) -> Set<Int> {
      Set(
        lines.flatMap { line in
          line.indices.filter { marks.contains(line[$0]) }.map { String(line[..<$0]).displayWidth }
        })
    }
    #expect(cells(of: "│") == cells(of: "╭╮") && !cells(of: "│").isEmpty)
  }
}
