import TestSupport
import Testing

@Suite struct MergeTests {
  private let cloneA: Folder
  private let cloneB: Folder
  private let path = ".transit/tasks/T-1-one.md"

  init() throws { (cloneA, cloneB) = try Sandbox().team(tasks: ["One"]) }

  private func edit(_ clone: Folder, day: Int, _ flags: String...) throws {
    try clone.at("2040-01-0\(day)T00:00:00Z").run(["transit", "edit", "1"] + flags)
    try clone.commitAll("Edit")
  }

  /// Pushes from `cloneA` and pulls into `cloneB`, and returns what the pull said.
  @discardableResult
  private func pull(_ style: String = "--no-rebase") throws -> String {
    try cloneA.git("push", "-q")
    return try cloneB.run(["git", "pull", "-q", style]).errorText
  }

  @Test(arguments: [true, false], ["--no-rebase", "--rebase"]) func theLaterWriteWinsWhole(
    oursIsLater: Bool, style: String
  ) throws {
    try edit(cloneA, day: oursIsLater ? 1 : 2, "--name", "Theirs")
    try edit(cloneB, day: oursIsLater ? 2 : 1, "--status", "spec")
    let ours = try cloneB.read(path)
    let theirs = try cloneA.read(path)
    let winner = oursIsLater ? ours : theirs
    let loser = oursIsLater ? theirs : ours
    let said = try pull(style)
    #expect(try cloneB.read(path) == winner)
    #expect(try cloneB.status().isEmpty)
    #expect(try cloneB.git("branch", "--show-current") == "main")
    #expect(said.contains("T-1"))
    #expect(said.contains("overwrote \(oursIsLater ? "name" : "status")."))
    #expect(said.contains("transit conflicts"))
    #expect(try cloneB.json(ConflictJSON.self, "conflicts", "show", "1").lost == loser)

    try cloneB.transit("conflicts", "combine", "T-1")
    #expect(try cloneB.task("1").name == "Theirs")
    #expect(try cloneB.task("1").status == "spec")
    #expect(try cloneB.json([ConflictJSON].self, "conflicts").isEmpty)
    try cloneB.transit("undo")
    try cloneB.transit("conflicts", "restore", "T-1")
    #expect(try cloneB.task("1").name == (oursIsLater ? "Theirs" : "One"))
    #expect(try cloneB.read(path).contains("modificationDate: 2040-01-02T00:00:00.003Z"))
  }

  @Test func equalTimesAreDecidedAlikeInEitherDirectionAndZone() throws {
    try edit(cloneA, day: 1, "--name", "Alpha")
    try edit(cloneB, day: 1, "--name", "Beta")
    try cloneA.git("fetch", "-q", cloneB.path.string, "main:theirs")
    try pull()
    try cloneA.with(["TZ": "XXX-13"]).git("merge", "-q", "theirs")
    #expect(try cloneA.read(path) == cloneB.read(path))
  }

  @Test(arguments: [1, 3], ["--no-rebase", "--rebase"]) func anEditMadeWithoutHooksHasItsCommitsDate(
    day: Int, style: String
  ) throws {
    try edit(cloneA, day: 2, "--name", "Stamped")
    try cloneB.replace("name: One", with: "name: Unstamped", in: path)
    try cloneB.at("2040-01-0\(day)T00:00:00Z").commitAll("On a web page", hooks: false)
    try cloneB.at("2040-01-09T00:00:00Z").commitAll("A later commit to other files")
    try pull(style)
    #expect(try cloneB.task("1").name == (day == 3 ? "Unstamped" : "Stamped"))
  }

  @Test func aCherryPickedEditIsDatedToo() throws {
    try cloneB.git("switch", "-qc", "side")
    try cloneB.replace("name: One", with: "name: Unstamped", in: path)
    try cloneB.at("2040-01-03T00:00:00Z").commitAll("Picked", hooks: false)
    try cloneB.commitAll("Later")
    try cloneB.git("switch", "-q", "main")
    try edit(cloneB, day: 2, "--name", "Stamped")
    try cloneB.git("cherry-pick", "side^")
    #expect(try cloneB.task("1").name == "Unstamped")
  }

  @Test func storingANumberIsNotAWrite() throws {
    let task = try cloneA.add("Two", "--offline")
    try cloneA.commitAll("Add", hooks: false)
    try cloneA.git("push", "-q", "--no-verify")
    try cloneB.git("-c", "core.hooksPath=/dev/null", "pull", "-q")
    try cloneB.at("2040-01-01T00:00:00Z").transit("edit", task.taskId, "--name", "Edited")
    try cloneB.commitAll("Edit", hooks: false)
    try cloneA.at("2040-01-02T00:00:00Z").transit("sync")
    #expect(try !pull().contains("overwrote"))
    #expect(try cloneB.read(task.path).contains("displayId: 2\nname: Edited"))
  }

  @Test func anAutostashedEditIsNeverLost() throws {
    try edit(cloneA, day: 2, "--name", "Theirs")
    try cloneB.replace("name: One", with: "name: Typed", in: path)
    try cloneB.commitAll("Unrelated", hooks: false)
    try cloneB.git("reset", "-q", "HEAD^")
    try cloneA.git("push", "-q")
    try cloneB.at("2040-01-03T00:00:00Z").git("pull", "-q", "--rebase", "--autostash")
    #expect(try cloneB.transit("list").errorText.contains("overwrote name"))
    #expect(try cloneB.transit("list").errorText.isEmpty)
    #expect(try cloneB.task("1").name == "Typed", "a hand edit in no commit counts as now")

    try cloneB.at("2040-01-04T00:00:00Z").transit("edit", "1", "--name", "Stashed")
    try edit(cloneA, day: 5, "--name", "Latest")
    try cloneA.git("push", "-q")
    try cloneB.at("2040-01-06T00:00:00Z").git("pull", "-q", "--rebase", "--autostash")
    #expect(try cloneB.task("1").name == "Latest")
    #expect(try cloneB.json(ConflictJSON.self, "conflicts", "show", "1").lost?.contains("Stashed") == true)
  }

  @Test func twoClonesThatAddOneProjectAgree() throws {
    try cloneA.at("2040-01-02T00:00:00Z").transit("project", "add", "App", "--color", "red")
    try cloneB.at("2040-01-01T00:00:00Z").transit("project", "add", "app", "--color", "teal")
    for clone in [cloneA, cloneB] { try clone.commitAll("Project") }
    try pull()
    #expect(try cloneB.json([ProjectJSON].self, "project").map(\.name) == ["App", "Web"])
  }

  @Test(arguments: [true, false]) func twoTasksAtOnePathAreBothKept(useIndex: Bool) throws {
    for (clone, name) in [(cloneA, "Theirs"), (cloneB, "Ours")] {
      try clone.write(".transit/tasks/todo.md", "# \(name)\n")
      try clone.commitAll("Add")
    }
    #expect(throws: Folder.Failure.self) { try pull() }
    if !useIndex { try cloneB.commitAll("With markers", hooks: false) }
    try cloneB.transit("resolve")
    try cloneB.commitAll("Merge")
    #expect(try cloneB.tasks().map(\.name) == ["One", "Theirs", "Ours"])
    #expect(try cloneB.tasks().map(\.displayId) == [1, 2, 3])
    #expect(try cloneB.transit("doctor").succeeded)
  }

  @Test func aTaskMistakenForARenameIsKept() throws {
    let body = String(repeating: "The same long description.\n", count: 30)
    try edit(cloneA, day: 1, "-d", body)
    try pull()
    try edit(cloneB, day: 3, "--name", "Edited")
    try cloneA.git("rm", "-q", path)
    try cloneA.add("Similar", "-d", body)
    try cloneA.commitAll("Replace")
    try cloneA.git("push", "-q")
    try cloneB.transit("sync")
    #expect(try cloneB.tasks().map(\.name) == ["Edited", "Similar"])
    #expect(try cloneB.task("2").path == ".transit/tasks/T-2-similar.md")
  }

  @Test(arguments: ["--no-rebase", "--rebase"]) func resolveStandsInForAMissingDriver(style: String) throws {
    try cloneB.git("config", "--remove-section", "merge.transit")
    try edit(cloneA, day: 1, "--name", "Theirs")
    try edit(cloneB, day: 2, "--status", "spec")
    let winner = try cloneB.read(path)
    #expect(throws: Folder.Failure.self) { try pull(style) }
    #expect(try cloneB.task("1").problems.count == 1)
    #expect(try cloneB.failure("done", "1").code == "INVALID_FILE")
    #expect(try cloneB.failure("sync").code == "GIT_FAILED")
    try cloneB.transit("resolve")
    try cloneB.git(style == "--rebase" ? "rebase" : "merge", "--continue")
    #expect(try cloneB.read(path) == winner)
    #expect(try cloneB.status().isEmpty)
    #expect(try cloneB.json([ConflictJSON].self, "conflicts").map(\.fields) == [["name"]])
  }

  @Test func anEditBeatsADeletion() throws {
    try edit(cloneA, day: 1, "--name", "Edited")
    try cloneB.git("rm", "-q", path)
    try cloneB.commitAll("Delete")
    #expect(throws: Folder.Failure.self) { try pull() }
    try cloneB.transit("resolve")
    #expect(try cloneB.task("1").name == "Edited")
    #expect(try cloneB.status() == "A  \(path)")
  }

  @Test func aBrokenExecutableLeavesMarkersAndLosesNothing() throws {
    try edit(cloneA, day: 1, "--name", "Theirs")
    try edit(cloneB, day: 2, "--name", "Ours")
    try cloneA.git("push", "-q")
    try cloneB.shell("rm ../bin/transit")
    try cloneB.sandbox.top.write("bin/transit", "#!/bin/sh\nexit 1\n", executable: true)
    #expect(try !cloneB.attempt("git", "pull", "--no-rebase").succeeded)
    #expect(try cloneB.read(path).contains("name: Ours\n=======\nname: Theirs"))
  }

  @Test(arguments: ["--no-rebase", "--rebase"]) func mergingByFields(style: String) throws {
    try cloneA.replace("merge: file", with: "merge: fields", in: ".transit/config.yml")
    try edit(cloneA, day: 1, "-d", "- [ ] a\n- [ ] b", "--tag", "old", "--meta", "both=0")
    try pull()
    try cloneA.replace("type: feature", with: "type: feature\nowner: me", in: path)
    try edit(
      cloneA, day: 2, "--status", "done", "-d", "- [x] a\n- [ ] b", "--untag", "old", "--tag", "x", "--meta", "a=1",
      "--meta", "both=a")
    try edit(
      cloneB, day: 3, "--name", "Ours", "-d", "- [ ] a\n- [x] b", "--tag", "y", "--meta", "b=1", "--meta", "both=b")
    #expect(try pull(style).contains("overwrote metadata both."))
    let task = try cloneB.task("1")
    #expect(task.name == "Ours")
    #expect(task.status == "done")
    #expect(task.completionDate == "2040-01-02T00:00:00Z")
    #expect(task.lastStatusChangeDate == task.completionDate)
    #expect(task.description == "- [x] a\n- [x] b")
    #expect(task.tags == ["y", "x"])
    #expect(task.metadata == ["a": "1", "b": "1", "both": "b"])
    #expect(try cloneB.read(path).contains("owner: me\n"))
    #expect(try cloneB.read(path).contains("modificationDate: 2040-01-03T00:00:00.001Z"))
  }
}
