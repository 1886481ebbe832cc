import Platform
import TestSupport
import Testing
import TransitModel
import TransitStore

@Suite struct JournalTests {
  private let folder: Folder
  private let store: Store

  init() throws {
    folder = try Sandbox().top
    store = Store(root: folder.path, gitDirectory: folder.path, commonDirectory: folder.path, files: FileSystem())
    try store.files.createFolder(store.sharedFolder)
  }

  private func append(_ origin: JournalEntry.Origin, days: Int, count: Int = 1) throws {

    for _ in 0..<count {
      let change = JournalEntry.Change(
        path: "p", subject: nil, before: nil, after: ArraySlice(repeating: 65, count: 200_000))
      _ = try Journal.append(
        JournalEntry(
          time: Fixture.now.adding(seconds: days * 86_400), origin: origin, workTree: "", summary: "", changes: [change]
        ), in: store)
    }
  }

  @Test func itIsBoundedButKeepsTheLatestUndoRecordForNinetyDays() throws {
    try append(.user, days: 0)
    try append(.automatic, days: 89, count: 30)
    #expect(try folder.bytes("transit/journal").count < 3 * Journal.bound)
    #expect(try Journal(in: store).lastUndoable(in: "") != nil)
    try append(.automatic, days: 91, count: 12)
    #expect(try Journal(in: store).lastUndoable(in: "") == nil)
  }

  @Test func theLatestWritesAreFoundBehindALargeOne() throws {
    try append(.user, days: 0)
    let small = JournalEntry(time: Fixture.now, origin: .user, workTree: "", summary: "Small", changes: [])
    _ = try Journal.append(small, in: store)
    #expect(try Journal(in: store, onlyLatest: true).entries == [small] && Journal(in: store).entries.count == 2)
  }

  @Test func losersOfMergesAreKeptForNinetyDays() throws {
    func keep(_ name: String, days: Int) throws {
      let time = Timestamp(milliseconds: SystemClock.now()).adding(seconds: days * 86_400)
      try store.keep(
        OverwrittenVersion(time: time, path: name, subject: nil, fields: ["name"], contents: [1], base: []))
    }
    try keep("old", days: 0)
    try keep("later", days: 89)
    #expect(try store.overwrittenVersions().map(\.path) == ["later", "old"])
    try keep("latest", days: 91)
    #expect(try store.overwrittenVersions().map(\.path) == ["latest", "later"])
  }
}
