import TestSupport
import Testing

/// Tasks beside the code, with a main branch that takes only pull requests.
@Suite struct ProposalTests {
  private func protectedTeam() throws -> (Folder, Folder) {
    let (first, second) = try Sandbox().team(tasks: ["One", "Two"])
    try first.sandbox.protectMain()
    return (first, second)
  }

  private func expectLevel(_ clone: Folder, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let upstream = try clone.sandbox.origin.git("rev-parse", "main")
    #expect(try clone.git("rev-parse", "HEAD") == upstream, sourceLocation: sourceLocation)
    #expect(try clone.status() == "", sourceLocation: sourceLocation)
  }

  @Test func aRefusalNamesBothWaysOn() throws {
    let (clone, _) = try protectedTeam()
    try clone.transit("start", "1")
    let hint = try clone.failure("sync").hint
    #expect(hint.contains("transit sync --to BRANCH"))
    #expect(hint.contains("transit init --branch"))
  }

  @Test(arguments: [nil, "Tasks (#1)"], ["true", "false"])
  func mainIsLevelOnceThePullRequestIsMerged(squash: String?, rebase: String) throws {
    let (clone, other) = try protectedTeam()
    try clone.shell("git config pull.rebase \(rebase); transit start 1; transit sync --local; transit add Three")
    #expect(try clone.transit("sync", "--to", "tasks").errorText.contains("pull request"))
    try other.openPullRequest("code", saying: "Code")
    try other.sandbox.merge("code")
    #expect(try clone.failure("sync").hint.contains("--to"))

    try clone.sandbox.merge("tasks", squashingAs: squash)
    try other.shell("git pull -q; transit done 1; transit sync --to later")
    try other.sandbox.merge("later", squashingAs: "Later")
    try clone.write("code.txt", "dirty\n")
    #expect(try clone.json(SyncJSON.self, "sync").overwritten == 0)
    #expect(try clone.read("code.txt") == "dirty\n")
    try clone.git("checkout", "code.txt")
    try expectLevel(clone)
    #expect(try clone.tasks().map(\.status) == ["done", "idea", "idea"])
  }

  @Test func laterChangesStayAndCanGoToTheSameBranch() throws {
    let (clone, _) = try protectedTeam()
    try clone.shell("transit start 1; transit sync --to tasks; transit start 2; transit sync --to tasks")
    try clone.sandbox.merge("tasks", squashingAs: "Tasks")
    try clone.shell("transit done 1; transit sync --to tasks")
    #expect(try clone.git("rev-list", "--count", "origin/main..main") == "1")
    #expect(try clone.json([ConflictJSON].self, "conflicts").isEmpty)
    try clone.sandbox.merge("tasks", squashingAs: "More")
    try clone.transit("sync")
    try expectLevel(clone)
    #expect(try clone.tasks().map(\.status) == ["done", "in-progress"])
  }

  @Test(arguments: [":", "git pull -q --no-rebase --no-edit"])
  func aPullRequestThatWasMadeByHandLeavesMainLevelToo(script: String) throws {
    let (clone, _) = try protectedTeam()
    try clone.shell("transit start 1; git commit -qam Start; git push -q origin main:tasks")
    try clone.sandbox.merge("tasks", squashingAs: "Tasks")
    try clone.shell(script)
    try clone.transit("sync")
    try expectLevel(clone)
  }

  @Test func codeIsNeitherProposedNorDropped() throws {
    let (clone, other) = try protectedTeam()
    try other.openPullRequest("theirs", saying: "Code")
    try clone.transit("start", "1")
    #expect(try clone.failure("sync", "--to", "theirs").hint.contains("other files"))
    try clone.shell(
      "transit sync --to tasks; echo secret > secret.txt; git add -A; git commit -qm Secret; transit start 2")
    #expect(try clone.failure("sync", "--to", "more").hint.contains("--all"))
    try clone.sandbox.merge("tasks", squashingAs: "Tasks")
    _ = try clone.attempt("transit", "sync")
    #expect(try clone.git("show", "HEAD:secret.txt") == "secret")
    #expect(try clone.sandbox.origin.git("log", "--all", "--format=%s", "--", "secret.txt") == "")
    #expect(try clone.failure("sync", "--to", "a:b").code == "INVALID_INPUT")
  }
}
