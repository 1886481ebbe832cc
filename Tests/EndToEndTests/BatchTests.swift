import TestSupport
import Testing

/// `log` and `export` work through a large tracker in batches, and nothing may fall between two of those.
@Suite struct BatchTests {
  private struct Numbered: Decodable {
    let displayId: Int
  }

  private struct Backup: Decodable {
    let tasks: [Numbered]
  }

  @Test func everyTaskIsInTheLogAndInTheBackup() throws {
    let numbers = Array(1...5001)
    let repo = try Sandbox().tracker()
    try repo.write("../tasks.csv", "name\n" + numbers.map { "Task \($0)\n" }.joined())
    try repo.transit("import", "../tasks.csv")
    try repo.commitAll("Import", hooks: false)
    #expect(try repo.json([Numbered].self, "log").map(\.displayId) == numbers.reversed())
    #expect(try repo.json(Backup.self, "export").tasks.map(\.displayId) == numbers)
  }
}
