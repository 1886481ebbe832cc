import TestSupport
import Testing

/// The clone whose edit lost a merge in another clone hears of that when it pulls.
@Suite struct OverwrittenByPullTests {
  private let first: Folder
  private let second: Folder

  init() throws { (first, second) = try Sandbox().team(tasks: ["One", "Two"]) }

  private static let pulls = [
    "transit sync", "git pull -q --no-rebase",
    "echo a > a.txt; git add a.txt; git commit -qm Code; git pull -q --rebase",
  ]

  @Test(arguments: [false, true], pulls) func theLoserIsToldAndCanBringItBack(rebases: Bool, pull: String) throws {
    try first.shell("transit edit 1 --name Renamed; transit sync")
    try second.git("config", "pull.rebase", String(rebases))
    try second.shell("transit start 1; transit sync")
    let result = try first.shell(pull)
    #expect((result.text + result.errorText).contains("a later write overwrote name"))
    #expect(try first.json([ConflictJSON].self, "conflicts").map(\.fields) == [["name"]])
    try first.transit("conflicts", "combine", "1")
    #expect(try [first.task("1").name, first.task("1").status] == ["Renamed", "in-progress"])
  }

  @Test(arguments: [false, true]) func soItIsWhenBothChangedOneField(rebases: Bool) throws {
    try first.shell("transit edit 1 --name Mine; transit sync")
    try second.transit("edit", "1", "--name", "Theirs")
    try second.with(["GIT_AUTHOR_DATE": "2020-01-01T00:00:00Z"]).commitAll("Rename")
    try second.shell("git pull -q --rebase=\(rebases) --no-edit; git push -q")
    #expect(try first.json(SyncJSON.self, "sync").overwritten == 1)
    #expect(try first.json(SyncJSON.self, "sync").overwritten == 0)
  }

  @Test(arguments: ["edit 1 --name Theirs", "edit 1 --name One", "start 1"])
  func anEditThatBuiltOnOursIsNoLoss(command: String) throws {
    try first.shell("transit edit 1 --name Mine; transit sync")
    try second.shell("transit sync; transit \(command)")
    try first.shell("transit edit 2 --tag a; transit sync")
    try second.transit("sync")
    try first.transit("sync")
    #expect(try first.json([ConflictJSON].self, "conflicts").isEmpty)
  }
}
