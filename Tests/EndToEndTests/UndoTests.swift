import TestSupport
import Testing

@Suite struct UndoTests {
  @Test func repeatingGoesFurtherBackAsNewWrites() throws {
    let repo = try Sandbox().tracker(tasks: ["One", "Two"])
    try repo.at("2040-01-01T00:00:00Z").transit("done", "1", "2")
    let done = try repo.tasks()
    try repo.at("2040-01-02T00:00:00Z").transit("edit", "1", "--status", "spec", "--name", "Uno")
    try repo.commitAll("Work")
    #expect(try repo.at("2040-01-03T00:00:00Z").transit("undo").text.contains("T-1 spec → done"))
    #expect(try repo.tasks() == done)
    #expect(try repo.read(done[0].path).contains("modificationDate: 2040-01-03"))
    try repo.transit("undo")
    #expect(try repo.tasks().map(\.status) == ["idea", "idea"])
    try repo.transit("undo")
    #expect(try repo.tasks().map(\.status) == ["idea", "abandoned"], "a tracked task is abandoned")
  }

  @Test func anUntrackedTaskIsDeletedAndItsNumberIsNotReused() throws {
    let repo = try Sandbox().repository()
    try repo.transit("init", "--project", "Web")
    try repo.add("One")
    try repo.transit("undo")
    #expect(try repo.tasks().isEmpty)
    #expect(try repo.transit("doctor").succeeded)
    #expect(try repo.add("Two").displayId == 2)
    try repo.transit("undo")
    try repo.transit("undo")
    #expect(try !repo.has(".transit/projects/web.md"))
    #expect(try repo.failure("undo").hint.contains("nothing to undo"))
  }

  @Test func itRefusesOnceTheFileHasBeenEdited() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.transit("start", "1")
    try repo.replace("name: One", with: "name: Typed", in: ".transit/tasks/T-1-one.md")
    let files = try repo.trackerFiles()
    #expect(try repo.failure("undo").hint.contains("edited since"))
    #expect(try repo.trackerFiles() == files)
  }

  @Test func hooksAndOtherWorkTreesAreNotUndone() throws {
    let repo = try Sandbox().tracker(tasks: ["One", "Two"])
    try repo.transit("start", "1")
    try repo.commitAll("Closes T-2")
    try repo.git("worktree", "add", "-q", "../tree")
    #expect(try repo.sandbox.top["tree"].failure("undo").hint.contains("nothing to undo"))
    try repo.transit("undo")
    #expect(try repo.tasks().map(\.status) == ["idea", "done"])
  }

  @Test func aFileOnAnotherBranchIsWaitedFor() throws {
    let repo = try Sandbox().tracker()
    try repo.git("switch", "-qc", "side")
    try repo.add("One")
    try repo.commitAll("Add")
    try repo.git("switch", "-q", "main")
    #expect(try repo.failure("undo").hint.contains("branch"))
    try repo.git("switch", "-q", "side")
    #expect(try repo.transit("undo").text.contains("abandoned"))
  }
}
