import TestSupport
import Testing

/// Plans that two clones change at once.
@Suite struct PlanningTogetherTests {
  private let cloneA: Folder
  private let cloneB: Folder

  init() throws { (cloneA, cloneB) = try Sandbox().team(tasks: ["One", "Two", "Three", "Four"]) }

  private func exchange() throws {
    for clone in [cloneA, cloneB, cloneA] { try clone.transit("sync") }
  }

  @Test func twoHalvesOfACycleMergeAndBlockBothTasks() throws {
    try cloneA.transit("edit", "1", "--blocked-by", "2")
    try cloneB.transit("edit", "2", "--blocked-by", "1")
    try exchange()
    for clone in [cloneA, cloneB] {
      let tasks = try clone.tasks()
      #expect(tasks.map(\.blocked) == [true, true, false, false])
      #expect(tasks.map(\.notices.count) == [1, 1, 0, 0])
      #expect(try clone.transit("doctor").text.contains("T-1 is in a cycle"))
      #expect(try clone.transit("tree").text.contains("in a cycle"))
    }
    // The cycle stands in the way of no other change, and either half can be taken out.
    try cloneA.transit("edit", "1", "--tag", "x", "--blocked-by", "3")
    try cloneA.commitAll("Go on")
    #expect(try cloneA.transit("edit", "2", "--unblock", "1").text.contains("T-2 is unblocked"))
    #expect(try cloneA.tasks().flatMap(\.notices).isEmpty)
  }

  @Test func aBlockerIsFollowedFromProvisionalToRenumbered() throws {
    let blocker = try cloneA.add("Blocker", "--offline")
    try cloneA.transit("edit", "1", "--blocked-by", blocker.taskId)
    let path = try cloneA.task("1").path
    #expect(try cloneA.read(path).contains(blocker.taskId))
    #expect(try cloneA.task("1").blockedBy.map(\.displayId) == [nil])

    // Without its remote, the clone cannot know that the other is taking the same number.
    try cloneA.shell("git remote rename origin away && git remote remove away && transit sync --local")
    #expect(try cloneA.task("1").blockedBy.map(\.displayId) == [5])
    try cloneA.transit("edit", "1", "--tag", "x")
    #expect(try cloneA.read(path).contains("T-5 (\(blocker.taskId.prefix(8)))"))

    try cloneB.shell("transit add Rival && transit done 5 && transit sync")
    try cloneA.git("remote", "add", "origin", cloneA.sandbox.origin.path.string)
    try cloneA.shell("git fetch -q && git branch -q -u origin/main")
    try exchange()
    for clone in [cloneA, cloneB] {
      #expect(try clone.task("5").name == "Rival")
      let task = try clone.task("1")
      #expect(task.blockedBy.map(\.taskId) == [blocker.taskId])
      #expect(task.blockedBy.map(\.displayId) == [6])
      #expect(task.blocked)
    }
  }

  @Test func underMergeByFieldsBlockersMergeAsASet() throws {
    try cloneA.transit("config", "merge", "fields")
    try cloneA.replace("type:", with: "blockedBy: [T-2]\ntype:", in: cloneA.task("1").path)
    try cloneA.commitAll("Plan by hand", hooks: false)
    try exchange()
    // One side removes the hand-typed blocker, while the other's write gives it its id.
    try cloneA.transit("edit", "1", "--blocked-by", "3", "--unblock", "2")
    try cloneB.transit("edit", "1", "--blocked-by", "4")
    try exchange()
    for clone in [cloneA, cloneB] { #expect(try Set(clone.task("1").blockedBy.map(\.displayId)) == [3, 4]) }
    #expect(try cloneA.trackerFiles() == cloneB.trackerFiles())
  }

  @Test func theLaterEditOfAMilestoneWinsEvenInAnOlderTracker() throws {
    try cloneA.replace("milestones/*.md merge=transit\n", with: "", in: ".transit/.gitattributes")
    try cloneA.transit("milestone", "add", "v2", "--due", "2041-01-01")
    try exchange()
    try cloneA.at("2040-01-01T00:00:00Z").transit("milestone", "edit", "v2", "--due", "2041-02-02")
    try cloneA.transit("sync")
    try cloneB.replace(
      "2041-01-01", with: "2041-03-03", in: ".transit/milestones/v2.md", modified: "2040-01-02T00:00:00Z")
    try cloneB.commitAll("Move the date by hand")
    try cloneB.git("pull", "-q", "--no-rebase", "--no-edit")
    #expect(try cloneB.transit("milestone", "list").text.contains("2041-03-03"))
  }
}
