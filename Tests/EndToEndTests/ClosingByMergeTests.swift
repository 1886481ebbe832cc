import TestSupport
import Testing

/// `close: merged`.
@Suite struct ClosingByMergeTests {
  @Test(arguments: [nil, "The fix (#3)\n\nCloses T-1"], ["git fetch -q", "git pull -q", "transit sync"])
  func aTaskIsDoneOnceAnyCloneSeesItsCommitOnMain(squash: String?, script: String) throws {
    let (author, other) = try Sandbox().teamWithTrackerBranch(tasks: ["One", "Two"])
    #expect(try author.openPullRequest("fix", saying: "Closes T-1").contains("done once this is on main"))
    try author.openPullRequest("dropped", saying: "Closes T-2")
    #expect(try author.task("1").metadata?["git.branch"] == "fix")
    #expect(try author.transit("status").text.contains("done once merged"))
    try other.transit("sync")
    #expect(try other.tasks().map(\.status) == ["ready-for-review", "ready-for-review"])

    try author.sandbox.merge("fix", squashingAs: squash)
    try author.git("push", "-q", "origin", ":dropped")
    try other.pushing(script)
    #expect(try other.tasks().map(\.status) == ["done", "ready-for-review"])
    #expect(try other.task("1").metadata?.keys.sorted() == ["git.branch", "git.commit"])
  }

  @Test func aTaskThatIsReopenedAfterTheMergeStaysOpenUntilAnotherCommitIsMerged() throws {
    let (author, other) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try author.openPullRequest("fix", saying: "Closes T-1")
    try author.sandbox.merge("fix")
    try author.pushing("git pull -q; transit start 1")
    for clone in [other, author] { try clone.transit("sync") }
    #expect(try other.task("1").status == "in-progress")

    try author.openPullRequest("again", saying: "Fixes T-1")
    for clone in [other, author] { try clone.transit("sync") }
    #expect(try other.task("1").status == "ready-for-review")
    try author.sandbox.merge("again")
    try other.transit("sync")
    #expect(try other.task("1").status == "done")
  }

  @Test(arguments: [true, false]) func aChangeOfStatusDuringTheReviewDoesNotKeepItOpen(hooks: Bool) throws {
    let (author, _) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try author.at("2040-01-01T10:00:00Z").openPullRequest("fix", saying: "Closes T-1", hooks: hooks)
    try author.at("2040-01-02T10:00:00Z").pushing("transit start 1")
    try author.sandbox.merge("fix", at: "2040-01-03T10:00:00Z")
    try author.at("2040-01-04T10:00:00Z").transit("sync")
    #expect(try author.task("1").status == "done")
  }

  @Test func aReviewThatArrivesAfterTheCloseDoesNotReopenTheTask() throws {
    let (author, other) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try author.transit("config", "sync", "false")
    try author.openPullRequest("fix", saying: "Closes T-1")
    try author.sandbox.merge("fix", squashingAs: "Closes T-1")
    try other.transit("sync")
    try author.git("config", "transit.sync", "true")
    try author.pushing("transit comment 1 Late")
    try other.git("fetch", "-q")
    #expect(try other.task("1").status == "done")
  }

  @Test func aCommitOnMainClosesAtOnceAndARevertedOneDoesNot() throws {
    let (clone, _) = try Sandbox().teamWithTrackerBranch(tasks: ["One", "Two"])
    try clone.pushing(
      """
      git switch -qc fix; echo fix > fix.txt; git add -A; git commit -qm 'Closes T-2'; git revert --no-edit HEAD
      git switch -q main; git merge -q fix; git commit -q --allow-empty -m 'Closes T-1'
      """)
    #expect(try clone.tasks().map(\.status) == ["done", "ready-for-review"])
  }

  @Test func aLinkedTrackerWaitsForTheMergeOnlyIfItIsToldTo() throws {
    let tracker = try Sandbox().tracker("tasks", tasks: ["One", "Two"])
    let code = try tracker.sandbox.repository("code")
    try code.commitAll("Start")
    #expect(try code.transit("link", "../tasks").errorText.contains("transit config close merged"))
    try code.shell("git switch -qc fix; git commit -q --allow-empty -m 'Closes T-1'")
    try code.shell("transit config close merged; git commit -q --allow-empty -m 'Closes T-2'; transit sync")
    #expect(try tracker.tasks().map(\.status) == ["done", "ready-for-review"])
    try code.shell("git switch -q main; git merge -q fix")
    #expect(try tracker.tasks().map(\.status) == ["done", "done"])
    #expect(try tracker.task("2").metadata?["git.repo"] == "code")
    #expect(try code.failure("config", "close", "never").hint.contains("commit or merged"))
  }

  @Test func aTaskIsDoneAsOfTheMergeAndSoBelongsToTheReleaseThatHasIt() throws {
    let (author, _) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try author.at("2040-01-01T10:00:00Z").openPullRequest("fix", saying: "Closes T-1")
    try author.at("2040-01-02T10:00:00Z").openPullRequest("release", saying: "Release")
    try author.sandbox.merge("release", at: "2040-01-02T10:00:00Z")
    try author.sandbox.merge("fix", at: "2040-01-03T10:00:00Z")
    try author.pushing("git tag v1; git pull -q; git tag v2 HEAD^")
    #expect(try author.task("1").completionDate == "2040-01-03T10:00:00Z")
    #expect(try !author.transit("changelog", "v1..v2").text.contains("One"))
    #expect(try author.transit("changelog").text.contains("One"))
  }

  @Test func aCloneThatOnlyReadTheCloseLosesNothingToAReopening() throws {
    let (author, reader) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try author.openPullRequest("fix", saying: "Closes T-1", hooks: false)
    try author.sandbox.merge("fix")
    try reader.shell("git fetch -q; transit list")
    try author.pushing("transit sync; transit start 1")
    #expect(try reader.json(SyncJSON.self, "sync").overwritten == 0)
    #expect(try reader.task("1").status == "in-progress")
  }
}
