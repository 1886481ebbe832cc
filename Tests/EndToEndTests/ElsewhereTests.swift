import TestSupport
import Testing

@Suite struct ElsewhereTests {
  private let repo: Folder
  private let other: Folder
  private let path = ".transit/tasks/T-1-one.md"

  init() throws { (repo, other) = try Sandbox().team(tasks: ["One", "Two"]) }

  private func branches(of reference: String, in folder: Folder? = nil) throws -> [String?]? {
    try (folder ?? repo).task(reference).elsewhere?.map(\.branch)
  }

  @Test func aPushedBranchShowsFromMain() throws {
    try other.onBranch(
      "fix",
      "transit start 1; transit edit 1 --tag a; transit comment 1 Zeppelin; transit project add API; transit add New -p API"
    )
    try other.git("push", "-q", "origin", "fix")
    #expect(try branches(of: "1") == [], "reading never fetches")
    try repo.git("fetch", "-q")

    #expect(try repo.tasks().map(\.status) == ["idea", "idea"])
    #expect(try repo.tasks().map(\.elsewhere) == [nil, nil])
    let everywhere = try repo.tasksEverywhere()
    #expect(everywhere.map(\.status) == ["in-progress", "idea", "idea"])
    #expect(everywhere.map(\.projectName) == ["Web", "Web", "API"])
    let version = try #require(everywhere[0].elsewhere?.first)
    #expect(
      [version.branch, version.workTree, version.status, version.author] == ["fix", nil, "in-progress", "Tester"])
    #expect(version.fields == ["status", "tags"])
    #expect(try repo.json([TaskJSON].self, "list", "--all-branches", "--tag", "a").map(\.displayId) == [1])
    #expect(try repo.json([TaskJSON].self, "search", "zeppelin").isEmpty)
    #expect(try repo.json([TaskJSON].self, "search", "zeppelin", "--all-branches").map(\.displayId) == [1])
    #expect(try repo.json(BoardJSON.self, "board", "--all-branches").columns.map(\.count) == [2, 0, 0, 1, 0])

    let shown = try repo.task("1")
    #expect(shown.status == "idea")
    #expect(shown.commentsElsewhere?.map(\.text) == ["Zeppelin"])
    for command in [["show", "3"], ["edit", "3", "--tag", "x"], ["comment", "3", "Hello"]] {
      let failure = try repo.failure(command)
      #expect(failure.code == "TASK_NOT_FOUND")
      #expect(failure.hint.contains("on fix"))
    }
    #expect(try repo.json(TaskJSON.self, "show", "3", "--all-branches").name == "New")
    #expect(try repo.offered() == [2, 3])
    #expect(try repo.status() == "")
  }

  @Test func twinsAreOneSourceAndFiveBranchesOneTask() throws {
    for number in 1...5 { try repo.onBranch("b\(number)", "transit edit 1 --tag t\(number)") }
    try repo.git("push", "-q", "origin", "--all")
    #expect(try branches(of: "1") == ["b5", "b4", "b3", "b2", "b1"])
    #expect(try repo.tasksEverywhere().map(\.tags) == [["t5"], []])
    try repo.git("pack-refs", "--all")
    #expect(try branches(of: "1")?.count == 5)
  }

  @Test func oldAndSquashedBranchesBringNothingBack() throws {
    try repo.onBranch("old", "echo a > a.txt")
    try repo.onBranch("squashed", "transit done 1; transit add Three; transit comment 1 Note")
    try repo.git("rm", "-q", ".transit/tasks/T-2-two.md")
    try repo.commitAll("Drop a task")
    #expect(try repo.tasksEverywhere().map(\.displayId) == [1, 3])

    try repo.git("merge", "-q", "--squash", "squashed")
    try repo.commitAll("Squash")
    #expect(try repo.tasksEverywhere().map(\.elsewhere) == [[], []])
    #expect(try repo.task("1").commentsElsewhere == [])
    try repo.transit("move", "1", "spec")
    #expect(try branches(of: "1") == [])
    try repo.commitAll("Reopen")

    // From an old checkout, it is the default branch that has those changes.
    try repo.git("switch", "-q", "old")
    #expect(try branches(of: "1") == ["main"])
  }

  @Test func whatABranchMergedInOrTookBackIsNotItsOwn() throws {
    try repo.onBranch("reverted", "transit start 2; git commit -qam Start; git revert --no-edit HEAD")
    try repo.onBranch("long", "transit edit 1 --tag lost")
    try repo.transit("edit", "1", "--tag", "won")
    try repo.commitAll("On main")
    try repo.shell("git switch -q long; git merge -q --no-edit main; git switch -q --detach main~")
    #expect(try branches(of: "1") == ["main"])
    #expect(try branches(of: "2") == [])
  }

  @Test func aHandEditWithoutHooksHasItsCommitsDate() throws {
    try repo.at("2030-01-01T10:00:00Z").transit("edit", "1", "--tag", "here")
    try repo.at("2030-01-01T10:00:00Z").commitAll("Here")
    try repo.git("switch", "-q", "--detach", "main~")
    try repo.at("2030-01-01T09:00:00Z").onBranch("early", "echo Early >> \(path)", hooks: false)
    try repo.at("2030-01-01T11:00:00Z").onBranch("late", "echo Late >> \(path)", hooks: false)
    try repo.git("switch", "-q", "main")
    #expect(try branches(of: "1", in: repo.at("2030-01-02T00:00:00Z")) == ["late"])
  }

  @Test func branchDaysLeavesOldBranchesOut() throws {
    try repo.at("2030-01-01T00:00:00Z").onBranch("stale", "transit start 1")
    let later = repo.at("2030-02-15T00:00:00Z")
    #expect(try branches(of: "1", in: later) == [])
    try repo.transit("config", "branchDays", "60")
    #expect(try branches(of: "1", in: later) == ["stale"])
    #expect(try repo.failure("config", "branchDays", "soon").code == "INVALID_INPUT")
    try repo.transit("config", "branchDays", "1")
    #expect(try later.json(TaskJSON.self, "take", "1", "--from", "stale").status == "in-progress")
  }

  @Test func anotherWorkTreeShowsWhatItHasNotCommitted() throws {
    let agent = try repo.addWorkTree("agent")
    try agent.shell("transit start 1; transit comment 2 Seen; transit add Three")
    let index = try repo.bytes(".git/worktrees/agent/index")
    #expect(try repo.task("1").elsewhere?.map(\.workTree) == [agent.path.string])
    #expect(try repo.task("2").commentsElsewhere?.map(\.text) == ["Seen"])
    #expect(try repo.tasksEverywhere().map(\.status) == ["in-progress", "idea", "idea"])
    #expect(try repo.bytes(".git/worktrees/agent/index") == index)

    try agent.commitAll("Work")
    try agent.replace("in-progress", with: "ready-for-review", in: path)
    #expect(try repo.task("1").elsewhere?.map(\.status) == ["ready-for-review"])
    try repo.shell("rm -rf ../agent")
    #expect(try repo.task("1").elsewhere?.map(\.workTree) == [nil])
  }

  @Test func doneOnABranchWaitsForItsMergeAndStillBlocks() throws {
    try repo.transit("edit", "2", "--blocked-by", "1")
    try repo.commitAll("Plan")
    try repo.onBranch("fix", "echo a > a.txt; git add a.txt; git commit -qm 'Closes T-1'")
    let board = try repo.json(BoardJSON.self, "board", "--all-branches")
    #expect(board.columns.map { $0.tasks.map(\.displayId) } == [[2], [], [], [1], []])
    #expect(try repo.transit("board", "--all-branches").text.contains("waits for merge"))
    #expect(try repo.offered() == [])
    #expect(try repo.transit("next").text.contains("T-1 is done on fix"))
    #expect(try repo.task("1").commitsElsewhere?.map(\.subject) == ["Closes T-1"])
    try repo.git("merge", "-q", "fix")
    #expect(try repo.offered() == [2])
  }

  @Test func aLaterTagDoesNotHideThatATaskIsStarted() throws {
    try repo.onBranch("work", "transit start 1")
    try repo.onBranch("triage", "transit edit 1 --tag a")
    #expect(try repo.offered() == [2])
  }

  @Test func closingATaskThatWaitsForReviewElsewhereWarnsOfItsWork() throws {
    try repo.onBranch("fix", "transit move 1 ready-for-review; transit start 2")
    #expect(try repo.transit("done", "1").errorText.contains("its work may not be merged"))
    #expect(try !repo.transit("done", "2").errorText.contains("its work may not be merged"))
  }

  @Test func aWriteWarnsAndTakeCopiesTheVersion() throws {
    try repo.onBranch("fix", "transit project add API; transit edit 1 --name Better -p API; transit comment 1 Why")
    let warning = try repo.transit("edit", "1", "--tag", "a").errorText
    #expect(warning.contains("T-1 has a later version on fix"))
    #expect(try repo.transit("edit", "2", "--tag", "a").errorText == "")

    #expect(try repo.transit("take", "1", "--from", "fix").errorText.contains("overwrote tags"))
    #expect(try repo.task("1").name == "Better")
    #expect(try repo.task("1").problems == [])
    #expect(try repo.task("1").comments?.map(\.text) == ["Why"])
    try repo.transit("conflicts", "combine", "1")
    #expect(try repo.task("1").tags == ["a"])
    #expect(try repo.failure("take", "1", "--from", "nope").code == "INVALID_INPUT")
  }

  @Test(arguments: ["transit take 1", "git merge -q --squash fix"], ["transit sync", "git pull -q --rebase"])
  func aRebaseKeepsListingAVersionThatWasOverwrittenBefore(overwrite: String, pull: String) throws {
    try repo.at("2040-01-02T00:00:00Z").onBranch("fix", "transit edit 1 --name Better")
    try repo.at("2040-01-01T00:00:00Z").shell("transit edit 1 --tag mine; git commit -qam Mine")
    try repo.at("2040-01-03T00:00:00Z").shell("\(overwrite); git commit -qam Overwrite")
    try other.at("2040-01-04T00:00:00Z").shell("transit start 1; transit sync")
    try repo.at("2040-01-05T00:00:00Z").shell("git config pull.rebase true; \(pull)")
    #expect(try repo.task("1").status == "in-progress")
    let lostFields = try repo.json([ConflictJSON].self, "conflicts").flatMap(\.fields)
    #expect(lostFields.sorted() == ["name", "tags"])
  }

  @Test(arguments: ["file", "fields"]) func whatIsTakenMergesWithoutALoser(style: String) throws {
    try repo.transit("config", "merge", style)
    try repo.commitAll("Style")
    try repo.onBranch("fix", "transit move 1 ready-for-review; transit add Three")
    try repo.transit("take", "3")
    #expect(try repo.read(".transit/tasks/T-3-three.md") == repo.git("show", "fix:.transit/tasks/T-3-three.md") + "\n")
    #expect(try repo.transit("take", "3").text.contains("nothing later"))
    try repo.transit("reject", "1", "Not yet")
    try repo.commitAll("Review")
    try repo.git("merge", "-q", "--no-edit", "fix")
    #expect(try repo.task("1").status == "in-progress")
    #expect(try repo.json([ConflictJSON].self, "conflicts").isEmpty)
  }

  @Test func approveActsInTheWorkTreeThatHasTheTaskOrTakesIt() throws {
    let agent = try repo.addWorkTree("agent")
    try agent.transit("move", "1", "ready-for-implementation")
    try repo.onBranch(
      "spec", "transit edit 2 -d Spec --status ready-for-implementation; transit add Three; transit done 3")
    #expect(try repo.failure("approve", "1..3").code == "INVALID_STATUS")
    #expect(try !agent.task("1").approved, "all are checked before any is changed")

    try repo.transit("approve", "1", "2")
    #expect(try agent.task("1").approved)
    #expect(try repo.task("1").status == "idea")
    #expect(try repo.task("2").approved)
    #expect(try repo.task("2").description == "Spec")
  }

  @Test func startSwitchesToABranchThatARemoteHas() throws {
    try other.shell(
      "transit start 1 --branch; echo a > a.txt; git add -A; git commit -qm Begin; git push -q origin HEAD")
    try repo.git("fetch", "-q")
    try repo.transit("start", "1", "--branch")
    #expect(try repo.git("rev-parse", "--abbrev-ref", "HEAD", "@{upstream}") == "T-1-one\norigin/T-1-one")
    #expect(try repo.has("a.txt"))

    // A switch that git refuses leaves the task's own changes where they were.
    try repo.shell("git switch -q main; transit edit 1 --tag mine; transit comment 1 Mine; echo b > a.txt")
    let files = try repo.trackerFiles()
    #expect(try repo.failure("start", "1", "--branch").code == "GIT_FAILED")
    #expect(try repo.trackerFiles() == files)
  }

  @Test func switchingOverTheBranchsVersionKeepsThat() throws {
    try repo.shell("transit start 1 --branch; transit edit 1 -d Spec; git commit -qam Spec; git switch -q main")
    try repo.transit("edit", "1", "--tag", "mine")
    #expect(try repo.transit("start", "1", "--branch").errorText.contains("description"))
    #expect(try repo.json([ConflictJSON].self, "conflicts").count == 1)
    try repo.transit("conflicts", "combine", "1")
    #expect(try repo.task("1").description == "Spec")
    #expect(try repo.task("1").tags == ["mine"])
  }

  @Test func mergingByFieldsALaterEditHidesNoHandoff() throws {
    try repo.transit("config", "merge", "fields")
    try repo.commitAll("Fields")
    try repo.onBranch("fix", "transit move 1 ready-for-review")
    try repo.transit("edit", "1", "--priority", "high")
    try repo.commitAll("Triage")
    let task = try repo.tasksEverywhere()[0]
    #expect([task.status, task.priority] == ["ready-for-review", "high"])
    #expect(try repo.offered() == [2])
    try repo.git("merge", "-q", "--squash", "fix")
    #expect(try branches(of: "1") == [])
  }

  @Test func aWorkTreeInTheMiddleOfARebaseIsLeftAlone() throws {
    let agent = try repo.addWorkTree("agent")
    try agent.shell("transit move 1 ready-for-review; echo theirs > code.txt; git commit -qam Work")
    try repo.shell("echo ours > code.txt; git commit -qam Other")
    #expect(try !agent.attempt("git", "rebase", "main").succeeded)
    let files = try agent.trackerFiles()
    try repo.transit("reject", "1", "No")
    #expect(try agent.trackerFiles() == files)
    #expect(try repo.task("1").status == "in-progress")
  }

  @Test func theTextOfShowLeavesOutCommitsThatOnlyRecordTaskChanges() throws {
    try repo.shell("transit start 1; git commit -qam 'Start T-1'; echo two > code.txt; git commit -qam 'Code for T-1'")
    let text = try repo.transit("show", "1").text
    #expect(text.contains("Code for T-1"))
    #expect(!text.contains("Start T-1"))
    #expect(try repo.task("1").commits?.count == 2)
    try repo.shell("git branch work; git reset -q --hard HEAD~2")
    let fromBehind = try repo.transit("show", "1").text
    #expect(fromBehind.contains("Code for T-1"))
    #expect(!fromBehind.contains("Start T-1"))
  }

  @Test func processesDoNotGrowWithBranchesAndPlainListPaysNothing() throws {
    let plain = try repo.gitCommands(of: "list")
    try repo.onBranch("b0", "transit start 1")
    let withOne = try repo.gitCommands(of: "list", "--all-branches")
    for number in 1...8 { try repo.onBranch("b\(number)", "transit edit 2 --tag t\(number)") }
    try repo.shell("rm .git/transit/branch-cache")
    #expect(try repo.gitCommands(of: "list", "--all-branches").count == withOne.count)
    #expect(try repo.gitCommands(of: "list", "--all-branches").count == plain.count)
    #expect(try repo.gitCommands(of: "list").count == plain.count)
  }

  @Test(arguments: 1...rounds("TRANSIT_BRANCH_SEEDS", default: 2)) func theCacheNeverChangesAnAnswer(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    var names = ["main"]
    for step in 1...25 {
      let branch = random.pick(names)
      switch random.number(1...8) {
      case 1...2:
        names.append("b\(step)")
        try repo.git("switch", "-qc", "b\(step)")
      case 3: try repo.git("switch", "-q", branch)
      case 4: try repo.git("merge", "-q", "--no-edit", branch)
      case 5: try repo.shell("git reset -q --hard HEAD~ || true")
      default:
        try repo.transit("edit", random.pick(["1", "2"]), "--tag", "t\(step)")
        try repo.commitAll("Step \(step)")
      }
      let cached = try repo.tasksEverywhere()
      try repo.shell("cd .git/transit; [ ! -e branch-cache ] || mv branch-cache kept")
      try #require(try repo.tasksEverywhere() == cached, "step \(step)")
      try repo.shell("cd .git/transit; [ ! -e kept ] || mv kept branch-cache")
    }
  }

  @Test func aDamagedCacheOrSettingCostsOnlyTheOtherBranches() throws {
    try repo.onBranch("fix", "transit start 1")
    #expect(try branches(of: "1") == ["fix"])
    try repo.write(".git/transit/branch-cache", "TRANSIT1 and then nonsense")
    #expect(try branches(of: "1") == ["fix"])
    try repo.shell("perl -pi -e s/in-progress/in-pro9ress/ .git/transit/branch-cache")
    #expect(try repo.task("1").elsewhere?.map(\.status) == ["in-progress"])
    try repo.git("config", "transit.branchDays", "soon")
    #expect(try repo.task("1").elsewhere == nil)
    #expect(try repo.transit("edit", "2", "--tag", "a").errorText.contains("transit.branchDays must be"))
  }

  @Test func shallowAndPartialClonesNeitherFailNorFetch() throws {
    try repo.sandbox.origin.git("config", "uploadpack.allowFilter", "true")
    try repo.onBranch("fix", "transit start 1")
    try repo.shell("git commit -q --allow-empty -m More; git push -q origin main fix")
    let shallow = try repo.sandbox.clone("shallow", options: ["--depth=1", "--no-single-branch"])
    #expect(try shallow.tasksEverywhere().count == 2)
    try shallow.git("fetch", "-q", "--unshallow")
    #expect(try branches(of: "1", in: shallow) == ["fix"])

    let partial = try repo.sandbox.clone("partial", options: ["--filter=blob:none"])
    #expect(try partial.transit("list", "--all-branches").errorText.contains("lacks task files of fix"))
    try partial.transit("status", "--fetch")
    #expect(try branches(of: "1", in: partial) == ["fix"])
  }

  @Test(.enabled(if: Machine.gitHasReftable, "It needs a git with reftable"))
  func branchesAndClaimsWorkUnderReftable() throws {
    let (first, second) = try Sandbox().team(tasks: ["One", "Two"], options: ["--ref-format=reftable"])
    try first.addWorkTree("agent").transit("claim", "1")
    #expect(try first.task("1").elsewhere?.map(\.branch) == ["agent"])
    #expect(try first.task("1").claim?.branch == "agent")
    #expect(try second.claimNext()?.displayId == 2)
  }
}
