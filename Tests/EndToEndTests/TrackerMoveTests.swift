import Platform
import TestSupport
import Testing

/// Moving a tracker to a branch of its own, and back.
@Suite struct TrackerMoveTests {
  /// A clone whose tracker has history, comments, and changes that are staged, unstaged, untracked and ignored.
  private func busyClone() throws -> Folder {
    let (clone, _) = try Sandbox().team(tasks: ["One", "Two"])
    try clone.shell(
      """
      git remote set-url origin ../origin.git
      transit start 1; transit comment 1 First; transit milestone add v1; git add -A; git commit -qm 'Start T-1'
      echo secret > secret.txt; git add -A; git commit -qm Secret
      transit edit 2 --tag staged; git add -A; echo Unstaged >> .transit/tasks/T-2-two.md
      transit add Three; transit comment 3 Untracked
      mkdir .transit/notes; echo Ignored > .transit/notes/own.txt; echo own.txt >> .git/info/exclude
      echo Swap > .transit/tasks/.T-1-one.md.swp
      """)
    return clone
  }

  private func filesButSettings(in folder: Folder) throws -> [String: [UInt8]] {
    try folder.trackerFiles().filter { $0.key != ".transit/config.yml" }
  }

  private func steps(of task: String, in clone: Folder) throws -> [String?] {
    struct Change: Decodable { let to: String? }
    struct Step: Decodable { let changes: [Change] }
    return try clone.json([Step].self, "log", task).map(\.changes.first?.to)
  }

  @Test func aTrackerMovesThereAndBackWithAllThatItHas() throws {
    let clone = try busyClone()
    let files = try filesButSettings(in: clone)
    let usersWork = try clone.git("rev-parse", "HEAD") + clone.git("ls-files", "--stage")
    try clone.transit("init", "--branch")
    #expect(try filesButSettings(in: clone.trackerCheckout) == files)
    #expect(try clone.git("rev-parse", "HEAD") + clone.git("ls-files", "--stage") == usersWork)
    #expect(try steps(of: "1", in: clone) == ["in-progress", "idea"])
    #expect(try clone.task("1").commits?.map(\.subject) == ["Start T-1"])
    #expect(try clone.sandbox.origin.git("log", "--all", "--format=%s", "--", "secret.txt") == "")

    try clone.commitAll("Move")
    #expect(try clone.git("ls-files", ".transit") == ".transit/README.md\n.transit/config.yml")
    try clone.pushing("transit move 1 ready-for-review; transit done 1; transit add Four")
    let later = try filesButSettings(in: clone.trackerCheckout)
    try clone.transit("init", "--no-branch")
    #expect(try filesButSettings(in: clone) == later)
    #expect(try clone.git("worktree", "list", "--porcelain").ranges(of: "worktree ").count == 1)
    let history = ["done", "ready-for-review", "in-progress", "idea"]
    #expect(try steps(of: "1", in: clone) == history)
    try clone.commitAll("Move back")
    #expect(try steps(of: "1", in: clone) == history)
    #expect(try clone.add("Five").displayId == 5)
    try clone.transit("doctor")

    try clone.shell("transit start 1; git add -A; git commit -qm Again; transit init --branch")
    #expect(try steps(of: "1", in: clone) == ["in-progress"] + history)
    #expect(try clone.json([ConflictJSON].self, "conflicts").isEmpty)
  }

  @Test func changesWithinOneSecondKeepTheirOrderAcrossMoves() throws {
    let (first, _) = try Sandbox().team(tasks: ["One"])
    // Transit does not pass the variable on to git, so it is set where git starts.
    let clone = try first.withGit(thatFirstRuns: "export GIT_AUTHOR_DATE=2099-01-15T09:30:00Z")
    var history = ["idea"]
    for (besideTheCode, onTheBranch) in [("planning", "spec"), ("in-progress", "done")] {
      try clone.transit("move", "1", besideTheCode)
      try clone.commitAll("Change T-1")
      try clone.transit("init", "--branch")
      try clone.commitAll("Move")
      try clone.pushing("transit move 1 \(onTheBranch)")
      try clone.transit("init", "--no-branch")
      history = [onTheBranch, besideTheCode] + history
      #expect(try steps(of: "1", in: clone) == history)
      try clone.commitAll("Move back")
      #expect(try steps(of: "1", in: clone) == history)
    }
    try clone.transit("move", "1", "planning")
    try clone.commitAll("Reopen T-1")
    #expect(try steps(of: "1", in: clone) == ["planning"] + history)
  }

  /// The move is killed before its Nth call to git. `TRANSIT_KILL_STRIDE=1` tries every N.
  @Test(arguments: ["--branch", "--no-branch"]) func aMoveThatIsKilledLosesNothing(flag: String) throws {
    let original = try busyClone()
    if flag == "--no-branch" {
      try original.shell("transit init --branch; git add -A; git commit -qm Move")
      try original.trackerCheckout.write(".transit/notes.txt", "Not committed\n")
    }
    let files = try filesButSettings(in: flag == "--branch" ? original : original.trackerCheckout)
    var killCount = 0
    for call in stride(from: 1, to: .max, by: rounds("TRANSIT_KILL_STRIDE", default: 5)) {
      try original.sandbox.top.shell("rm -rf trial; mkdir trial; cp -Rp a origin.git trial")
      let clone = original.sandbox.top["trial/a"]
      let killer = try Interferer(running: "kill -9 $(cat ../pid)", in: clone, beforeCall: call)
      _ = try killer.workTree.attempt("sh", "-c", "echo $$ > ../pid; exec transit init \(flag)")
      guard try killer.hasActed() else { break }
      killCount += 1
      // The call that was held up goes on by itself.
      try HangGuard.wait(for: "git") { try !clone.attempt("pgrep", "-f", "[-]C \(clone.path)").succeeded }
      try checkAfterInterruption(of: flag, in: clone, files: files, context: "before call \(call)")
    }
    #expect(killCount >= 4, "the stand-in for git was used")
  }

  private func checkAfterInterruption(of flag: String, in clone: Folder, files: [String: [UInt8]], context: Comment)
    throws
  {
    #expect(try clone.tasks().map(\.name) == ["One", "Two", "Three"], context)
    try clone.transit("init", flag)
    #expect(try filesButSettings(in: flag == "--branch" ? clone.trackerCheckout : clone) == files, context)
    #expect(try steps(of: "1", in: clone) == ["in-progress", "idea"], context)
    #expect(try clone.transit("config", "close").text == "merged\n", context)
  }

  @Test func aBranchFromBeforeTheMoveUsesTheTrackerAndItsChangesCanBeTaken() throws {
    let clone = try Sandbox().tracker(tasks: ["One", "Two"])
    try clone.onBranch("old", "transit edit 1 --name Renamed; transit comment 1 Hello; transit add Three")
    try clone.shell("transit init --branch; git add -A; git commit -qm Move; transit start 2; git switch -q old")
    #expect(try clone.tasks().map(\.status) == ["idea", "in-progress"])
    #expect(try clone.tasksEverywhere().map(\.name) == ["Renamed", "Two", "Three"])
    try clone.shell("transit take 1; git commit -q --allow-empty -m 'Closes T-2'")
    #expect(try clone.status() == "")
    try clone.shell("git switch -q main; transit take 3 --from old")
    #expect(try clone.tasks().map(\.name) == ["Renamed", "Two", "Three"])
    #expect(try clone.task("1").comments?.map(\.text) == ["Hello"])
    #expect(try clone.task("2").status == "ready-for-review")
    #expect(try clone.tasksEverywhere().allSatisfy { $0.elsewhere == [] })
  }

  @Test func filesThatAMergeBringsFromBeforeTheMoveAreTakenIn() throws {
    let clone = try Sandbox().tracker(tasks: ["One"])
    try clone.onBranch("old", "transit edit 1 --name Renamed; transit add Two")
    try clone.shell("transit init --branch; git add -A; git commit -qm Move")
    try clone.transit("edit", "1", "--tag", "later")
    try clone.shell("! git merge old; transit resolve; git commit -q --no-edit")
    #expect(try clone.transit("list").errorText.contains("`transit init` moves them"))
    try clone.transit("init")
    #expect(try clone.tasks().map(\.name) == ["Renamed", "Two"])
    #expect(try clone.task("1").tags == ["later"])
    #expect(try Set(steps(of: "1", in: clone)) == ["Renamed", "later", "idea"])
    #expect(try clone.json([ConflictJSON].self, "conflicts").isEmpty)
    #expect(try clone.read(".transit/tasks/T-2-two.md").contains("Two"))
    try clone.commitAll("Tidy")
    #expect(try clone.git("ls-files", ".transit") == ".transit/README.md\n.transit/config.yml")
  }

  @Test func anOldVersionBesideThePointerTakesNothingBack() throws {
    let clone = try Sandbox().tracker(tasks: ["One", "Two"])
    try clone.shell("transit start 1; git commit -qam Start; transit init --branch; git add -A; git commit -qm Move")
    try clone.shell("git restore --source HEAD~2 .transit/tasks/T-1-one.md; transit init")
    #expect(try clone.tasks().map(\.status) == ["in-progress", "idea"])
  }

  @Test func aMoveThatWasNeverCommittedCanBeTakenBack() throws {
    let clone = try Sandbox().tracker(tasks: ["One"])
    try clone.shell("transit init --branch; transit comment 1 Hello; git reset -q --hard; transit init --no-branch")
    #expect(try clone.task("1").comments?.map(\.text) == ["Hello"])
    try clone.transit("doctor")
  }

  @Test func noWorkTreeKeepsALinkAfterTheMoveBack() throws {
    let clone = try Sandbox().tracker(tasks: ["One"])
    try clone.shell("transit init --branch; git add -A; git commit -qm Move")
    let other = try clone.addWorkTree("other")
    try other.transit("list")
    try clone.shell("transit init --no-branch; git add -A; git commit -qm Back")
    try other.shell("git merge -q main; transit comment 1 Hello; transit doctor")
  }

  @Test func followingTheAdviceAfterARefusedPushLeavesMainLevel() throws {
    let (clone, _) = try Sandbox().team(tasks: ["One"])
    try clone.sandbox.protectMain()
    try clone.shell("transit add Two; ! transit sync")
    #expect(try clone.transit("init", "--branch").errorText.contains("`git reset --soft origin/main`"))
    try clone.git("reset", "--soft", "origin/main")
    try clone.openPullRequest("pointer", saying: "Move")
    try clone.sandbox.merge("pointer", squashingAs: "Move")
    try clone.pushing("git pull -q")
    #expect(try clone.git("status", "--short", "--branch") == "## main...origin/main")
    #expect(try clone.tasks().map(\.name) == ["One", "Two"])
  }

  @Test func twoClonesThatMoveAtOnceEndWithOneTracker() throws {
    let (first, second) = try Sandbox().team(tasks: ["One", "Two"])
    try second.setOnline(false)
    try second.shell("transit start 2; git commit -qam Start; transit init --branch")
    try first.shell("transit edit 2 --tag api; transit init --branch")
    try second.setOnline(true)
    for clone in [second, first] { try clone.transit("sync") }
    #expect(try first.task("2").status == "in-progress")
    #expect(try first.task("2").tags == ["api"])
    #expect(try first.git("rev-list", "--max-parents=0", "--count", "transit") == "1")
  }

  @Test func anotherCloneFollowsTheMoveBackAndKeepsItsOwnChanges() throws {
    let (first, second) = try Sandbox().teamWithTrackerBranch(tasks: ["One", "Two"])
    try first.pushing("transit start 1")
    try first.shell("transit init --no-branch; transit done 1")
    try first.openPullRequest("back", saying: "Move back")
    try first.sandbox.merge("back")
    try second.pushing("transit start 2")
    try second.pushing("git pull -q")
    #expect(try second.transit("list").errorText.contains("has moved back"))
    try second.transit("init")
    #expect(try second.tasks().map(\.status) == ["done", "in-progress"])
    #expect(try second.status() == " M .transit/tasks/T-2-two.md")
    #expect(try second.json([ConflictJSON].self, "conflicts").isEmpty)
  }

  @Test(arguments: [
    ("echo '.transit/** filter=secret' > .gitattributes", "filter"), ("rm -r .transit", "git restore"),
    ("git init -q .transit/tasks/inner", "another repository"),
    (
      "git switch -qc x; git commit -q --allow-empty -m X; git switch -q -; git merge -q --no-ff --no-commit x", "merge"
    ),
  ])
  func aTrackerThatCannotMoveWholeStays(script: String, reason: String) throws {
    let clone = try Sandbox().tracker(tasks: ["One"])
    try clone.shell(script)
    let before = try clone.status()
    #expect(try clone.failure("init", "--branch").hint.contains(reason))
    #expect(try clone.status() == before)
    #expect(try clone.git("branch", "--list", "transit") == "")
  }
}
