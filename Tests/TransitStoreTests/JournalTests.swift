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

  /// Appends entries of 200 kB each, dated `days` after the fixture's present.
  private func append(_ origin: JournalEntry.Origin, days: Int, count: Int = 1) throws {
    let contents = ArraySlice(repeating: UInt8(ascii: "A"), count: 200_000)
    let change = JournalEntry.Change(path: "p", subject: nil, before: nil, after: contents)
    let time = Fixture.now.adding(seconds: days * 86_400)
    for _ in 0..<count {
      let entry = JournalEntry(time: time, origin: origin, workTree: "", summary: "", changes: [change])
      _ = try Journal.append(entry, in: store)
    }
  }

  @Test func itIsBoundedButKeepsTheLatestUndoRecordForNinetyDays() throws {
    try append(.user, days: 0)
    try append(.automatic, days: 89, count: 30)
    let size = try folder.bytes("transit/journal").count
    #expect(size >= Journal.bound)
    #expect(size < 3 * Journal.bound)
    #expect(try Journal(in: store).lastUndoable(in: "") != nil)
    try append(.automatic, days: 91, count: 12)
    let trimmed = try Journal(in: store)
    #expect(!trimmed.entries.isEmpty)
    #expect(trimmed.lastUndoable(in: "") == nil)
  }

  @Test(arguments: [JournalEntry.Origin.user, .numbering, .automatic, .undo(of: 0), .undo(of: .max)])
  func everyOriginReadsBack(origin: JournalEntry.Origin) throws {
    try append(origin, days: 0)
    #expect(try Journal(in: store).entries.map(\.origin) == [origin])
  }

  @Test func theLatestWritesAreFoundBehindALargeOne() throws {
    try append(.user, days: 0)
    let small = JournalEntry(time: Fixture.now, origin: .user, workTree: "", summary: "Small", changes: [])
    _ = try Journal.append(small, in: store)
    #expect(try Journal(in: store, onlyLatest: true).entries == [small])
    #expect(try Journal(in: store).entries.count == 2)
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
