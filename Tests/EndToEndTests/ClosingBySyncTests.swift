import TestSupport
import Testing

@Suite struct ClosingBySyncTests {
  private let cloneA: Folder
  private let cloneB: Folder

  init() throws { (cloneA, cloneB) = try Sandbox().team(tasks: ["One", "Two"]) }

  @Test func closingCommitsThatNoHookSawAreApplied() throws {
    try cloneA.at("2040-01-01T00:00:00Z").commitAll("Closes T-1", hooks: false)
    try cloneA.git("push", "-q")
    #expect(try cloneB.run(["git", "pull", "-q"]).errorText.contains("close T-1"))
    #expect(try cloneB.status().isEmpty)
    #expect(try cloneB.json(SyncJSON.self, "sync").closed == 1)
    #expect(try cloneB.task("1").completionDate == "2040-01-01T00:00:00Z")
    try cloneB.at("2040-01-01T00:00:00.5Z").transit("start", "1")
    try cloneB.transit("sync")
    #expect(try cloneB.task("1").status == "in-progress", "a reopened task stays open")
  }

  @Test(arguments: [true, false], ["transit start 1", "transit start 1; transit move 1 spec", "by hand"])
  func aReopeningThatSawTheCloseWinsOverAClockThatIsAhead(hooks: Bool, reopening: String) throws {
    try cloneA.with(["GIT_AUTHOR_DATE": "2040-01-01T00:00:00Z"]).commitAll("Closes T-1", hooks: hooks)
    try cloneA.git("push", "-q")
    try cloneB.transit("sync")
    try #require(try cloneB.task("1").status == "done")
    if reopening == "by hand" {
      try cloneB.replace("status: done", with: "status: spec", in: ".transit/tasks/T-1-one.md")
    } else {
      try cloneB.shell(reopening)
    }
    for clone in [cloneB, cloneA, cloneB] { #expect(try clone.json(SyncJSON.self, "sync").closed == 0) }
    #expect(try cloneA.task("1").status != "done")
  }

  @Test(arguments: ["true", "false"]) func aReopeningByASlowClockSurvivesLaterEditsAndAPull(rebase: String) throws {
    try cloneA.at("2040-01-05T00:00:00Z").commitAll("Closes T-1")
    try cloneA.git("push", "-q")
    try cloneB.shell("git config pull.rebase \(rebase); git pull -q")
    try cloneA.at("2040-01-06T00:00:00Z").shell("transit edit 1 --tag late; transit sync")
    try cloneB.at("2040-01-01T00:00:00Z").transit("start", "1")
    try cloneB.at("2040-01-09T00:00:00Z").transit("edit", "1", "--name", "Renamed")
    // A rebase commits it later than it was written, which shows the other clone that it was rebased.
    try cloneB.at("2040-01-09T00:00:00Z").commitAll("Reopen")
    for clone in [cloneB, cloneA] { try clone.transit("sync") }
    #expect(try cloneA.task("1").status == "in-progress")
    #expect(try cloneA.task("1").lastStatusChangeDate == "2040-01-01T00:00:00Z")
  }

  @Test func aCloseThatAnotherClonesRebaseOverwroteIsAppliedAgain() throws {
    try cloneA.at("2040-01-01T00:00:00Z").commitAll("Closes T-1")
    try cloneA.git("push", "-q")
    try cloneB.at("2040-01-02T00:00:00Z").shell("transit edit 1 --name Renamed; git commit -qam Rename")
    try cloneB.shell("git pull -q --rebase; git push -q")
    #expect(try cloneA.json(SyncJSON.self, "sync").closed == 1)
  }

  @Test func aReopeningWinsOverAnotherClonesLateCopyOfTheClose() throws {
    try cloneA.at("2040-01-01T00:00:00Z").commitAll("Closes T-1", hooks: false)
    try cloneA.git("push", "-q")
    try cloneB.at("2040-01-02T00:00:00Z").shell("transit sync; transit start 1; transit sync")
    try cloneA.at("2040-01-03T00:00:00Z").shell("transit sync --local; transit sync")
    #expect(try cloneA.task("1").status == "in-progress")
  }

  @Test func anUndatedHandEditIsStillTheLaterVersionAfterAClose() throws {
    let path = try cloneA.task("1").path
    try cloneA.at("2040-01-01T00:00:00Z").commitAll("Closes T-1", hooks: false)
    try cloneB.at("2040-01-02T00:00:00Z").shell("transit edit 1 --name Renamed; transit sync")
    try cloneA.write(path, cloneA.read(path) + "By hand\n")
    try cloneA.at("2040-01-03T00:00:00Z").commitAll("Web", hooks: false)
    try cloneA.at("2040-01-04T00:00:00Z").shell("transit sync --local; transit sync")
    #expect(try cloneA.read(path).contains("By hand"))
    #expect(try cloneA.task("1").name == "One")
    #expect(try cloneA.task("1").status == "done")
  }

  @Test func aReopeningInALinkedTrackerWinsToo() throws {
    let code = try cloneA.sandbox.repository("code")
    try code.transit("link", "../a")
    try code.with(["GIT_AUTHOR_DATE": "2040-01-01T00:00:00Z"]).commitAll("Closes T-1")
    try code.transit("start", "1")
    #expect(try code.json(SyncJSON.self, "sync").closed == 0)
  }

  @Test func aReopeningHoldsBeforeAndAfterItIsCommitted() throws {
    try cloneA.transit("done", "1")
    try cloneA.with(["GIT_AUTHOR_DATE": "2040-01-01T00:00:00Z"]).commitAll("Closes T-1", hooks: false)
    try cloneA.transit("start", "1")
    #expect(try cloneA.json(SyncJSON.self, "sync").closed == 0)
    #expect(try cloneA.json(SyncJSON.self, "sync").closed == 0)
  }

  @Test(arguments: ["true", "false"]) func aStatusChangeThatNeverSawTheCloseDoesNotUndoIt(rebase: String) throws {
    try cloneB.git("config", "pull.rebase", rebase)
    try cloneB.at("2040-01-01T00:00:00Z").transit("start", "1")
    try cloneA.at("2040-01-02T00:00:00Z").commitAll("Closes T-1")
    try cloneA.git("push", "-q")
    try cloneB.at("2040-01-03T00:00:00Z").shell("transit edit 1 --name Renamed; transit sync")
    #expect(try cloneB.task("1").status == "done")
  }

  @Test func aCloseInTheSecondOfTheLastChangeCounts() throws {
    try cloneA.at("2040-01-01T00:00:00.5Z").transit("start", "1")
    try cloneA.at("2040-01-01T00:00:00Z").commitAll("Closes T-1", hooks: false)
    #expect(try cloneA.json(SyncJSON.self, "sync").closed == 1)
  }

  @Test func aCloseThatALaterEditOverwroteIsAppliedAgain() throws {
    try cloneA.at("2040-01-01T00:00:00Z").commitAll("Closes T-1")
    try cloneA.git("push", "-q")
    try cloneB.at("2040-01-02T00:00:00Z").transit("edit", "1", "--name", "Renamed")
    try cloneB.transit("sync")
    #expect(try cloneB.task("1").name == "Renamed")
    #expect(try cloneB.task("1").status == "done")
  }

  @Test func aRevertedCloseIsNotAppliedUntilItIsReapplied() throws {
    try cloneA.write("code.txt", "fixed\n")
    try cloneA.at("2040-01-01T00:00:00Z").commitAll("Work\n\nCloses T-1", hooks: false)
    try cloneA.at("2040-01-02T00:00:00Z").git("revert", "--no-edit", "HEAD")
    #expect(try cloneA.json(SyncJSON.self, "sync", "--local").closed == 0)
    try cloneA.at("2040-01-03T00:00:00Z").git("revert", "--no-edit", "HEAD")
    #expect(try cloneA.json(SyncJSON.self, "sync", "--local").closed == 1)
  }

  @Test(arguments: [
    "git revert -n HEAD; git commit -qm 'Back out'",
    "git checkout -q HEAD^ -- .transit; touch -t 204101010000 .transit/tasks/*; git commit -qm Reopen",
    """
    sed 's/status: done/status: spec/' .transit/tasks/T-1* > ../edited
    cat ../edited > .transit/tasks/T-1-one.md
    git -c core.hooksPath=/dev/null commit -qam Web
    """,
  ])
  func aTaskStaysOpenHoweverItWasReopened(script: String) throws {
    try cloneA.at("2040-01-01T00:00:00Z").commitAll("Closes T-1")
    try cloneA.shell(script)
    #expect(try cloneA.json(SyncJSON.self, "sync").closed == 0)
    #expect(try cloneA.task("1").status != "done")
  }

  @Test(arguments: [true, false]) func aRevertedMergeClosesNothing(hooks: Bool) throws {
    try cloneA.shell("git switch -qc topic; echo x > code.txt")
    try cloneA.at("2040-01-01T00:00:00Z").commitAll("Closes T-1", hooks: hooks)
    try cloneA.shell("git switch -q main; git merge -q --no-ff topic; git revert --no-edit -m1 HEAD")
    #expect(try cloneA.json(SyncJSON.self, "sync", "--local").closed == 0)
  }

  @Test func aSquashClosesOnlyWhatItsBranchLeftClosed() throws {
    try cloneA.add("Three")
    try cloneA.commitAll("Add")
    try cloneA.git("switch", "-qc", "topic")
    try cloneA.at("2040-01-01T00:00:00Z").commitAll("Closes T-1")
    try cloneA.at("2040-01-02T00:00:00Z").shell("transit start 1; git commit -qam Reopen")
    try cloneA.at("2040-01-03T00:00:00Z").shell(
      "git commit -q --allow-empty -m 'Closes T-2'; git revert --no-edit HEAD")
    try cloneA.at("2040-01-04T00:00:00Z").commitAll("Closes T-3", hooks: false)
    try cloneA.shell("git switch -q main; git merge -q --squash topic")
    #expect(try cloneA.failure("sync").hint.contains("squash"))
    #expect(try cloneA.has(".git/SQUASH_MSG"))
    try cloneA.at("2040-01-05T00:00:00Z").git("commit", "-q", "--no-edit")
    #expect(try cloneA.tasks().map(\.status) == ["in-progress", "idea", "done"])
    #expect(try cloneA.json(SyncJSON.self, "sync").closed == 0)
  }

  @Test func aCommitMeansTheTaskThatHadTheNumberThen() throws {
    try cloneB.git("remote", "remove", "origin")
    try cloneB.add("The fork's third")
    try cloneB.at("2040-01-01T00:00:00Z").commitAll("Closes T-3", hooks: false)
    try cloneA.add("The real third")
    try cloneA.transit("sync")
    try cloneB.shell("git remote add origin ../origin.git; git fetch -q; git branch -qu origin/main")
    try cloneB.transit("sync")
    #expect(try cloneB.task("3").status == "idea")
    #expect(try cloneB.task("4").name == "The fork's third")
    #expect(try cloneB.task("4").status == "done")
  }
}
