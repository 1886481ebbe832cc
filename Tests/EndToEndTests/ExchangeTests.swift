import TestSupport
import Testing

@Suite struct ExchangeTests {
  /// Sixty tasks in the format of todo.txt.
  private let list = (1...60).map { "2020-01-01 Errand \($0) +Home\n" }.joined()

  @Test func anImportIsOneAllocationAndOneUndo() throws {
    let repo = try Sandbox().tracker(tasks: ["Mine"]).with(input: list.utf8)
    let files = try repo.trackerFiles()
    #expect(try repo.json(ImportJSON.self, "import", "-", "--dry-run").created == 60)
    #expect(try repo.trackerFiles() == files)
    #expect(try repo.git("rev-list", "--count", "refs/transit/counter") == "1")
    #expect(
      try repo.transit("import", "-").text.hasPrefix("Imported from todotxt: 60 created (T-2 to T-61), 0 skipped"))
    #expect(try repo.git("rev-list", "--count", "refs/transit/counter") == "2")
    #expect(try repo.task("61").name == "Errand 60")
    #expect(try repo.transit("undo").text.contains("61 files deleted"))
    #expect(try repo.trackerFiles() == files)
    #expect(try repo.transit("doctor").succeeded)

    try repo.transit("import", "-")
    #expect(try repo.commitAll("Import").isEmpty)
    #expect(try repo.status().isEmpty)
    try repo.transit("undo")
    #expect(try repo.tasks().count { $0.status == "abandoned" } == 60)
  }

  @Test(arguments: [true, false]) func aLateImportInAnotherCloneNeverBeatsAnEdit(isOnline: Bool) throws {
    let (cloneA, cloneB) = try Sandbox().team()
    try cloneA.with(input: list.utf8).transit("import", "-")
    try cloneA.shell("transit edit 1 --name Edited && transit project edit Home --color teal && transit sync")
    try cloneB.transit("config", "sync", String(isOnline))
    try cloneB.with(input: list.utf8).transit("import", "-")
    try cloneB.shell("git config transit.sync true && transit sync")
    #expect(try cloneB.tasks().map(\.displayId) == Array(1...60))
    #expect(try cloneB.task("1").name == "Edited")
    #expect(try cloneB.read(".transit/projects/home.md").contains("teal"))
    #expect(try cloneB.with(input: list.utf8).json(ImportJSON.self, "import", "-").created == 0)
  }

  @Test(.enabled(if: Machine.has("task"), "needs Taskwarrior")) func aRealTaskwarriorExport() throws {
    let repo = try Sandbox().tracker()
    try repo.shell(
      """
      printf 'confirmation=off\\nuda.size.type=numeric\\n' > ~/.taskrc
      task add 'Écrire: "it"' project:Home +desk due:2040-01-15 priority:H size:3
      task 1 annotate Half way && task 1 start
      task add Second depends:1 && task add Third && task 3 done && task add Weekly recur:weekly due:2040-01-01
      task export | transit import -
      """)
    let tasks = try repo.tasks()
    let listed = try #require(tasks.first { $0.name == "Écrire: \"it\"" })
    let first = try repo.task(listed.taskId)
    #expect(first.status == "in-progress")
    #expect(first.due == "2040-01-15")
    #expect(first.tags == ["desk"])
    #expect(first.projectName == "Home")
    #expect(first.comments?.map(\.text) == ["Half way"])
    #expect(first.metadata?["import.size"] == "3")
    #expect(first.metadata?["import.priority"] == "H")
    #expect(tasks.first { $0.name == "Third" }?.status == "done")
    #expect(tasks.first { $0.name == "Second" }?.metadata?["import.dependencies"] != nil)
    #expect(try repo.shell("task export | transit import -").text.contains(" 0 created"))
  }

  @Test func aFilteredBackupIsPartialAndCannotOverwrite() throws {
    let repo = try Sandbox().tracker(tasks: ["One", "<b>Two"])
    try repo.shell(
      "transit abandon 2 && transit export --status idea > ../part.json && transit export --sort name > ../whole.json")
    #expect(try repo.failure("import", "../part.json", "--mode", "overwrite").hint.contains("partial"))
    #expect(try repo.json(ImportJSON.self, "import", "../whole.json", "--mode", "overwrite").skipped == 2)
    #expect(
      try repo.transit("export", "--format", "markdown").text.hasSuffix(
        "## Done / Abandoned (1)\n\n- [x] **T-2** ~~\\<b\\>Two~~ (Web, feature, abandoned)\n"))
  }
}
