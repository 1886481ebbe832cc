import Platform
import Terminal
import TransitBoard
import TransitKit
import TransitOperations
import TransitPresentation
import TransitWeb
import UnicodeText

extension Command {
  static let board = Command(
    name: "board", group: .tasks, summary: "Open the board; plain `transit` does too",
    options: Filter.conditions + [Filter.sort, Filter.allBranches, printOnly, html],
    examples: ["", "board --project Web", "board --print --type bug", "board --html board.html"],
    details:
      "On a terminal the board is interactive, shows all branches, and ? lists its keys. When piped, it lists the tasks under their columns. "
      + "Tasks that wait for a person come first in their column, then the latest status change, unless you give --sort. The last column "
      + "holds the past \(Board.recentHours) hours."
  ) { invocation, session in
    let tracker = try session.tracker("Reading tasks")
    let query = try Filter.query(from: invocation, session: session, includingClosed: true)
    let order = invocation.has(Filter.sort) ? query.order : nil
    let wantsText = session.wantsJSON || invocation.has(printOnly) || invocation.has(html)
    if session.console.allowsFullScreen, !wantsText {
      return try openBoard(of: tracker, query: query, order: order, session)
    }

    let reader = tracker.reader.onAllBranches(invocation.has(Filter.allBranches))
    let (board, problems) = try reader.board(of: query, order: order)
    session.console.warn(of: problems)
    if let file = invocation.value(html) {
      let page = HTMLBoard.snapshot(of: board, comments: try reader.comments(), context: session.context)
      return try write(page, to: file, session)
    }
    let hasProjects = try !board.isEmpty || !tracker.projects().isEmpty
    try session.longResult(JSON(board), from: tracker) {
      PrintedBoard(board, hasProjects: hasProjects, dates: session.dates).lines(width: session.width)
    }
  }

  private static let html = Option(
    "html", value: .path("FILE"), help: "Write the board as one HTML page; - is standard output")
  private static let printOnly = Option("print", help: "Print the board and exit")

  private static func write(_ page: String, to file: String, _ session: Session) throws {
    guard file != "-" else { return try session.console.write(document: page) }
    let files = session.context.files
    let path = session.context.directory.appending(file).resolved
    if let status = try files.status(of: path), status.kind != .file {
      throw TransitError(
        .invalidInput, "\(file.quoted) is not a regular file.", fix: "Name a file, or - for standard output.")
    }
    try files.createFolder(path.parent)
    try files.replace(path, with: Array(page.utf8))
    try session.result(["path": .string(path.string)]) { ["Wrote the board to \(file)"] }
  }

  private static func openBoard(of tracker: Tracker, query: TaskQuery, order: TaskQuery.Order?, _ session: Session)
    throws
  {
    let console = session.console
    console.progress.stop()
    let palette = Palette(
      console.outputDepth == .none ? .monochrome : console.outputDepth,
      background: Palette.background(fromColorFGBG: session.context.environment["COLORFGBG"]))
    var board = try InteractiveBoard(tracker: tracker, query: query, order: order, palette: palette) {
      defer { console.progress.stop() }
      return try editInEditor($0, session)
    }
    try board.run()
  }
}
