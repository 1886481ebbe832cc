import Platform
import TestSupport
import Testing

/// How a tracker on its own branch gets to other clones.
@Suite struct TrackerBranchSyncTests {
  @Test func aWriteIsPushedAndAFetchIsTakenIn() throws {
    let (first, second) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try first.pushing("transit add 'Prod is down'; transit edit 1 --tag api")
    try second.pushing("transit edit 1 --priority high")
    try first.git("fetch", "-q")
    try first.setOnline(false)
    for clone in [first, second] {
      #expect(try clone.tasks().map(\.name) == ["One", "Prod is down"])
      #expect(try clone.task("1").tags == ["api"])
      #expect(try clone.task("1").priority == "high")
      #expect(try clone.status() == "")
    }
  }

  @Test func readingStartsNoMoreProcessesAndUsesNoNetwork() throws {
    let (first, second) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try first.openPullRequest("fix", saying: "Closes T-1")
    try first.sandbox.merge("fix")
    try second.git("fetch", "-q")
    let commands = try second.gitCommands(of: "list")
    #expect(Set(commands).isDisjoint(with: ["fetch", "push", "ls-remote"]))
    #expect(try !second.has(".git/worktrees/checkout/transit/push-wanted"))
    #expect(try second.task("1").status == "done")
    #expect(try second.gitCommands(of: "list").sorted() == ["config", "rev-parse"])
    try first.pushing("transit add Two; transit show 2")
    #expect(try first.gitCommands(of: "show", "2").sorted() == ["config", "rev-parse"])
  }

  @Test func aWriteDoesNotWaitForTheRemote() throws {
    let (clone, _) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    let gate = clone.sandbox.root / "gate"
    let uploadPack = "until [ -e '\(gate)' ]; do sleep 0.1; done; git-upload-pack"
    try clone.git("config", "remote.origin.uploadpack", uploadPack)
    try clone.shell("transit start 1; transit comment 1 Hello; transit list")
    #expect(try clone.git("rev-list", "--count", "origin/transit..transit") == "2")
    try clone.pushing("touch '\(gate)'")
    #expect(try clone.sandbox.origin.git("rev-parse", "transit") == clone.git("rev-parse", "transit"))
  }

  @Test func aFailedPushIsToldOnceAndByStatusUntilItWorks() throws {
    let (clone, _) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try clone.setOnline(false)
    try clone.pushing("transit start 1")
    #expect(try clone.transit("list").errorText.contains("The last push of the tasks failed"))
    #expect(try clone.transit("list").errorText == "")
    #expect(try clone.transit("status").text.contains("The last push failed"))
    try clone.setOnline(true)
    try clone.transit("sync")
    #expect(try clone.transit("status").text.contains("Everything is committed and pushed"))
  }

  @Test(arguments: ["transit comment 2 Hello", "git push -q origin HEAD:work", "transit sync"])
  func aHandEditIsStampedAndSent(by script: String) throws {
    let (clone, _) = try Sandbox().teamWithTrackerBranch(tasks: ["One", "Two"])
    try clone.replace("status: idea", with: "status: done", in: ".transit/tasks/T-1-one.md")
    try clone.write(".transit/tasks/new.md", "---\nname: By hand\nproject: web\n---\n")
    try clone.pushing(script)
    #expect(try clone.trackerCheckout.status() == "")
    #expect(try clone.sandbox.origin.git("show", "transit:.transit/tasks/T-1-one.md").contains("completionDate"))
    #expect(try clone.sandbox.origin.git("grep", "-c", "displayId: 3", "transit").hasSuffix(":1"))
  }

  @Test func aBrokenHandEditStaysBehindAndStopsNothingElse() throws {
    let (clone, _) = try Sandbox().teamWithTrackerBranch(tasks: ["One", "Two"])
    try clone.replace("status: idea", with: "status: wat", in: ".transit/tasks/T-1-one.md")
    #expect(try clone.pushing("transit start 2").errorText.contains("could not be committed"))
    #expect(try clone.sandbox.origin.git("show", "transit:.transit/tasks/T-2-two.md").contains("in-progress"))
    #expect(try clone.trackerCheckout.status() == " M .transit/tasks/T-1-one.md")
  }

  @Test(arguments: ["origin HEAD:work", "origin transit", "--all origin", "--dry-run origin HEAD:work"])
  func aPushOfTheUsersSendsTheTrackerAndSucceeds(arguments: String) throws {
    let (clone, _) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try clone.setOnline(false)
    try clone.pushing("transit start 1")
    try clone.setOnline(true)
    try clone.shell("git push -q \(arguments)")
    let isSent = try clone.sandbox.origin.git("rev-parse", "transit") == clone.git("rev-parse", "transit")
    #expect(isSent != arguments.contains("--dry-run"))
  }

  @Test(arguments: [
    "git checkout -q --detach",
    "echo a > code.txt; git commit -qam A; git switch -qc b HEAD~1; echo b > code.txt; git commit -qam B; ! git rebase main",
    "echo staged > code.txt; git add code.txt; echo more > code.txt",
  ])
  func aSyncLeavesTheUsersWorkAsItIs(script: String) throws {
    let (first, second) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try second.pushing("transit add Two")
    try first.shell(script)
    let usersWork = "git rev-parse HEAD; git status; git ls-files --stage; cat code.txt; git reflog"
    let before = try first.shell(usersWork).text
    try first.pushing("transit sync; transit start 2; transit sync")
    #expect(try first.shell(usersWork).text == before)
    #expect(try first.sandbox.origin.git("show", "transit:.transit/tasks/T-2-two.md").contains("in-progress"))
  }

  @Test func aClaimTakesInWhatOthersHaveDone() throws {
    let (first, second) = try Sandbox().teamWithTrackerBranch(tasks: ["One", "Two", "Three"])
    try first.acting(as: "ann").pushing("transit claim 1; transit move 1 ready-for-review; transit claim 2")
    #expect(try second.acting(as: "bob").claimNext()?.displayId == 3)
    try second.waitForPush()
    #expect(try second.tasks().map(\.status) == ["ready-for-review", "in-progress", "in-progress"])
    try second.pushing("transit reject 1 'Not yet'")
    #expect(try first.acting(as: "ann").claimNext()?.displayId == 1)
    try first.waitForPush()
  }

  @Test func anotherPersonsMoveDoesNotReviveAClaimThatWasHandedOver() throws {
    let (agent, person) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try agent.acting(as: "ann").pushing("transit claim 1; transit config sync false; transit move 1 ready-for-review")
    try person.pushing("git fetch -q; transit move 1 spec")
    try agent.transit("config", "sync", "true")
    #expect(try agent.task("1").claim?.state != "held")
  }

  @Test func manyWritersAndReadersInOneCloneLoseNothing() throws {
    let (first, second) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    let script = """
      for n in 1 2 3 4 5; do transit edit 1 --meta "$0$n=1"; transit comment 1 "$0$n"; transit show 1; done >/dev/null
      """
    let workers = [(first, "a"), (first, "b"), (second, "c"), (second, "d")]
    _ = try inParallel(workers.count) { try workers[$0].0.run(["sh", "-ec", script, workers[$0].1]) }
    for clone in [first, second] { try clone.waitForPush() }
    try first.git("fetch", "-q")
    #expect(try first.task("1").metadata?.count == 20)
    #expect(try first.task("1").comments?.count == 20)
  }

  /// One of the four has no Transit, and works in a checkout of the branch.
  @Test func fourClonesConvergeAndNoTaskChangeTouchesTheCode() throws {
    let (ann, bob) = try Sandbox().teamWithTrackerBranch(tasks: ["One", "Two", "Three", "Four"])
    let sandbox = ann.sandbox
    let offline = try sandbox.clone("c")
    let plain = try sandbox.clone("d", options: ["--branch", "transit"], setUp: false)
    let start = try sandbox.origin.git("rev-parse", "main")
    try offline.setOnline(false)
    func work(_ name: String, closing number: Int) -> String {
      """
      export TRANSIT_ACTOR=\(name)
      transit add 'From \(name)'; transit edit 1 --tag \(name); transit comment 1 'By \(name)'; transit claim \(number)
      git switch -qc \(name); echo work > \(name).txt; git add -A; git commit -qm 'Closes T-\(number)'
      """
    }
    let byHand = """
      printf -- '---\\nname: From dee\\nproject: web\\n---\\n' > .transit/tasks/dee.md; git add -A; git commit -qm File
      until git pull -q --no-rebase --no-edit && git push -q; do :; done
      """
    let jobs = [
      (ann, work("ann", closing: 2)), (bob, work("bob", closing: 3)), (offline, work("cy", closing: 4)),
      (plain, byHand),
    ]
    _ = try inParallel(jobs.count) { try jobs[$0].0.pushing(jobs[$0].1) }

    try offline.setOnline(true)
    for clone in [ann, bob, offline] { try clone.pushing("git push -q origin HEAD") }
    try sandbox.merge("ann")
    try sandbox.merge("cy", squashingAs: "Cy's work (#7)\n\n* Closes T-4")
    for clone in [ann, bob, offline, ann, bob] { try clone.transit("sync") }
    try plain.git("pull", "-q")

    for clone in [ann, bob, offline] { #expect(try clone.trackerCheckout.trackerFiles() == plain.trackerFiles()) }
    let tasks = try ann.tasks()
    #expect(tasks.map(\.displayId) == Array(1...8))
    #expect(tasks.prefix(4).map(\.status) == ["idea", "done", "ready-for-review", "done"])
    #expect(tasks[0].tags?.sorted() == ["ann", "bob", "cy"])
    #expect(try ann.task("1").comments?.count == 3)
    let onCodeBranches = ["log", "--format=%s", "main", "ann", "bob", "cy", "^\(start)", "--", ".transit"]
    #expect(try sandbox.origin.git(onCodeBranches) == "")
    #expect(try sandbox.origin.claimRefs() == "")
  }
}
