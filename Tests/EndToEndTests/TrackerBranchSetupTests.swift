import Platform
import TestSupport
import Testing

/// Starting and following a tracker on a branch of its own, and keeping its checkout through whatever git does.
@Suite struct TrackerBranchSetupTests {
  @Test func aNewTrackerLeavesOnlyAPointerBesideTheCode() throws {
    let repo = try Sandbox().repository()
    try repo.transit("init", "--branch", "--project", "Web")
    let task = try repo.add("Prod is down")
    #expect(task.displayId == 1)
    #expect(try repo.git("status", "--porcelain", "-uall") == "?? .transit/README.md\n?? .transit/config.yml")
    #expect(try repo.read(".transit/config.yml").hasSuffix("format: 2\nbranch: transit\n"))
    #expect(try repo.git("ls-tree", "--name-only", "transit") == ".transit")
    let config = try repo.git("show", "transit:.transit/config.yml")
    for line in ["format: 1", "merge: fields", "close: merged"] { #expect(config.contains(line)) }
    #expect(try repo.read(task.path).contains("Prod is down"))
    #expect(try repo.task(task.path).taskId == task.taskId)
    #expect(try repo.git("log", "-1", "--format=%s", "transit") == "Add T-1: Prod is down")
    try repo.transit("doctor")
  }

  @Test(arguments: [["--branch", "team/tasks"], ["--branch=team/tasks"]])
  func theBranchCanHaveAnotherName(flags: [String]) throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.run(["transit", "init"] + flags)
    #expect(try repo.git("grep", "-l", "name: One", "team/tasks").hasSuffix("T-1-one.md"))
    #expect(try repo.failure("init", "--branch").hint.contains("--no-branch"))
  }

  @Test func aBranchThatHoldsCodeOrHasABadNameIsRefused() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.git("branch", "transit")
    let refs = try repo.git("for-each-ref")
    for name in ["transit", "main", "a..b", "x:y"] {
      #expect(try repo.failure("init", "--branch", name).code == "INVALID_INPUT")
    }
    #expect(try repo.attempt("transit", "init", "--branch", "--no-branch").status == 2)
    #expect(try repo.git("for-each-ref") == refs)
    #expect(try repo.status() == "")
  }

  @Test(arguments: [[], ["--single-branch"], ["--depth", "1"], ["--filter=blob:none"], ["--sparse"]])
  func aFreshCloneFollowsThePointer(options: [String]) throws {
    let (first, _) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try first.sandbox.origin.git("config", "uploadpack.allowFilter", "true")
    let clone = try first.sandbox.clone("c", options: options, setUp: false)
    #expect(try clone.failure("list").hint.contains("transit init"))
    try clone.transit("init")
    #expect(try clone.tasks().map(\.name) == ["One"])
    #expect(try clone.status() == "")

    try first.pushing("transit add Two")
    try clone.git("fetch", "-q")
    // A partial clone has not fetched the file, and reading never does.
    if options == ["--filter=blob:none"] { try clone.transit("sync") }
    #expect(try clone.tasks().map(\.name) == ["One", "Two"])
    try clone.pushing("transit add Three")
    try first.transit("sync")
    #expect(try first.tasks().map(\.displayId) == [1, 2, 3])
  }

  @Test func aCloneThatIsNotSetUpWritesNothing() throws {
    let (first, _) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    let clone = try first.sandbox.clone("c", setUp: false)
    for command in [["add", "Two"], ["sync"], ["doctor", "--fix"], ["config", "merge", "file"]] {
      #expect(try clone.failure(command).code == "NO_TRACKER")
    }
    try clone.setOnline(false)
    try clone.git("update-ref", "-d", "refs/remotes/origin/transit")
    #expect(try clone.failure("init").code == "NO_TRACKER")
    #expect(try clone.git("status", "--porcelain", "--ignored") == "")
    #expect(try clone.git("branch", "--list", "transit") == "")
  }

  @Test func everyWorkTreeAndEveryLinkUsesTheOneCheckout() throws {
    let (clone, _) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    let other = try clone.addWorkTree("other")
    try other.transit("add", "Two")
    #expect(try other.read(clone.task("2").path).contains("name: Two"))
    try clone[".transit/tasks"].transit("start", "1", "--branch")
    #expect(try clone.git("branch", "--show-current") == "T-1-one")

    let code = try clone.sandbox.repository("code")
    try code.transit("link", "../a")
    #expect(try code.git("config", "transit.tracker") == clone.path.string)
    #expect(try code.tasks().map(\.status) == ["in-progress", "idea"])
    try clone.waitForPush()
    #expect(try other.status() + clone.status() == "")
  }

  @Test(arguments: [
    "git clean -xdffq", "git gc -q --prune=now", "git worktree prune --expire now", "git stash -qa",
    "git checkout -q HEAD~1; transit list | grep -q Edited; git checkout -q -",
    "git checkout -qf HEAD~1; git clean -xdffq; git checkout -q main", "git reset -q --hard HEAD~1; git pull -q",
    "cd ..; mv a moved; cd moved; git worktree prune --expire now; git gc -q; transit list; cd ..; mv moved a",
    "rm -rf .transit; git checkout -q .",
  ])
  func gitsHousekeepingLosesNothing(script: String) throws {
    let (clone, _) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try clone.shell("transit config sync false; transit comment 1 Unpushed")
    try clone.replace("name: One", with: "name: Edited", in: ".transit/tasks/T-1-one.md")
    try clone.shell(script)
    #expect(try clone.task("1").comments?.map(\.text) == ["Unpushed"])
    #expect(try clone.read(".transit/tasks/T-1-one.md").contains("name: Edited"))
    try clone.transit("config", "sync", "true")
    #expect(try clone.sandbox.origin.git("show", "transit:.transit/tasks/T-1-one.md").contains("name: Edited"))
    #expect(try clone.status() == "")
    try clone.git("fsck", "--no-dangling")
  }

  @Test func aCopiedCloneHasACheckoutOfItsOwn() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.shell("transit init --branch; cp -R . ../copy")
    let copy = repo["../copy"]
    try copy.transit("add", "Two")
    #expect(try copy.has(".transit/tasks/T-2-two.md"))
    #expect(try copy.git("worktree", "list").contains("copy/.git/transit/checkout"))
    #expect(try repo.tasks().count == 1)
  }

  @Test func aCheckoutThatGitHasForgottenIsMadeAgain() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.shell("transit init --branch; echo Unsaved >> .transit/tasks/T-1-one.md; rm -rf .git/worktrees")
    #expect(try repo.failure("list").hint.contains("transit init"))
    #expect(try repo.transit("init").errorText.contains("damaged-checkout"))
    #expect(try repo.tasks().count == 1)
    try repo.shell("grep -rq Unsaved .git/transit/damaged-checkout-*")
  }

  @Test func theCodesHooksDoNotRunForTheTracker() throws {
    let (clone, _) = try Sandbox().teamWithTrackerBranch()
    for hook in ["pre-commit", "commit-msg", "pre-push", "post-checkout", "reference-transaction"] {
      try clone.write(
        ".git/hooks/\(hook)", "#!/bin/sh\necho \(hook) >> '\(clone.path)/../ran'; exit 1\n", executable: true)
    }
    #expect(try clone.pushing("transit add One").errorText == "")
    #expect(try clone.sandbox.origin.git("log", "-1", "--format=%s", "transit") == "Add T-1: One")
    #expect(try !clone.has("../ran"))
  }

  @Test func aRemoteWithARelativePathIsReached() throws {
    let (clone, _) = try Sandbox().teamWithTrackerBranch()
    try clone.pushing("git remote set-url origin ../origin.git; transit add One")
    #expect(try clone.sandbox.origin.git("log", "-1", "--format=%s", "transit") == "Add T-1: One")
  }

  @Test(arguments: ["--object-format=sha256", "--ref-format=reftable"])
  func otherKindsOfRepositoryWork(option: String) throws {
    let sandbox = try Sandbox()
    // Old git has no reftable.
    guard try sandbox.top.attempt("git", "init", "-q", option, "probe").succeeded else { return }
    let (first, second) = try sandbox.teamWithTrackerBranch(tasks: ["One"], options: [option])
    try second.pushing("transit add Two")
    try first.git("fetch", "-q")
    #expect(try first.tasks().map(\.displayId) == [1, 2])
  }
}
