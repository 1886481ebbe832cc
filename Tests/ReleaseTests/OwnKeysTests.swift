import Platform
import TestSupport
import Testing

/// The keys of planning, and the folder of milestones, were the user's own in the first release.
@Suite struct OwnKeysTests {
  private let work: Folder
  private let path: String

  init() throws {
    work = try FrozenRelease(path: FrozenRelease.folder.appending("c990f0a")).unpack()
    path = try work.task("1").path
  }

  private static let ownValues = [
    "priority: whenever # no hurry\nassignee: [ann, bob]\nparent: the big one\napprovalDate: pending\n",
    "Priority: -1\nmilestone:\n  name: Q3\n  owner: ann\nblocked_by:\n  - legal review\n  - vendor, maybe\n",
    "priority: [a, b]\nassignee: {name: ann}\nparent:\n  - one\n  - two\nblockedBy:\n  team: infra\n",
    "priority: high\nPRIORITY: low\nparent: PROJ-12\nblockedBy: T-9999\n",
  ]

  @Test(arguments: ownValues) func suchAFileOpensWholeAndKeepsItsBytes(lines: String) throws {
    let before = try work.task("1")
    try work.replace("creationDate:", with: lines + "creationDate:", in: path)
    try work.write(".transit/milestones/notes.md", "Our own notes\n")
    try work.write(".transit/milestones/q3.md", "---\nstatus: dreaming\ndue: soon\n---\n")
    try work.shell("echo 'next: tuesday' >> .transit/config.yml")
    let files = try work.trackerFiles()

    let task = try work.task("1")
    #expect(task.name == before.name)
    #expect(task.problems.isEmpty)
    #expect(!task.notices.isEmpty)
    #expect(task.priority == nil)
    #expect(task.assignee == nil)
    #expect(task.parent == nil)
    #expect(try work.transit("show", "1").text.contains("Notice"))
    #expect(try work.transit("doctor").text.contains("notices"))
    #expect(try work.transit("list").errorText.isEmpty)
    #expect(try work.trackerFiles() == files)

    try work.commitAll("Keep our own keys")
    try work.transit("edit", "1", "--name", "Renamed", "--status", "ready-for-implementation")
    try work.commitAll("Closes T-1")
    #expect(try work.task("1").status == "done")
    #expect(try work.read(path).contains(lines))
    #expect(try work.read(".transit/milestones/notes.md") == "Our own notes\n")

    let restored = try work.sandbox.tracker("restored")
    try restored.with(input: work.transit("export").output).transit("import", "-")
    #expect(try restored.read(path).contains(lines))
    #expect(try restored.bytes(".transit/milestones/q3.md") == files[".transit/milestones/q3.md"])
  }

  @Test func aFileInThePlaceOfTheMilestonesStopsOnlyThose() throws {
    try work.write(".transit/milestones", "Q3: the launch\n")
    try work.shell("transit doctor && transit export && transit edit 1 --milestone Q3")
    #expect(try work.failure("milestone", "add", "v2").hint.contains("not a folder"))
    #expect(try work.read(".transit/milestones") == "Q3: the launch\n")
  }
}
