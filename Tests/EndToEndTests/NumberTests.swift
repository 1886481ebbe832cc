import TestSupport
import Testing

@Suite struct NumberTests {
  private let counter = "refs/transit/counter"

  @Test func eightClonesAddingAtOnceShareNoNumber() throws {
    let sandbox = try Sandbox()
    let (cloneA, cloneB) = try sandbox.team()
    let clones = [cloneA, cloneB] + (try (3...8).map { try sandbox.clone("c\($0)") })
    let addedByEachClone = try inParallel(8) { index in
      try (1...3).map { count in try clones[index].add("Task \(index).\(count)") }
    }
    let added = addedByEachClone.joined()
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
    #expect(try repo.sandbox.top["tree"].add("Tree").displayId == 2)
    #expect(try repo.add("Main").displayId == 3)
  }

  @Test func offlineTasksArePromotedInCreationOrderInOnePush() throws {
    let (cloneA, cloneB) = try Sandbox().team()
    try cloneA.git("remote", "set-url", "origin", "/nowhere")
    let result = try cloneA.transit("add", "Zebra")
    let tracked = try #require(try cloneA.tasks().first)
    #expect(result.text.hasPrefix("T-• \(tracked.taskId.prefix(8))"))
    #expect(result.errorText.contains("could not be reached"))
    #expect(tracked.path == ".transit/tasks/zebra-\(tracked.taskId.prefix(8)).md")
    try cloneA.commitAll("Offline")
    try cloneA.add("Apple", "--offline")
    try cloneB.add("Elsewhere")

    try cloneA.git("remote", "set-url", "origin", cloneA.sandbox.origin.path.string)
    #expect(try cloneA.add("Online").displayId == 4)
    #expect(
      try cloneA.tasks().map(\.path) == [tracked.path, ".transit/tasks/T-3-apple.md", ".transit/tasks/T-4-online.md"])
    #expect(try cloneA.read(tracked.path).contains("displayId: 2"))
    #expect(try cloneA.sandbox.origin.git("rev-list", "--count", counter) == "2")
  }

  @Test func aTaskGetsOneNumberHoweverManyClonesPromoteIt() throws {
    let (cloneA, cloneB) = try Sandbox().team()
    let task = try cloneA.add("Shared", "--offline")
    try cloneA.commitAll("Add", hooks: false)
    #expect(try cloneA.run(["git", "push", "-q"]).errorText.contains("T-1 numbered"))
    try cloneB.git("pull", "-q")
    for clone in [cloneA, cloneB] {
      #expect(try clone.task("1").taskId == task.taskId)
      #expect(try clone.status().isEmpty)
      #expect(try !clone.read(task.path).contains("displayId"))
    }
    try cloneB.transit("start", "1")
    #expect(try cloneB.read(task.path).contains("displayId: 1"))
    #expect(try cloneB.add("Next").displayId == 2)
  }

  @Test func aCommitCanCloseANumberThatAnotherCloneGave() throws {
    let (cloneA, cloneB) = try Sandbox().team()
    try cloneA.add("Shared", "--offline")
    try cloneA.commitAll("Add", hooks: false)
    try cloneA.git("push", "-q", "--no-verify")
    try cloneB.git("pull", "-q")
    try cloneA.commitAll("Closes T-1")
    #expect(try cloneA.task("1").status == "done")
    #expect(try cloneA.status().isEmpty)
  }

  @Test func aLostCounterIsRebuiltFromEveryBranch() throws {
    let (cloneA, cloneB) = try Sandbox().team(tasks: ["One"])
    try cloneA.git("switch", "-qc", "feature")
    for name in ["Two", "Three"] { try cloneA.add(name) }
    try cloneA.commitAll("More")
    try cloneA.git("push", "-q", "origin", "feature")
    try cloneA.sandbox.origin.git("update-ref", "-d", counter)
    try cloneB.git("fetch", "-q")
    #expect(try cloneB.add("Stale copy of the chain").displayId == 4)

    try cloneB.git("remote", "remove", "origin")
    try cloneB.git("update-ref", "-d", counter)
    try cloneB.git("clean", "-fdq")
    #expect(try cloneB.add("Only the known numbers").displayId == 5)
    try cloneA.git("switch", "-q", "main")
    try cloneA.shell("git remote remove origin; git update-ref -d \(counter); rm -r .git/transit")
    #expect(try cloneA.add("Only a local branch").displayId == 4)
  }

  @Test func aLocalTrackerThatGainsARemoteCarriesOn() throws {
    let sandbox = try Sandbox()
    let repo = try sandbox.tracker(tasks: ["One", "Two"])
    _ = try sandbox.repository("origin.git", options: ["--bare"])
    try repo.git("remote", "add", "origin", sandbox.origin.path.string)
    try repo.git("push", "-qu", "origin", "main")
    try repo.transit("sync")
    #expect(try sandbox.origin.git("rev-parse", counter) == repo.git("rev-parse", counter))
    #expect(try sandbox.clone("b").add("Three").displayId == 3)
    #expect(try repo.add("Four").displayId == 4)
  }

  @Test func aForkTakesNumbersFromUpstream() throws {
    let (cloneA, cloneB) = try Sandbox().team()
    let fork = try cloneA.sandbox.repository("fork.git", options: ["--bare"])
    try cloneB.git("remote", "rename", "origin", "upstream")
    try cloneB.git("remote", "add", "origin", fork.path.string)
    #expect(try cloneA.add("One").displayId == 1)
    #expect(try cloneB.add("Two").displayId == 2)
    #expect(try fork.git("for-each-ref").isEmpty)
    try cloneB.git("remote", "rename", "origin", "x")
    try cloneB.git("remote", "rename", "upstream", "y")
    #expect(try cloneB.transit("add", "Which?").errorText.contains("transit config remote"))
  }

  @Test func aSharedNumberIsFlaggedAndRepairedInFavourOfTheChainsOwner() throws {
    let (cloneA, cloneB) = try Sandbox().team()
    try cloneB.git("remote", "remove", "origin")
    let older = try cloneB.add("From a private counter")
    try cloneB.commitAll("Mine")
    let owner = try cloneA.add("From the real one")
    try cloneA.transit("sync")
    try cloneB.git("remote", "add", "origin", cloneA.sandbox.origin.path.string)
    try cloneB.git("pull", "-q", "--no-rebase", "origin", "main")
    try cloneB.git("branch", "-u", "origin/main")

    #expect(try cloneB.tasks().map(\.displayId) == [1, 1])
    #expect(try cloneB.tasks().allSatisfy { $0.problems.count == 1 })
    #expect(try cloneB.failure("show", "1").code == "AMBIGUOUS_TASK")
    #expect(try cloneB.commitAll("Closes T-1", hooks: true).contains("none was closed"))
    try cloneB.transit("sync")
    #expect(try cloneB.tasks().map(\.status) == ["idea", "idea"], "nor does sync take that commit for either")
    #expect(try cloneB.tasks().map(\.taskId) == [owner.taskId, older.taskId])
    #expect(try cloneB.task("2").metadata == ["transit.previousNumber": "T-1"])
    #expect(try cloneB.tasks().allSatisfy(\.problems.isEmpty))
    #expect(try cloneB.task("2").path == older.path)
  }

  @Test func handTypedNumbers() throws {
    let repo = try Sandbox().tracker(tasks: ["One", "Two"])
    try repo.write(".transit/tasks/fifty.md", "---\ndisplayId: 50\n---\nFifty\n")
    try repo.write(".transit/tasks/slip.md", "---\ndisplayId: 999999\n---\nSlip\n")
    try repo.replace("displayId: 2", with: "displayId: 1", in: ".transit/tasks/T-2-two.md")
    #expect(try repo.add("Next").displayId == 51)
    #expect(try repo.task("999999").problems.count == 1)
    try repo.transit("doctor", "--fix")
    let tasks = try repo.tasks()
    #expect(tasks.map(\.displayId) == [1, 2, 50, 51, 52])
    #expect(tasks.map(\.name) == ["One", "Two", "Fifty", "Next", "Slip"])
  }

  @Test func aStaleLockIsNamed() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    // The lock is never released, so any timeout gives the same result.
    try repo.transit("config", "timeout", "0.2")
    try repo.write(".git/\(counter).lock", "")
    #expect(try repo.transit("add", "Two").errorText.contains("\(counter).lock"))
    #expect(try repo.tasks().map(\.displayId) == [1, nil])
  }
}
