import TestSupport
import Testing

@Suite struct MergeTests {
  private let a: Folder
  private let b: Folder
  private let path = ".transit/tasks/T-1-one.md"

  init() throws { (a, b) = try Sandbox().team(tasks: ["One"]) }

  private func edit(_ clone: Folder, day: Int, _ flags: String...) throws {
    try clone.at("2040-01-0\(day)T00:00:00Z").run(["transit", "edit", "1"] + flags)
    try clone.commitAll("Edit")
  }

  /// Pushes from `a` and pulls into `b`, and returns what the pull said.
  @discardableResult
  private func pull(_ style: String = "--no-rebase") throws -> String {
    try a.git("push", "-q")
    return try b.run(["git", "pull", "-q", style]).errorText
  }

  @Test(arguments: [true, false], ["--no-rebase", "--rebase"]) func theLaterWriteWinsWhole(
    oursIsLater: Bool, style: String
  ) throws {
    try edit(a, day: oursIsLater ? 1 : 2, "--name", "Theirs")
    try edit(b, day: oursIsLater ? 2 : 1, "--status", "spec")
    let (winner, loser) = try oursIsLater ? (b.read(path), a.read(path)) : (a.read(path), b.read(path))
    let said = try pull(style)
    #expect(try b.read(path) == winner && b.status().isEmpty && b.git("branch", "--show-current") == "main")
    #expect(
      said.contains("T-1") && said.contains("overwrote \(oursIsLater ? "name" : "status").")
        && said.contains("transit conflicts"))
    #expect(try b.json(ConflictJSON.self, "conflicts", "show", "1").lost == loser)

    try b.transit("conflicts", "combine", "T-1")
    #expect(
      try b.task("1").name == "Theirs" && b.task("1").status == "spec"
        && b.json([ConflictJSON].self, "conflicts").isEmpty)
    try b.transit("undo")
    try b.transit("conflicts", "restore", "T-1")
    #expect(
      try b.task("1").name == (oursIsLater ? "Theirs" : "One")
        && b.read(path).contains("modificationDate: 2040-01-02T00:00:00.003Z"))
  }

  @Test func equalTimesAreDecidedAlikeInEitherDirectionAndZone() throws {
    try edit(a, day: 1, "--name", "Alpha")
    try edit(b, day: 1, "--name", "Beta")
    try a.git("fetch", "-q", b.path.string, "main:theirs")
    try pull()
    try a.with(["TZ": "XXX-13"]).git("merge", "-q", "theirs")
    #expect(try a.read(path) == b.read(path))
  }

  @Test(arguments: [1, 3], ["--no-rebase", "--rebase"]) func anEditMadeWithoutHooksHasItsCommitsDate(
    day: Int, style: String
  ) throws {
    try edit(a, day: 2, "--name", "Stamped")
    try b.replace("name: One", with: "name: Unstamped", in: path)
    try b.at("2040-01-0\(day)T00:00:00Z").commitAll("On a web page", hooks: false)
    try b.at("2040-01-09T00:00:00Z").commitAll("A later commit to other files")
    try pull(style)
    #expect(try b.task("1").name == (day == 3 ? "Unstamped" : "Stamped"))
  }

  @Test func aCherryPickedEditIsDatedToo() throws {
    try b.git("switch", "-qc", "side")
    try b.replace("name: One", with: "name: Unstamped", in: path)
    try b.at("2040-01-03T00:00:00Z").commitAll("Picked", hooks: false)
    try b.commitAll("Later")
    try b.git("switch", "-q", "main")
    try edit(b, day: 2, "--name", "Stamped")
    try b.git("cherry-pick", "side^")
    #expect(try b.task("1").name == "Unstamped")
  }

  @Test func storingANumberIsNotAWrite() throws {
    let task = try a.add("Two", "--offline")
    try a.commitAll("Add", hooks: false)
    try a.git("push", "-q", "--no-verify")
    try b.git("-c", "core.hooksPath=/dev/null", "pull", "-q")
    try b.at("2040-01-01T00:00:00Z").transit("edit", task.taskId, "--name", "Edited")
    try b.commitAll("Edit", hooks: false)
    try a.at("2040-01-02T00:00:00Z").transit("sync")
    #expect(try !pull().contains("overwrote"))
    #expect(try b.read(task.path).contains("displayId: 2\nname: Edited"))
  }

  @Test func anAutostashedEditIsNeverLost() throws {
    try edit(a, day: 2, "--name", "Theirs")
    try b.replace("name: One", with: "name: Typed", in: path)
    try b.commitAll("Unrelated", hooks: false)
    try b.git("reset", "-q", "HEAD^")
    try a.git("push", "-q")
    try b.at("2040-01-03T00:00:00Z").git("pull", "-q", "--rebase", "--autostash")
    #expect(try b.transit("list").errorText.contains("overwrote name") && b.transit("list").errorText.isEmpty)
    #expect(try b.task("1").name == "Typed", "a hand edit in no commit counts as now")

    try b.at("2040-01-04T00:00:00Z").transit("edit", "1", "--name", "Stashed")
    try edit(a, day: 5, "--name", "Latest")
    try a.git("push", "-q")
    try b.at("2040-01-06T00:00:00Z").git("pull", "-q", "--rebase", "--autostash")
    #expect(
      try b.task("1").name == "Latest"
        && b.json(ConflictJSON.self, "conflicts", "show", "1").lost?.contains("Stashed") == true)
  }

  @Test func twoClonesThatAddOneProjectAgree() throws {
    try a.at("2040-01-02T00:00:00Z").transit("project", "add", "App", "--color", "red")
    try b.at("2040-01-01T00:00:00Z").transit("project", "add", "app", "--color", "teal")
    for clone in [a, b] { try clone.commitAll("Project") }
    try pull()
    #expect(try b.json([ProjectJSON].self, "project").map(\.name) == ["App", "Web"])
  }

  @Test(arguments: [true, false]) func twoTasksAtOnePathAreBothKept(useIndex: Bool) throws {
    for (clone, name) in [(a, "Theirs"), (b, "Ours")] {
      try clone.write(".transit/tasks/todo.md", "# \(name)\n")
      try clone.commitAll("Add")
    }
    #expect(throws: Folder.Failure.self) { try pull() }
    if !useIndex { try b.commitAll("With markers", hooks: false) }
    try b.transit("resolve")
    try b.commitAll("Merge")
    #expect(
      try b.tasks().map(\.name) == ["One", "Theirs", "Ours"] && b.tasks().map(\.displayId) == [1, 2, 3]
        && b.transit("doctor").succeeded)
  }

  @Test func aTaskMistakenForARenameIsKept() throws {
    let body = String(repeating: "The same long description.\n", count: 30)
    try edit(a, day: 1, "-d", body)
    try pull()
    try edit(b, day: 3, "--name", "Edited")
    try a.git("rm", "-q", path)
    try a.add("Similar", "-d", body)
    try a.commitAll("Replace")
    try a.git("push", "-q")
    try b.transit("sync")
    #expect(try b.tasks().map(\.name) == ["Edited", "Similar"] && b.task("2").path == ".transit/tasks/T-2-similar.md")
  }

  @Test(arguments: ["--no-rebase", "--rebase"]) func resolveStandsInForAMissingDriver(style: String) throws {
    try b.git("config", "--remove-section", "merge.transit")
    try edit(a, day: 1, "--name", "Theirs")
    try edit(b, day: 2, "--status", "spec")
    let winner = try b.read(path)
    #expect(throws: Folder.Failure.self) { try pull(style) }
    #expect(
      try b.task("1").problems.count == 1 && b.failure("done", "1").code == "INVALID_FILE"
        && b.failure("sync").code == "GIT_FAILED")
    try b.transit("resolve")
    try b.git(style == "--rebase" ? "rebase" : "merge", "--continue")
    #expect(
      try b.read(path) == winner && b.status().isEmpty
        && b.json([ConflictJSON].self, "conflicts").map(\.fields) == [["name"]])
  }

  @Test func anEditBeatsADeletion() throws {
    try edit(a, day: 1, "--name", "Edited")
    try b.git("rm", "-q", path)
    try b.commitAll("Delete")
    #expect(throws: Folder.Failure.self) { try pull() }
    try b.transit("resolve")
    #expect(try b.task("1").name == "Edited" && b.status() == "A  \(path)")
  }

  @Test func aBrokenExecutableLeavesMarkersAndLosesNothing() throws {
    try edit(a, day: 1, "--name", "Theirs")
    try edit(b, day: 2, "--name", "Ours")
    try a.git("push", "-q")
    try b.shell("rm ../bin/transit")
    try b.sandbox.top.write("bin/transit", "#!/bin/sh\nexit 1\n", executable: true)
    #expect(
      try !b.attempt("git", "pull", "--no-rebase").succeeded
        && b.read(path).contains("name: Ours\n=======\nname: Theirs"))
  }

  @Test(arguments: ["--no-rebase", "--rebase"]) func mergingByFields(style: String) throws {
    try a.replace("merge: file", with: "merge: fields", in: ".transit/config.yml")
    try edit(a, day: 1, "-d", "- [ ] a\n- [ ] b", "--tag", "old", "--meta", "both=0")
    try pull()
    try a.replace("type: feature", with: "type: feature\nowner: me", in: path)
    try edit(
      a, day: 2, "--status", "done", "-d", "- [x] a\n- [ ] b", "--untag", "old", "--tag", "x", "--meta", "a=1",
      "--meta", "both=a")
    try edit(b, day: 3, "--name", "Ours", "-d", "- [ ] a\n- [x] b", "--tag", "y", "--meta", "b=1", "--meta", "both=b")
    #expect(try pull(style).contains("overwrote metadata both."))
    let task = try b.task("1")
    #expect(
      task.name == "Ours" && task.status == "done" && task.completionDate == "2040-01-02T00:00:00Z"
        && task.lastStatusChangeDate == task.completionDate)
    #expect(
      task.description == "- [x] a\n- [x] b" && task.tags == ["y", "x"]
        && task.metadata == ["a": "1", "b": "1", "both": "b"])
    #expect(
      try b.read(path).contains("owner: me\n") && b.read(path).contains("modificationDate: 2040-01-03T00:00:00.001Z"))
  }
}
