import TestSupport
import Testing

@Suite struct ClaimTests {
  private let ann: Folder
  private let bob: Folder
  private var origin: Folder { ann.sandbox.origin }

  init() throws {
    let (first, second) = try Sandbox().team(tasks: ["One", "Two"])
    ann = first.acting(as: "ann")
    bob = second.acting(as: "bob")
  }

  private static func time(_ clock: String) -> String { "2090-01-01T\(clock):00Z" }

  @Test func aClaimIsARefAndKeepsOthersOff() throws {
    let claimed = try ann.at(Self.time("10:00")).json(TaskJSON.self, "claim", "1")
    #expect(claimed.status == "in-progress")
    let claim = try #require(claimed.claim)
    #expect([claim.actor, claim.branch, claim.state] == ["ann", "main", "held"])
    #expect([claim.since, claim.until] == [Self.time("10:00"), Self.time("12:00")])
    #expect(claim.confirmed)
    #expect(try origin.claimRefs().hasSuffix("refs/transit/leases/\(claimed.taskId)"))
    #expect(try ann.claimRefs() == origin.claimRefs())

    let failure = try bob.failure("claim", "1")
    #expect(failure.code == "TASK_CLAIMED")
    #expect(failure.hint.contains("ann on main until 2090-01-01 12:00"))
    #expect(try bob.failure("start", "1", "--if-status", "idea").code == "STATUS_CHANGED")
    #expect(try bob.failure("release", "1").code == "TASK_CLAIMED")
    #expect(try bob.status() == "")
    #expect(try bob.transit("edit", "1", "--tag", "a").errorText.contains("claimed by ann"))

    try ann.git("stash", "-q")
    #expect(try ann.task("1").claim == claim)
    #expect(try ann.offered() == [2])
    #expect(try ann.json([TaskJSON].self, "list", "--ready").map(\.displayId) == [2])
  }

  @Test func aPersonHoldsForAWeekAndBadValuesClaimNothing() throws {
    let person = ann.acting(as: "").at(Self.time("10:00"))
    for length in ["soon", "0m", "2", "900d"] {
      #expect(try person.failure("claim", "1", "--for", length).code == "INVALID_INPUT")
    }
    #expect(try person.failure("claim", "1", "--status", "done").code == "INVALID_STATUS")
    #expect(try person.failure("next", "--for", "2h").status == 2)
    #expect(try origin.claimRefs() == "")
    #expect(try person.json(TaskJSON.self, "claim", "1").claim?.until == "2090-01-08T10:00:00Z")
    let spec = try person.json(TaskJSON.self, "claim", "2", "--for", "1h30m", "--status", "spec")
    #expect([spec.status, spec.claim?.until] == ["spec", Self.time("11:30")])
  }

  @Test(arguments: [false, true]) func ofSeveralAtOnceOneWinsEachTask(hasRemote: Bool) throws {
    try ann.shell("transit add Three; transit add Four; transit sync")
    if !hasRemote { try ann.git("remote", "remove", "origin") }
    // They share one name, and are different holders all the same.
    let agents = try (1...4).map { hasRemote ? try ann.sandbox.clone("c\($0)") : try ann.addWorkTree("w\($0)") }
    let results = try inParallel(4) { try agents[$0].acting(as: "agent").attempt("transit", "claim", "1", "--json") }
    #expect(results.count(where: \.succeeded) == 1)
    #expect(results.count { $0.text.contains("TASK_CLAIMED") } == 3)

    let next = try inParallel(4) { try agents[$0].acting(as: "agent").claimNext() }
    #expect(next.compactMap { $0?.displayId }.sorted() == [2, 3, 4])
    #expect(next.allSatisfy { $0?.claim?.confirmed != false })
  }

  @Test func workRenewsAClaimOnlyOnceHalfHasRunOut() throws {
    try ann.at(Self.time("10:00")).transit("claim", "1")
    #expect(try !ann.at(Self.time("10:59")).gitCommands(of: "comment", "1", "Early").contains("push"))
    try ann.at(Self.time("11:00")).transit("comment", "1", "Later")
    #expect(try ann.task("1").claim?.until == Self.time("13:00"))

    // A hook is not told who is acting.
    try ann.git("switch", "-qc", "work")
    try ann.acting(as: "").at(Self.time("12:30")).commitAll("Code")
    #expect(try [ann.task("1").claim?.until, ann.task("1").claim?.branch] == [Self.time("14:30"), "work"])
    #expect(try ann.claimRefs() == origin.claimRefs())
    try ann.acting(as: "cy").at(Self.time("14:00")).transit("comment", "1", "Not the holder")
    #expect(try ann.task("1").claim?.until == Self.time("14:30"))
  }

  @Test func anExpiredClaimIsPickedUpWithItsWork() throws {
    try ann.transit("abandon", "2")
    try ann.transit("sync")
    try bob.transit("sync")
    let early = ann.at(Self.time("10:00"))
    try early.shell("transit claim 1; transit start 1 --branch; transit comment 1 Half; echo a > a.txt")
    try early.commitAll("Half of it")
    try ann.git("push", "-q", "origin", "HEAD")
    #expect(try bob.at(Self.time("11:59")).claimNext() == nil)

    let late = bob.at(Self.time("12:00"))
    #expect(try late.task("1").claim?.state == "expired")
    #expect(try late.transit("next").text.contains("ann on ⎇ T-1-one had it until the claim expired"))
    #expect(try late.claimNext()?.earlierWork?.branch == "T-1-one")
    try late.transit("start", "1", "--branch")
    #expect(try bob.has("a.txt"))
    #expect(try bob.status() == "")
    #expect(try [late.task("1").claim?.actor, late.task("1").claim?.branch] == ["bob", "T-1-one"])

    let back = ann.at(Self.time("12:30"))
    #expect(try back.failure("move", "1", "ready-for-review").code == "TASK_CLAIMED")
    #expect(try ann.status() == "")
    #expect(try back.json([TaskJSON].self, "move", "1", "ready-for-review", "--force")[0].claim?.actor == "bob")
  }

  @Test func releaseGivesBackTheStatusAndTheApproval() throws {
    try ann.shell("transit approve 1; transit sync; transit claim 1")
    let released = try ann.json(TaskJSON.self, "release", "1")
    #expect(released.approved)
    #expect(released.claim == nil)
    #expect(try origin.claimRefs() + ann.claimRefs() == "")
    #expect(try ann.failure("release", "1").code == "INVALID_INPUT")

    let agent = try ann.addWorkTree("agent").acting(as: "cy")
    try agent.transit("claim", "2")
    try ann.transit("release", "2", "--force")
    let result = try agent.transit("show", "2", "--json")
    #expect(try result.decoded() as TaskJSON == agent.task("2"))
    #expect(result.errorText.contains("cy no longer holds T-2"))
    #expect(try agent.task("2").status == "idea")
  }

  @Test(arguments: [
    "transit move 1 ready-for-review", "git commit -qam 'Closes T-1'",
    "perl -pi -e s/in-progress/ready-for-review/ .transit/tasks/T-1-one.md",
  ])
  func aClaimOutlivesTheWorkUntilTheDefaultBranchHasIt(handover: String) throws {
    try ann.onBranch("fix", "transit claim 1 --for 1m; \(handover)")
    let nextWeek = "2090-01-08T00:00:00Z"
    let claim = try #require(try ann.task("1").claim)
    #expect([claim.state, claim.until, claim.branch] == ["handed-over", nil, "fix"])
    #expect(try bob.at(nextWeek).claimNext()?.displayId == 2)
    try bob.transit("release", "2")
    try bob.transit("sync")
    #expect(try origin.claimRefs() != "")

    try ann.shell("git merge -q --squash fix; git commit -qm Squash; transit sync")
    #expect(try origin.claimRefs() + ann.claimRefs() == "")
    #expect(try bob.claimNext()?.displayId == 2, "the default branch is fetched with the claims")
    #expect(try bob.claimNext() == nil)
  }

  @Test func aHandoverGoesAfterThirtyDays() throws {
    try ann.at(Self.time("10:00")).onBranch("fix", "transit claim 1; transit done 1")
    try bob.at("2090-01-31T09:00:00Z").transit("sync")
    #expect(try bob.task("1").claim?.state == "handed-over", "sync notices that others claim")
    try bob.at("2090-01-31T10:00:00Z").transit("sync")
    #expect(try origin.claimRefs() == "")
  }

  @Test(arguments: [false, true]) func aRejectedReviewIsOfferedAgain(isMergedFirst: Bool) throws {
    try ann.onBranch("fix", "transit claim 1; transit move 1 ready-for-review")
    try ann.shell(isMergedFirst ? "git merge -q fix; transit sync" : "git push -q origin fix")
    let person = try ann.sandbox.clone("person")
    #expect(try person.json([TaskJSON].self, "reject", "1", "No test")[0].claim == nil)
    if isMergedFirst { try person.transit("sync") }

    let picked = try #require(try bob.claimNext())
    #expect(picked.displayId == 1)
    #expect(picked.status == "in-progress")
    #expect(picked.earlierWork?.ended == "rejected")
    if !isMergedFirst { #expect([picked.earlierWork?.actor, picked.earlierWork?.branch] == ["ann", "fix"]) }
    #expect(try bob.json([TaskJSON].self, "move", "1", "ready-for-review")[0].metadata == [:])
  }

  @Test func aStaleAnswerEndsNobodysClaim() throws {
    try ann.onBranch("fix", "transit claim 1; transit move 1 ready-for-review")
    #expect(try bob.transit("status", "--fetch").text.contains("handed over as"))
    #expect(try bob.failure("approve", "1").code == "TASK_CLAIMED", "the handoff has not arrived")

    try ann.git("push", "-q", "origin", "fix")
    try bob.git("fetch", "-q")
    try ann.shell("transit reject 1 No; transit claim 1")
    #expect(try bob.failure("reject", "1", "No again").code == "TASK_CLAIMED", "it has been answered")

    try bob.transit("move", "2", "ready-for-implementation")
    try ann.transit("claim", "2")
    #expect(try bob.failure("approve", "2").code == "TASK_CLAIMED", "it is being built")
    #expect(try !bob.transit("status").text.contains("Waiting for you"))
    #expect(try bob.tasks().map(\.claim?.actor) == ["ann", "ann"])
  }

  @Test func undoingAHandoverHoldsTheTaskAgain() throws {
    try ann.shell("transit claim 1; transit move 1 ready-for-review; transit undo")
    #expect(try ann.task("1").claim?.state == "held")
    #expect(try ann.transit("undo").errorText.contains("You still hold T-1"))
  }

  @Test func closingSomeoneElsesTaskByCommitWarns() throws {
    try ann.transit("claim", "1")
    try bob.transit("claim", "1", "--force")
    try ann.transit("sync")
    #expect(try ann.commitAll("Closes T-1").contains("T-1 is claimed by bob"))
  }

  @Test func aDefaultBranchThatCannotBeToldIsMentioned() throws {
    try ann.shell("git branch -m work; git push -q origin work; git update-ref -d refs/remotes/origin/main")
    #expect(try ann.transit("claim", "1").errorText.contains("git remote set-head origin NAME"))
  }

  @Test func approvingEndsTheClaim() throws {
    let agent = try ann.addWorkTree("agent").acting(as: "cy")
    try agent.shell("transit claim 2 --status spec; transit move 2 ready-for-implementation")
    #expect(try ann.offered() == [1])
    try ann.transit("approve", "2")
    #expect(try origin.claimRefs() == "")
    #expect(try ann.offered() == [2, 1])
  }

  @Test(arguments: ["transit sync", "git push -q origin HEAD:other"])
  func offlineAClaimHoldsHereAndIsTriedAgain(retry: String) throws {
    try ann.setOnline(false)
    let result = try ann.transit("claim", "1", "--json")
    #expect(try (result.decoded() as TaskJSON).claim?.confirmed == false)
    #expect(result.errorText.contains("holds only within this clone"))
    #expect(try ann.acting(as: "cy").claimNext()?.displayId == 2)
    try bob.transit("claim", "2")

    try ann.setOnline(true)
    try ann.shell(retry)
    #expect(try ann.tasks().map(\.claim?.actor) == ["ann", "bob"])
    #expect(try ann.tasks().map(\.claim?.confirmed) == [true, true])
    #expect(try ann.acting(as: "cy").transit("list").errorText.contains("cy no longer holds T-2. It is claimed by bob"))
    #expect(try ann.acting(as: "cy").transit("list").errorText == "")
    #expect(try ann.acting(as: "cy").failure("done", "2").code == "TASK_CLAIMED")
  }

  @Test func anOfflineClaimOnATaskThatWasFinishedMeanwhileIsLost() throws {
    try ann.setOnline(false)
    try ann.transit("claim", "1")
    try bob.shell("transit claim 1; transit done 1; transit sync")
    try ann.setOnline(true)
    #expect(try ann.transit("status", "--fetch").errorText.contains("ann no longer holds T-1"))
    #expect(try origin.claimRefs() + ann.claimRefs() == "")
  }

  @Test func aTaskThatIsFinishedBetweenTheFetchAndThePushIsNotWon() throws {
    let finish = "cd '\(bob.path)'; transit claim 1; transit done 1; transit sync"
    try ann.write("../bin/ssh-stand-in", Self.sshStandIn(runningBeforeFirstPush: finish), executable: true)
    try ann.shell("git config core.sshCommand ssh-stand-in; git config ssh.variant simple")
    try ann.git("remote", "set-url", "origin", "host:\(origin.path)")
    #expect(try ann.claimNext()?.displayId == 2)
    #expect(try origin.claimRefs().split(separator: "\n").count == 1)
  }

  private static func sshStandIn(runningBeforeFirstPush script: String) -> String {
    """
    #!/bin/sh
    case $2 in git-receive-pack*) ! mkdir "$HOME/acted" 2>/dev/null || (unset GIT_CONFIG_PARAMETERS GIT_TRACE_PACKET; \(script)) >&2 </dev/null ;; esac
    exec sh -c "git ${2#git-}"

    """
  }

  @Test func aRemoteThatRefusesTheRefLeavesTheClaimUnconfirmed() throws {
    try origin.write("hooks/update", "#!/bin/sh\ncase $1 in refs/transit/leases/*) exit 1 ;; esac\n", executable: true)
    let result = try ann.transit("claim", "1", "--json")
    #expect(try (result.decoded() as TaskJSON).claim?.confirmed == false)
    #expect(result.errorText.contains("refused refs/transit/leases"))
    #expect(try ann.transit("sync").errorText.contains("hold only within this clone"))
    try ann.transit("release", "1")
    #expect(try ann.claimRefs() == "")
  }

  @Test func aTrackerThatNeverClaimsHasNoRefAndNoExtraCall() throws {
    try ann.transit("move", "1", "ready-for-review")
    for command in [["next"], ["status"], ["approve", "2"], ["reject", "1", "No"], ["done", "2"]] {
      #expect(try Set(ann.gitCommands(of: command)).isDisjoint(with: ["fetch", "push", "ls-remote"]))
    }
    // A sync fetches the branch and the counter.
    #expect(try ann.gitCommands(of: "sync").filter { $0 == "fetch" || $0 == "push" } == ["fetch", "fetch", "push"])
    #expect(try ann.git("for-each-ref", "--format=%(refname)", "refs/transit") == "refs/transit/counter")
  }

  @Test func claimingLeavesTheUsersRefsAndHooksAlone() throws {
    try ann.shell(
      "git tag mine; git config fetch.prune true; git config fetch.pruneTags true; git config push.followTags true")
    try ann.write(".git/hooks/reference-transaction", "#!/bin/sh\ntouch ../hook-ran\n", executable: true)
    try origin.shell("git config receive.denyNonFastForwards true; git update-ref refs/transit/leases/junk main")
    let refs = try ann.git("for-each-ref", "refs/heads", "refs/tags", "refs/remotes")
    try ann.shell("transit next --claim; transit move 1 ready-for-review; transit release 1")
    #expect(try ann.git("for-each-ref", "refs/heads", "refs/tags", "refs/remotes") == refs)
    #expect(try ann.git("for-each-ref", "--format=%(refname)", "refs/transit") == "refs/transit/counter")
    #expect(try !ann.has("../hook-ran"))
    #expect(try !ann.has(".git/FETCH_HEAD"))
  }

  @Test func aBranchNameInAFileIsNeverTakenForARefspec() throws {
    let name = "main:refs/heads/made"
    try ann.transit("edit", "1", "--status", "spec")
    try ann.transit("edit", "1", "--meta", "transit.rejected=cy", "--meta", "transit.rejectedBranch=\(name)")
    #expect(try ann.json(TaskJSON.self, "claim", "1").earlierWork?.branch == name)
    #expect(try ann.git("branch", "--format=%(refname:short)") == "main")
  }

  @Test func underALinkEachWorkTreeIsItsOwnHolder() throws {
    try ann.transit("link", ".")
    let first = try ann.addWorkTree("first").acting(as: "agent")
    let second = try ann.addWorkTree("second").acting(as: "agent")
    #expect(try first.claimNext()?.claim?.branch == "first")
    try ann.git("stash", "-q")
    #expect(try second.failure("claim", "1").code == "TASK_CLAIMED")
    try first.commitAll("Closes T-1")
    #expect(try second.task("1").claim?.state == "handed-over")
  }

  @Test func aClaimWhoseTaskCannotBeWrittenIsGivenBack() throws {
    try ann.replace(
      "status: idea", with: "<<<<<<< ours\nstatus: idea\n=======\nstatus: spec\n>>>>>>> theirs",
      in: ".transit/tasks/T-1-one.md")
    #expect(try ann.failure("claim", "1").code == "INVALID_FILE")
    #expect(try origin.claimRefs() + ann.claimRefs() == "")
  }
}
