import TestSupport
import Testing

@Suite struct ClosingBySyncTests {
  private let a: Folder
  private let b: Folder

  init() throws { (a, b) = try Sandbox().team(tasks: ["One", "Two"]) }

  @Test func closingCommitsThatNoHookSawAreApplied() throws {
    try a.at("2040-01-01T00:00:00Z").commitAll("Closes T-1", hooks: false)
    try a.git("push", "-q")
    #expect(try b.run(["git", "pull", "-q"]).errorText.contains("close T-1") && b.status().isEmpty)
    #expect(try b.json(SyncJSON.self, "sync").closed == 1 && b.task("1").completionDate == "2040-01-01T00:00:00Z")
    try b.at("2040-01-01T00:00:00.5Z").transit("start", "1")
    try b.transit("sync")
    #expect(try b.task("1").status == "in-progress", "a reopened task stays open")
  }

  @Test(arguments: [true, false], ["transit start 1", "transit start 1; transit move 1 spec", "by hand"])
  func aReopeningThatSawTheCloseWinsOverAClockThatIsAhead(hooks: Bool, reopening: String) throws {
    try a.with(["GIT_AUTHOR_DATE": "2040-01-01T00:00:00Z"]).commitAll("Closes T-1", hooks: hooks)
    try a.git("push", "-q")
    try b.transit("sync")
    try #require(try b.task("1").status == "done")
    if reopening == "by hand" {
      try b.replace("status: done", with: "status: spec", in: ".transit/tasks/T-1-one.md")
    } else {
      try b.shell(reopening)
    }
    for clone in [b, a, b] { #expect(try clone.json(SyncJSON.self, "sync").closed == 0) }
    #expect(try a.task("1").status != "done")
  }

  @Test(arguments: ["true", "false"]) func aReopeningByASlowClockSurvivesLaterEditsAndAPull(rebase: String) throws {
    try a.at("2040-01-05T00:00:00Z").commitAll("Closes T-1")
    try a.git("push", "-q")
    try b.shell("git config pull.rebase \(rebase); git pull -q")
    try a.at("2040-01-06T00:00:00Z").shell("transit edit 1 --tag late; transit sync")
    try b.at("2040-01-01T00:00:00Z").transit("start", "1")
    try b.at("2040-01-09T00:00:00Z").transit("edit", "1", "--name", "Renamed")
    for clone in [b, a] { try clone.transit("sync") }
    #expect(try a.task("1").status == "in-progress")
    #expect(try a.task("1").lastStatusChangeDate == "2040-01-01T00:00:00Z")
  }

  @Test func aCloseThatAnotherClonesRebaseOverwroteIsAppliedAgain() throws {
    try a.at("2040-01-01T00:00:00Z").commitAll("Closes T-1")
    try a.git("push", "-q")
    try b.at("2040-01-02T00:00:00Z").shell("transit edit 1 --name Renamed; git commit -qam Rename")
    try b.shell("git pull -q --rebase; git push -q")
    #expect(try a.json(SyncJSON.self, "sync").closed == 1)
  }

  @Test func aReopeningWinsOverAnotherClonesLateCopyOfTheClose() throws {
    try a.at("2040-01-01T00:00:00Z").commitAll("Closes T-1", hooks: false)
    try a.git("push", "-q")
    try b.at("2040-01-02T00:00:00Z").shell("transit sync; transit start 1; transit sync")
    try a.at("2040-01-03T00:00:00Z").shell("transit sync --local; transit sync")
    #expect(try a.task("1").status == "in-progress")
  }

  @Test func aReopeningInALinkedTrackerWinsToo() throws {
    let code = try a.sandbox.repository("code")
    try code.transit("link", "../a")
    try code.with(["GIT_AUTHOR_DATE": "2040-01-01T00:00:00Z"]).commitAll("Closes T-1")
    try code.transit("start", "1")
    #expect(try code.json(SyncJSON.self, "sync").closed == 0)
  }

  @Test func aReopeningHoldsBeforeAndAfterItIsCommitted() throws {
    try a.transit("done", "1")
    try a.with(["GIT_AUTHOR_DATE": "2040-01-01T00:00:00Z"]).commitAll("Closes T-1", hooks: false)
    try a.transit("start", "1")
    #expect(try a.json(SyncJSON.self, "sync").closed == 0)
    #expect(try a.json(SyncJSON.self, "sync").closed == 0)
  }

  @Test(arguments: ["true", "false"]) func aStatusChangeThatNeverSawTheCloseDoesNotUndoIt(rebase: String) throws {
    try b.git("config", "pull.rebase", rebase)
    try b.at("2040-01-01T00:00:00Z").transit("start", "1")
    try a.at("2040-01-02T00:00:00Z").commitAll("Closes T-1")
    try a.git("push", "-q")
    try b.at("2040-01-03T00:00:00Z").shell("transit edit 1 --name Renamed; transit sync")
    #expect(try b.task("1").status == "done")
  }

  @Test func aCloseInTheSecondOfTheLastChangeCounts() throws {
    try a.at("2040-01-01T00:00:00.5Z").transit("start", "1")
    try a.at("2040-01-01T00:00:00Z").commitAll("Closes T-1", hooks: false)
    #expect(try a.json(SyncJSON.self, "sync").closed == 1)
  }

  @Test func aCloseThatALaterEditOverwroteIsAppliedAgain() throws {
    try a.at("2040-01-01T00:00:00Z").commitAll("Closes T-1")
    try a.git("push", "-q")
    try b.at("2040-01-02T00:00:00Z").transit("edit", "1", "--name", "Renamed")
    try b.transit("sync")
    #expect(try b.task("1").name == "Renamed" && b.task("1").status == "done")
  }

  @Test func aRevertedCloseIsNotAppliedUntilItIsReapplied() throws {
    try a.write("code.txt", "fixed\n")
    try a.at("2040-01-01T00:00:00Z").commitAll("Work\n\nCloses T-1", hooks: false)
    try a.at("2040-01-02T00:00:00Z").git("revert", "--no-edit", "HEAD")
    #expect(try a.json(SyncJSON.self, "sync", "--local").closed == 0)
    try a.at("2040-01-03T00:00:00Z").git("revert", "--no-edit", "HEAD")
    #expect(try a.json(SyncJSON.self, "sync", "--local").closed == 1)
  }

  @Test(arguments: [
    "git revert -n HEAD; git commit -qm 'Back out'",
    "git checkout -q HEAD^ -- .transit; touch -t 204101010000 .transit/tasks/*; git commit -qm Reopen",
    "sed 's/status: done/status: spec/' .transit/tasks/T-1* > ../x; cat ../x > .transit/tasks/T-1-one.md; git -c core.hooksPath=/dev/null commit -qam Web",
  ])
  func aTaskStaysOpenHoweverItWasReopened(script: String) throws {
    try a.at("2040-01-01T00:00:00Z").commitAll(
      "Closes T-1")
    try a.shell(script)
    #expect(try a.json(SyncJSON.self, "sync").closed == 0 && a.task("1").status != "done")
  }

  @Test(arguments: [true, false]) func aRevertedMergeClosesNothing(hooks: Bool) throws {
    try a.shell("git switch -qc topic; echo x > code.txt")
    try a.at("2040-01-01T00:00:00Z").commitAll("Closes T-1", hooks: hooks)
    try a.shell("git switch -q main; git merge -q --no-ff topic; git revert --no-edit -m1 HEAD")
    #expect(try a.json(SyncJSON.self, "sync", "--local").closed == 0)
  }

  @Test func aSquashClosesOnlyWhatItsBranchLeftClosed() throws {
    try a.add("Three")
    try a.commitAll("Add")
    try a.git("switch", "-qc", "topic")
    try a.at("2040-01-01T00:00:00Z").commitAll("Closes T-1")
    try a.at("2040-01-02T00:00:00Z").shell("transit start 1; git commit -qam Reopen")
    try a.at("2040-01-03T00:00:00Z").shell("git commit -q --allow-empty -m 'Closes T-2'; git revert --no-edit HEAD")
    try a.at("2040-01-04T00:00:00Z").commitAll("Closes T-3", hooks: false)
    try a.shell("git switch -q main; git merge -q --squash topic")
    #expect(try a.failure("sync").hint.contains("squash") && a.has(".git/SQUASH_MSG"))
    try a.at("2040-01-05T00:00:00Z").git("commit", "-q", "--no-edit")
    #expect(
      try a.tasks().map(\.status) == ["in-progress", "idea", "done"] && a.json(SyncJSON.self, "sync").closed == 0)
  }

  @Test func aCommitMeansTheTaskThatHadTheNumberThen() throws {
    try b.git("remote", "remove", "origin")
    try b.add("The fork's third")
    try b.at("2040-01-01T00:00:00Z").commitAll("Closes T-3", hooks: false)
    try a.add("The real third")
    try a.transit("sync")
    try b.shell("git remote add origin ../origin.git; git fetch -q; git branch -qu origin/main")
    try b.transit("sync")
    #expect(try b.task("3").status == "idea" && b.task("4").name == "The fork's third" && b.task("4").status == "done")
  }
}
