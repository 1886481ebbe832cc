import TestSupport
import Testing

/// Merges in which git's idea of the base or of the path is not the task's.
@Suite struct TangledMergeTests {
  private let a: Folder
  private let b: Folder
  private let path = ".transit/tasks/T-1-one.md"

  init() throws { (a, b) = try Sandbox().team(tasks: ["One"]) }

  private func edit(_ clone: Folder, day: Int, _ flags: String...) throws {
    try clone.at("2040-01-0\(day)T00:00:00Z").run(["transit", "edit", "1"] + flags)
    try clone.commitAll("Edit")
  }

  @Test(arguments: [true, false]) func aMovedTaskStaysOneTask(bothMove: Bool) throws {
    try a.git("mv", path, ".transit/tasks/theirs.md")
    try edit(a, day: 1, "-d", bothMove ? "Short" : String(repeating: "So long that git sees no rename.\n", count: 40))
    try a.git("push", "-q")
    if bothMove { try b.git("mv", path, ".transit/tasks/ours.md") }
    try edit(b, day: 2, "--status", "spec")
    try b.transit("sync")
    #expect(try b.tasks().map(\.status) == ["spec"] && b.task("1").path != path && b.status().isEmpty)
    #expect(try b.json([ConflictJSON].self, "conflicts").map(\.fields) == [["description"]])
  }

  @Test(arguments: [2, 4]) func combiningAfterARebaseOfTwoCommitsKeepsEveryEdit(theirDay: Int) throws {
    try edit(a, day: theirDay, "--status", "spec")
    try a.git("push", "-q")
    try edit(b, day: 1, "--name", "Mine")
    try edit(b, day: 3, "--type", "bug")
    try b.git("pull", "-q", "--rebase")
    #expect(
      try b.json([ConflictJSON].self, "conflicts").map(\.fields) == [theirDay == 2 ? ["status"] : ["name", "type"]])
    try b.transit("conflicts", "combine", "1")
    let task = try b.task("1")
    #expect(task.name == "Mine" && task.type == "bug" && task.status == "spec")
  }

  @Test func aCrissCrossMergeByFieldsLosesNothing() throws {
    try a.replace("merge: file", with: "merge: fields", in: ".transit/config.yml")
    try a.commitAll("Fields")
    try a.git("branch", "side")
    try edit(a, day: 1, "--name", "First")
    try a.shell("git tag first; git switch -q side")
    try edit(a, day: 2, "--status", "spec")
    try a.shell("git tag second; git merge -q first")
    try edit(a, day: 3, "--name", "Second")
    try a.shell("git switch -q main; git merge -q second")
    try edit(a, day: 4, "--type", "bug")
    try a.git("merge", "-q", "side")
    let task = try a.task("1")
    #expect(
      try task.name == "Second" && task.type == "bug" && task.status == "spec"
        && a.json([ConflictJSON].self, "conflicts").isEmpty)
  }
}
