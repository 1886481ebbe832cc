import Platform
import Testing
import TransitKit

@testable import TransitBoard

/// Every screen, as text. `TRANSIT_UPDATE_SNAPSHOTS=1` rewrites the files, to be reviewed as a diff.
@Suite struct SnapshotTests {
  @Test(arguments: [40, 80, 120, 200]) func screensLookAsTheyDid(width: Int) throws {
    let actual = try screens(width: width).map { title, board in "=== \(title)\n\(board.text)\n" }
    let path = FilePath(#filePath).parent.appending("Snapshots/\(width).txt")
    if Environment.current["TRANSIT_UPDATE_SNAPSHOTS"] != nil {
      try FileSystem().write(Array(actual.joined().utf8), to: path)
    }
    let expected = try #require(try FileSystem().readText(path))
    for screen in actual where !expected.contains(screen) { Issue.record("\(path.name) lacks this screen:\n\(screen)") }
    #expect(expected.utf8.count == actual.joined().utf8.count)
  }

  private func screens(width: Int) throws -> [(title: String, board: BoardState)] {
    let board = boardWithNotes(width: width)
    let empty = BoardState(width: width, height: 14, tasks: [], projects: [])
    var editingMetadata = board.typing("e")
    try editingMetadata.tab(to: "Metadata")
    var planned = BoardState(width: width, height: 24, tasks: Sample.plan)
    planned.select(Sample.plan[2].id)
    return [
      ("board", board),
      ("ideas", board.typing("hhh")),
      ("closed", board.typing("l")),
      ("detail", board.typing(Keys.enter)),
      ("add", board.typing("a日本語 🚀")),
      ("add, refused", board.typing("a" + Keys.enter)),
      ("edit", board.typing("e")),
      ("edit, metadata", editingMetadata),
      ("comment", board.typing("c")),
      ("filter", board.typing("f ")),
      ("search", board.typing("/CAFE")),
      ("settings", board.typing(",")),
      ("project", board.typing("," + Keys.enter)),
      ("history", board.typing("o")),
      ("help", board.typing("?")),
      ("compact, marked", planned.typing("z ")),
      ("status picker", board.typing("mre")),
      ("blocker picker", planned.typing("B")),
      ("plan", planned),
      ("plan, detail", planned.typing(Keys.enter)),
      ("plan, half-typed search", planned.typing("/type:bu")),
      ("empty", empty),
      ("add, no project", empty.typing("a")),
      ("settings, no project", empty.typing(",")),
    ]
  }

  /// The sample board, with a task selected that has a comment and a history.
  private func boardWithNotes(width: Int) -> BoardState {
    let task = Sample.darkMode
    let comment = TaskComment(author: "Tester", date: Sample.now, isFromAgent: true, text: "Charts are *next*.")
    let added = HistoryEntry(
      date: Sample.now.adding(seconds: -7200), commit: "abc", author: "Tester", before: nil, after: task)
    var board = BoardState(width: width, height: 24)
    board.select(task.id)
    _ = board.update(.notes(of: task.id, Notes(comments: [comment], history: [added])))
    return board
  }
}
