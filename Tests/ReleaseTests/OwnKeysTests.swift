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

/// `make test-beside-release` builds the first release's program for these.
@Suite(.enabled(if: Environment.current["TRANSIT_FIRST_RELEASE"] != nil, "It needs the program of the first release"))
struct BesideReleaseTests {
  @Test func theFirstReleaseEditsAPlannedTaskAndLosesNothing() throws {
    let old = try #require(Environment.current["TRANSIT_FIRST_RELEASE"])
    let repo = try Sandbox().tracker(tasks: ["Parent", "Blocker"])
    try repo.shell(
      """
      transit project add Old && transit project archive Old && transit milestone add v2 --due 2031-01-01
      transit config next approved && transit config defaultProject web
      transit add Planned --priority high --assignee ann --milestone v2 --parent 1 --blocked-by 2 && transit approve 3
      """)
    try repo.commitAll("Plan")
    let before = try repo.task("3")

    try repo.run([old, "edit", "3", "--name", "Renamed", "--tag", "old"])
    try repo.run([old, "project", "edit", "Old", "--color", "teal"])
    try repo.run([old, "doctor"])
    let after = try repo.task("3")
    #expect(after.name == "Renamed")
    #expect([after.priority, after.assignee, after.milestone] == ["high", "ann", "v2"])
    #expect(after.parent == before.parent)
    #expect(after.blockedBy == before.blockedBy)
    #expect(after.approved)
    #expect(try !repo.transit("project", "list").text.contains("Old"))

    // It knows nothing of approvals, and still ends one by changing the status.
    try repo.run([old, "move", "3", "spec"])
    try repo.run([old, "move", "3", "ready-for-implementation"])
    #expect(try !repo.task("3").approved)

    let other = try repo.sandbox.tracker("other")
    try other.with(input: repo.transit("export").output).run([old, "import", "-"])
    #expect(try other.task("3").blockedBy == before.blockedBy)
  }
}
