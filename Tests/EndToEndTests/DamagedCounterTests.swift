import TestSupport
import Testing

@Suite struct DamagedCounterTests {
  enum Damage: String, CaseIterable {
    case deleted = "git update-ref -d refs/transit/counter"
    /// To the very commit that `cloneB` last saw, so that its push goes through.
    case woundBackUnnoticed = "git update-ref refs/transit/counter refs/transit/counter~2"
    case woundBackFurther = "git update-ref refs/transit/counter refs/transit/counter~3"
    case replaced = "git update-ref refs/transit/counter $(git commit-tree -m Empty $(git mktree </dev/null))"
  }

  private let cloneA: Folder
  private let cloneB: Folder
  private var origin: Folder { cloneA.sandbox.origin }

  init() throws { (cloneA, cloneB) = try Sandbox().team(tasks: ["One", "Two"]) }

  /// Publishes T-3 on main and T-4 on a branch, neither of which `cloneB` has fetched.
  private func publishTwoMore() throws {
    try cloneA.shell("transit add Three; transit sync")
    try cloneA.shell(
      "git switch -qc topic; transit add Four; git add -A; git commit -qm Four; git push -q origin topic")
  }

  @Test(arguments: Damage.allCases) func noNumberOnABranchOfTheRemoteIsGivenAgain(damage: Damage) throws {
    try publishTwoMore()
    try origin.shell(damage.rawValue)
    let refs = try cloneB.git("for-each-ref", "refs/heads", "refs/remotes")
    #expect(try cloneB.add("Five").displayId == 5)
    #expect(try cloneB.git("for-each-ref", "refs/heads", "refs/remotes") == refs)
    #expect(try cloneA.add("Six").displayId == 6)
    try cloneB.transit("sync")
    #expect(try cloneB.tasks().map(\.displayId) == [1, 2, 3, 5])
    #expect(try cloneA.sandbox.clone("c").transit("doctor").succeeded)
  }

  @Test(arguments: [["--depth=1"], ["--single-branch"], ["--filter=blob:none"], ["--filter=tree:0"]])
  func aCloneThatLacksTheBranchesFetchesThem(options: [String]) throws {
    try origin.git("config", "uploadpack.allowFilter", "true")
    let clone = try cloneA.sandbox.clone("c", options: options)
    try publishTwoMore()
    try origin.shell(Damage.deleted.rawValue)
    #expect(try clone.add("Five").displayId == 5)
    try clone.git("fsck")
  }

  @Test func aLostNumberAboveTheNextIsRemembered() throws {
    try cloneA.shell("transit add Three; transit undo; transit add Four; transit sync")
    try origin.shell(Damage.woundBackUnnoticed.rawValue)
    #expect(try cloneB.add("Free again").displayId == 3)
    #expect(try cloneB.add("Next").displayId == 5)
  }

  /// The counter gave T-3 to `cloneA` and then, having lost that, to `cloneB`. Neither task was on a branch yet.
  @Test(
    arguments: ["transit sync", "git pull -q --no-rebase; git push -q", "git pull -q --rebase; git push -q"],
    [true, false])
  func ofTwoTasksWithOneNumberTheFirstPublishedKeepsIt(secondPublishes: String, ownerIsFirst: Bool) throws {
    let lost = try cloneA.add("Lost by the counter")
    try origin.git("update-ref", "refs/transit/counter", "refs/transit/counter^")
    let owner = try cloneB.add("Known to the counter")
    try #require(lost.displayId == owner.displayId)
    for clone in [cloneA, cloneB] { try clone.commitAll("Add") }

    let first = ownerIsFirst ? cloneB : cloneA
    let second = ownerIsFirst ? cloneA : cloneB
    try first.git("push", "-q")
    try second.shell(secondPublishes)
    for clone in [second, first, second] { try clone.transit("sync") }
    let expected = ownerIsFirst ? [owner, lost] : [lost, owner]
    for clone in [cloneA, cloneB, try cloneA.sandbox.clone("c")] {
      #expect(try [clone.task("3"), clone.task("4")].map(\.taskId) == expected.map(\.taskId))
      #expect(try clone.transit("doctor").succeeded)
    }
  }

  @Test func refsThatAKilledFetchLeftAreDeleted() throws {
    for ref in ["refs/transit/counter-fetched-1", "refs/worktree/transit-fetched-1"] {
      try cloneA.git("update-ref", ref, "HEAD")
    }
    try cloneA.transit("sync")
    #expect(try !cloneA.git("for-each-ref").contains("fetched"))
  }

  @Test(arguments: [true, false]) func theLargestNumberDoesNotEndTheCounting(isInChain: Bool) throws {
    let repo = try cloneA.sandbox.tracker("local")
    try repo.write(".transit/tasks/big.md", "---\ndisplayId: 999999999999999\nname: Big\n---\n")
    if isInChain {
      let line = "999999999999999 \(try repo.task("999999999999999").taskId)"
      try repo.shell("git update-ref refs/transit/counter $(git commit-tree -m '\(line)' $(git mktree </dev/null))")
    }
    #expect(try repo.add("First").displayId == 1)
    #expect(try repo.attempt("transit", "doctor").succeeded == isInChain)
  }
}
