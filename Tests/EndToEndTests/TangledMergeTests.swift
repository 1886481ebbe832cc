import TestSupport
import Testing

/// Merges in which git's idea of the base or of the path is not the task's.
@Suite struct TangledMergeTests {
  private let cloneA: Folder
  private let cloneB: Folder
  private let path = ".transit/tasks/T-1-one.md"

  init() throws { (cloneA, cloneB) = try Sandbox().team(tasks: ["One"]) }

  private func edit(_ clone: Folder, day: Int, _ flags: String...) throws {
    try clone.at("2040-01-0\(day)T00:00:00Z").run(["transit", "edit", "1"] + flags)
    try clone.commitAll("Edit")
  }

  @Test(arguments: [true, false]) func aMovedTaskStaysOneTask(bothMove: Bool) throws {
    try cloneA.git("mv", path, ".transit/tasks/theirs.md")
    try edit(
      cloneA, day: 1, "-d", bothMove ? "Short" : String(repeating: "So long that git sees no rename.\n", count: 40))
    try cloneA.git("push", "-q")
    if bothMove { try cloneB.git("mv", path, ".transit/tasks/ours.md") }
    try edit(cloneB, day: 2, "--status", "spec")
    try cloneB.transit("sync")
    #expect(try cloneB.tasks().map(\.status) == ["spec"])
    #expect(try cloneB.task("1").path != path)
    #expect(try cloneB.status().isEmpty)
    #expect(try cloneB.json([ConflictJSON].self, "conflicts").map(\.fields) == [["description"]])
  }

  @Test(arguments: [2, 4]) func combiningAfterARebaseOfTwoCommitsKeepsEveryEdit(theirDay: Int) throws {
    try edit(cloneA, day: theirDay, "--status", "spec")
    try cloneA.git("push", "-q")
    try edit(cloneB, day: 1, "--name", "Mine")
    try edit(cloneB, day: 3, "--type", "bug")
    try cloneB.git("pull", "-q", "--rebase")
    let lostFields = theirDay == 2 ? ["status"] : ["name", "type"]
    #expect(try cloneB.json([ConflictJSON].self, "conflicts").map(\.fields) == [lostFields])
    try cloneB.transit("conflicts", "combine", "1")
    let task = try cloneB.task("1")
    #expect(task.name == "Mine")
    #expect(task.type == "bug")
    #expect(task.status == "spec")
  }

  @Test func aCrissCrossMergeByFieldsLosesNothing() throws {
    try cloneA.replace("merge: file", with: "merge: fields", in: ".transit/config.yml")
    try cloneA.commitAll("Fields")
    try cloneA.git("branch", "side")
    try edit(cloneA, day: 1, "--name", "First")
    try cloneA.shell("git tag first; git switch -q side")
    try edit(cloneA, day: 2, "--status", "spec")
    try cloneA.shell("git tag second; git merge -q first")
    try edit(cloneA, day: 3, "--name", "Second")
    try cloneA.shell("git switch -q main; git merge -q second")
    try edit(cloneA, day: 4, "--type", "bug")
    try cloneA.git("merge", "-q", "side")
    let task = try cloneA.task("1")
    #expect(task.name == "Second")
    #expect(task.type == "bug")
    #expect(task.status == "spec")
    #expect(try cloneA.json([ConflictJSON].self, "conflicts").isEmpty)
  }
}
