import Platform
import Testing
import TransitKit
import TransitPresentation

@testable import TransitBoard

/// Every screen, as text. `TRANSIT_UPDATE_SNAPSHOTS=1` rewrites the files, to be reviewed as a diff.
@Suite struct SnapshotTests {
  @Test(arguments: [40, 80, 120, 200]) func screensLookAsTheyDid(width: Int) throws {
    var board = BoardState(width: width, height: 24)
    board.select(Sample.id(6))
    let task = Sample.tasks[5]
    let comment = TaskComment(author: "Tester", date: Sample.now, isFromAgent: true, text: "Charts are *next*.")
    let added = HistoryEntry(
      date: Sample.now.adding(seconds: -7200), commit: "abc", author: "Tester", before: nil, after: task)
    _ = board.update(.notes(of: task.id, Notes(comments: [comment], history: [added])))
    let empty = BoardState(width: width, height: 14, tasks: [], projects: [])
    let screens = [
      ("board", board, ""), ("ideas", board, "hhh"), ("closed", board, "l"), ("detail", board, "\r"),
      ("add", board, "a日本語 🚀"), ("add, refused", board, "a\r"), ("edit", board, "e"),
      ("edit, metadata", board, "e\t\t\t\t\t\t\t"),
      ("comment", board, "c"), ("filter", board, "f "), ("search", board, "/CAFE"), ("settings", board, ","),
      ("project", board, ",\r"), ("history", board, "o"), ("help", board, "?"), ("empty", empty, ""),
      ("add, no project", empty, "a"), ("settings, no project", empty, ","),
    ]
    let actual = screens.map { title, state, keys in
      var state = state
      state.type(keys)
      return "=== \(title)\n\(state.text)\n"
    }

    let path = FilePath(#filePath).parent.appending("Snapshots/\(width).txt")
    if Environment.current["TRANSIT_UPDATE_SNAPSHOTS"] != nil {
      try FileSystem().write(Array(actual.joined().utf8), to: path)
    }
    let expected = try #require(try FileSystem().readText(path))
    for screen in actual where !expected.contains(screen) { Issue.record("\(path.name) lacks this screen:\n\(screen)") }
    #expect(expected.utf8.count == actual.joined().utf8.count)
  }
}
