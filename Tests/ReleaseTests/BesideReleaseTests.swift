import Platform
import TestSupport
import Testing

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

  @Test func aCloneOnTheFirstReleaseWorksBesideClaims() throws {
    let old = try #require(Environment.current["TRANSIT_FIRST_RELEASE"])
    let (agent, _) = try Sandbox().team(tasks: ["One", "Two", "Three"])
    let folder = try agent.sandbox.clone("old", setUp: false)
    try folder.shell("mkdir ../old-bin; ln -s '\(old)' ../old-bin/transit")
    let behind = folder.with(["PATH": "\(folder.sandbox.root)/old-bin:\(folder.environment["PATH"] ?? "")"])
    try behind.transit("init")
    #expect(try behind.attempt("transit", "claim", "1").status == 2)

    try agent.shell(
      "transit claim 1; transit move 1 ready-for-review; transit reject 1 No; transit claim 2; transit sync")
    try behind.shell(
      """
      transit sync && transit add Four && transit doctor && git add -A && git commit -qm 'Closes T-1, closes T-2'
      transit sync && git switch -qc work && transit start 3 && git commit -qam Start && git push -q origin work
      """)
    try agent.shell("git fetch -q; transit sync")
    #expect(try agent.tasks().map(\.status) == ["done", "done", "idea", "idea"])
    #expect(try agent.sandbox.origin.git("for-each-ref", "refs/transit/leases") == "")
    #expect(try agent.json([TaskJSON].self, "next", "--claim").map(\.displayId) == [4])

    // It can also be run in a clone that has claims and the cache of branches.
    try agent.run([old, "sync"])
    try agent.run([old, "doctor"])
    #expect(try agent.task("4").claim?.state == "held")
  }

  @Test func theFirstReleaseAsksForAnUpgradeWhereTheTrackerIsOnABranch() throws {
    let old = try #require(Environment.current["TRANSIT_FIRST_RELEASE"])
    let (setUp, _) = try Sandbox().teamWithTrackerBranch(tasks: ["One"])
    try setUp.shell("mkdir ../old-bin; ln -s '\(old)' ../old-bin/transit")
    for clone in [setUp, try setUp.sandbox.clone("fresh", setUp: false)] {
      let behind = clone.with(["PATH": "\(clone.sandbox.root)/old-bin:\(clone.environment["PATH"] ?? "")"])
      let state = "git for-each-ref; git status --porcelain --ignored; find -L .transit -type f | sort | xargs cat"
      let before = try clone.shell(state).text
      for command in [["init"], ["add", "Two"], ["list"], ["done", "1"], ["sync"], ["project", "add", "App"]] {
        #expect(try behind.failure(command).hint.contains("Upgrade Transit"))
      }
      #expect(try clone.shell(state).text == before)

      try behind.shell(
        "echo More >> .transit/README.md; git commit -qam 'Closes T-1'; git push -q origin HEAD:\(clone.path.name)")
      #expect(try clone.status() == "")
    }
    #expect(try setUp.task("1").status == "done")
    try setUp.transit("init", "--no-branch")
    try setUp.run([old, "doctor"])
    try setUp.run([old, "add", "Two"])
  }
}
