import Terminal
import TransitAPI
import TransitBoard
import TransitKit

extension Command {
  static let board = Command(
    name: "board", group: .tasks, summary: "Open the board; plain `transit` does too",
    options: [Filter.project, printOnly],
    examples: ["", "board --project Web", "board --print"],
    details: "On a terminal the board is interactive, and ? lists its keys. When piped, it is one line for each task. "
      + "Tasks that wait for a person come first in their column, then the latest status change. The last column "
      + "holds the past \(Board.recentHours) hours."
  ) { invocation, session in
    let tracker = try session.tracker("Reading tasks")
    let projects = try invocation.values(Filter.project).map(tracker.projects().find)
    if session.console.allowsFullScreen, !session.wantsJSON, !invocation.has(printOnly) {
      return try openBoard(of: tracker, filteredBy: projects, session)
    }
    let contents = try tracker.contents()
    var query = TaskQuery()
    query.includesClosed = true
    query.projects = projects
    let board = Board(tasks: contents.tasks.filter(query.matches), now: session.surroundings.now)
    session.console.warn(of: contents.problems)
    try session.longResult(JSON(board), from: tracker) {
      PrintedBoard(board, hasProjects: !contents.projects.isEmpty, dates: session.dates).lines(width: session.width)
    }
  }

  private static let printOnly = Option("print", help: "Print the board and exit")

  private static func openBoard(of tracker: Tracker, filteredBy projects: [Project], _ session: Session) throws {
    let console = session.console
    console.progress.stop()
    let palette = Palette(
      console.outputDepth == .none ? .monochrome : console.outputDepth,
      background: Palette.background(fromColorFGBG: session.surroundings.environment["COLORFGBG"]))
    var board = try InteractiveBoard(tracker: tracker, projects: projects, palette: palette, version: Main.version) {
      defer { console.progress.stop() }
      return try editInEditor($0, session)
    }
    try board.run()
  }
}
