import TestSupport
import Testing

@Suite struct NumberTests {
  private let counter = "refs/transit/counter"

  @Test func eightClonesClaimingAtOnceShareNoNumber() throws {
    let sandbox = try Sandbox()
    let (a, b) = try sandbox.team()
    let clones = [a, b] + (try (3...8).map { try sandbox.clone("c\($0)") })
    let added = try inParallel(8) { index in try (1...3).map { try clones[index].add("Task \(index).\($0)") } }.joined()
    #expect(added.compactMap(\.displayId).sorted() == Array(1...24))
    let chain = try sandbox.origin.git("log", "--format=%B", counter).split(separator: "\n").map(String.init)
    #expect(chain.sorted() == added.map { "\($0.displayId ?? 0) \($0.taskId)" }.sorted())
  }

  @Test func numbersAreGlobalAcrossBranchesAndWorkTrees() throws {
    let repo = try Sandbox().tracker()
    try repo.git("worktree", "add", "-q", "../tree")
    try repo.git("switch", "-qc", "side")
    #expect(try repo.add("Side").displayId == 1)
    try repo.commitAll("Side")
    try repo.git("switch", "-q", "main")
    #expect(try repo.sandbox.top["tree"].add("Tree").displayId == 2 && repo.add("Main").displayId == 3)
  }

  @Test func offlineTasksArePromotedInCreationOrderInOnePush() throws {
    let (a, b) = try Sandbox().team()
    try a.git("remote", "set-url", "origin", "/nowhere")
    let result = try a.transit("add", "Zebra")
    let tracked = try #require(try a.tasks().first)
    #expect(
      result.text.hasPrefix("T-• \(tracked.taskId.prefix(8))") && result.errorText.contains("could not be reached"))
    #expect(tracked.path == ".transit/tasks/zebra-\(tracked.taskId.prefix(8)).md")
    try a.commitAll("Offline")
    try a.add("Apple", "--offline")
    try b.add("Elsewhere")

    try a.git("remote", "set-url", "origin", a.sandbox.origin.path.string)
    #expect(try a.add("Online").displayId == 4)
    #expect(try a.tasks().map(\.path) == [tracked.path, ".transit/tasks/T-3-apple.md", ".transit/tasks/T-4-online.md"])
    #expect(
      try a.read(tracked.path).contains("displayId: 2") && a.sandbox.origin.git("rev-list", "--count", counter) == "2")
  }

  @Test func aTaskGetsOneNumberHoweverManyClonesPromoteIt() throws {
    let (a, b) = try Sandbox().team()
    let task = try a.add("Shared", "--offline")
    try a.commitAll("Add", hooks: false)
    #expect(try a.run(["git", "push", "-q"]).errorText.contains("T-1 numbered"))
    try b.git("pull", "-q")
    for clone in [a, b] {
      #expect(
        try clone.task("1").taskId == task.taskId && clone.status().isEmpty
          && !clone.read(task.path).contains("displayId"))
    }
    try b.transit("start", "1")
    #expect(try b.read(task.path).contains("displayId: 1") && b.add("Next").displayId == 2)
  }

  @Test func aCommitCanCloseANumberThatAnotherCloneGave() throws {
    let (a, b) = try Sandbox().team()
    try a.add("Shared", "--offline")
    try a.commitAll("Add", hooks: false)
    try a.git("push", "-q", "--no-verify")
    try b.git("pull", "-q")
    try a.commitAll("Closes T-1")
    #expect(try a.task("1").status == "done" && a.status().isEmpty)
  }

  @Test func aLostCounterIsRebuiltFromEveryBranch() throws {
    let (a, b) = try Sandbox().team(tasks: ["One"])
    try a.git("switch", "-qc", "feature")
    for name in ["Two", "Three"] { try a.add(name) }
    try a.commitAll("More")
    try a.git("push", "-q", "origin", "feature")
    try a.sandbox.origin.git("update-ref", "-d", counter)
    try b.git("fetch", "-q")
    #expect(try b.add("Stale copy of the chain").displayId == 4)

    try b.git("remote", "remove", "origin")
    try b.git("update-ref", "-d", counter)
    try b.git("clean", "-fdq")
    #expect(try b.add("Only the known claims").displayId == 5)
    try a.git("switch", "-q", "main")
    try a.shell("git remote remove origin; git update-ref -d \(counter); rm -r .git/transit")
    #expect(try a.add("Only a local branch").displayId == 4)
  }

  @Test func aLocalTrackerThatGainsARemoteCarriesOn() throws {
    let sandbox = try Sandbox()
    let repo = try sandbox.tracker(tasks: ["One", "Two"])
    _ = try sandbox.repository("origin.git", options: ["--bare"])
    try repo.git("remote", "add", "origin", sandbox.origin.path.string)
    try repo.git("push", "-qu", "origin", "main")
    try repo.transit("sync")
    #expect(try sandbox.origin.git("rev-parse", counter) == repo.git("rev-parse", counter))
    #expect(try sandbox.clone("b").add("Three").displayId == 3 && repo.add("Four").displayId == 4)
  }

  @Test func aForkClaimsFromUpstream() throws {
    let (a, b) = try Sandbox().team()
    let fork = try a.sandbox.repository("fork.git", options: ["--bare"])
    try b.git("remote", "rename", "origin", "upstream")
    try b.git("remote", "add", "origin", fork.path.string)
    #expect(try [a.add("One"), b.add("Two")].map(\.displayId) == [1, 2] && fork.git("for-each-ref").isEmpty)
    try b.git("remote", "rename", "origin", "x")
    try b.git("remote", "rename", "upstream", "y")
    #expect(try b.transit("add", "Which?").errorText.contains("transit config remote"))
  }

  @Test func aSharedNumberIsFlaggedAndRepairedInFavourOfTheChainsOwner() throws {
    let (a, b) = try Sandbox().team()
    try b.git("remote", "remove", "origin")
    let older = try b.add("From a private counter")
    try b.commitAll("Mine")
    let owner = try a.add("From the real one")
    try a.transit("sync")
    try b.git("remote", "add", "origin", a.sandbox.origin.path.string)
    try b.git("pull", "-q", "--no-rebase", "origin", "main")
    try b.git("branch", "-u", "origin/main")

    #expect(
      try b.tasks().map(\.displayId) == [1, 1] && b.tasks().allSatisfy { $0.problems.count == 1 }
        && b.failure("show", "1").code == "AMBIGUOUS_TASK")
    #expect(try b.commitAll("Closes T-1", hooks: true).contains("none was closed"))
    try b.transit("sync")
    #expect(try b.tasks().map(\.status) == ["idea", "idea"], "nor does sync take that commit for either")
    #expect(
      try b.tasks().map(\.taskId) == [owner.taskId, older.taskId]
        && b.task("2").metadata == ["transit.previousNumber": "T-1"])
    #expect(try b.tasks().allSatisfy(\.problems.isEmpty) && b.task("2").path == older.path)
  }

  @Test func handTypedNumbers() throws {
    let repo = try Sandbox().tracker(tasks: ["One", "Two"])
    try repo.write(".transit/tasks/fifty.md", "---\ndisplayId: 50\n---\nFifty\n")
    try repo.write(".transit/tasks/slip.md", "---\ndisplayId: 999999\n---\nSlip\n")
    try repo.replace("displayId: 2", with: "displayId: 1", in: ".transit/tasks/T-2-two.md")
    #expect(try repo.add("Next").displayId == 51 && repo.task("999999").problems.count == 1)
    try repo.transit("doctor", "--fix")
    #expect(
      try repo.tasks().map { "\($0.displayId ?? 0) \($0.name)" } == [
        "1 One", "2 Two", "50 Fifty", "51 Next", "52 Slip",
      ])
  }

  @Test func aStaleLockIsNamed() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.transit("config", "timeout", "0.2")
    try repo.write(".git/\(counter).lock", "")
    #expect(
      try repo.transit("add", "Two").errorText.contains("\(counter).lock") && repo.tasks().map(\.displayId) == [1, nil])
  }
}
