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
    task.number = number
    task.status = status
    task.type = .bug
    task.lastStatusChangeDate = now.adding(seconds: -minutesAgo * 60)
    task.completionDate = task.isOpen ? nil : task.lastStatusChangeDate
    return task
  }

  private let board = Board(
    tasks: [
      task(1, .spec, minutesAgo: 1, name: "日本語のとても長い名前 🚀 👩‍💻 that wraps over several lines of a card and then some more"),
      task(2, .readyForImplementation, minutesAgo: 90),
      task(3, .spec, minutesAgo: 0),
      task(4, .abandoned, minutesAgo: 1),
      task(5, .done, minutesAgo: 48 * 60),
      task(6, .done, minutesAgo: 48 * 60 + 1),
      task(7, .done, minutesAgo: 5),
      task(8, nil, minutesAgo: 5),
    ], now: now)

  private func text(of board: Board, width: Int?) -> [String] {
    let printed = PrintedBoard(board, hasProjects: true, dates: RelativeDates(now: Self.now, zone: .utc))
    return printed.lines(width: width).map { $0.rendered(for: Palette(.none)) }
  }

  /// The cells, counted from the left, in which any line has one of the marks.
  private func cells(of marks: String, in lines: [String]) -> Set<Int> {
    var cells: Set<Int> = []
    for line in lines {
      for index in line.indices where marks.contains(line[index]) { cells.insert(String(line[..<index]).displayWidth) }
    }
    return cells
  }

  @Test func columnsAreOrderedAndHoldTheLastFortyEightHours() {
    let numbers = board.columns.map { column in column.tasks.compactMap(\.number) }
    #expect(numbers == [[8], [], [2, 3, 1], [], [7, 5, 4]])
    #expect(board.olderCount == 1)
  }

  @Test func aPipedBoardListsTheTasksUnderTheirColumns() throws {
    let lines = text(of: board, width: nil)
    let headers = lines.filter { $0.hasSuffix(")") }
    #expect(headers == ["Idea (1)", "Planning (0)", "Spec (3)", "In Progress (0)", "Done / Abandoned (3)"])
    #expect(lines.contains("  No tasks in Planning"))
    #expect(lines.contains("  T-2  bug  Task  ▶ ready-for-implementation"))
    let separator = try #require(lines.firstIndex(of: "  ── Abandoned ──"))
    #expect(lines[separator + 1] == "  T-4  bug  Task")
    let footer = try #require(lines.last)
    #expect(footer.hasPrefix("1 older task "))
  }

  @Test func anEmptyBoardSaysHowToAddATask() throws {
    let footer = try #require(text(of: Board(tasks: [], now: Self.now), width: nil).last)
    #expect(footer.contains("transit add"))
  }

  @Test(arguments: [12, 40, 80, 120, 200]) func cardsFitAndTheirBordersAlign(width: Int) {
    let lines = text(of: board, width: width)
    #expect(lines.allSatisfy { $0.displayWidth <= width })
    let sides = cells(of: "│", in: lines)
    #expect(!sides.isEmpty)
    #expect(sides == cells(of: "╭╮", in: lines))
  }
}
