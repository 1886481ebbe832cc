import TransitAPI
import TransitBoard
import TransitKit

extension Command {
  static let board = Command(
    name: "board", group: .tasks, summary: "Show the board; plain `transit` does too",
    options: [Filter.project, Option("print", help: "Print the board and exit")],
    examples: ["", "board --project Web"],
    details: "Tasks that wait for a person come first in their column, then the latest status change. The last column "
      + "holds the past \(Board.recentHours) hours. When piped, the board is one line for each task."
  ) { invocation, session in
    let tracker = try session.tracker("Reading tasks")
    let contents = try tracker.contents()
    var query = TaskQuery()
    query.includesClosed = true
    query.projects = try invocation.values(Filter.project).map(contents.projects.find)
    let board = Board(tasks: contents.tasks.filter(query.matches), now: session.surroundings.now)
    session.console.warn(of: contents.problems)
    try session.longResult(JSON(board), from: tracker) {
      PrintedBoard(board, hasProjects: !contents.projects.isEmpty, dates: session.dates).lines(width: session.width)
    }
  }
}
