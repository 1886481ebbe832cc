import TestSupport
import Testing

@Suite struct SettingsTests {
  @Test func configChecksWhatItStores() throws {
    let (repo, _) = try Sandbox().team()
    #expect(try repo.transit("config", "remote").text == "origin\n")
    #expect(try repo.json([String: String?].self, "config")["transit.fold"] == "true")
    for arguments in [["fold", "maybe"], ["timeout", "0"], ["remote", "orign"], ["colour", "x"]] {
      #expect(try repo.failure(["config"] + arguments).code == "INVALID_INPUT")
    }
    try repo.transit("config", "autocommit", "yes")
    #expect(try repo.git("config", "transit.autoCommit") == "true")
  }

  @Test func autoCommitCommitsOnlyItsOwnPaths() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.transit("config", "autoCommit", "true")
    try repo.write("code.txt", "staged\n")
    try repo.git("add", "code.txt")
    try repo.replace("name: One", with: "name: Typed", in: ".transit/tasks/T-1-one.md")
    try repo.add("This fixes T-1")
    _ = try inParallel(4) { try repo.transit("edit", "2", "--tag", "t\($0)") }
    try repo.transit("start", "2")
    #expect(try repo.status() == " M .transit/tasks/T-1-one.md\nM  code.txt")
    #expect(try repo.git("log", "-1", "--format=%s") == "Move T-2 to in-progress")
    #expect(try !repo.git("log", "--format=%s").contains("fixes"))
  }

  @Test func aRefusedAutoCommitKeepsTheChangeAndTheIndex() throws {
    let repo = try Sandbox().tracker()
    try repo.transit("config", "autoCommit", "true")
    try repo.write(".git/hooks/commit-msg", "#!/bin/sh\necho No ticket >&2; exit 1\n", executable: true)
    #expect(try repo.transit("add", "One").errorText.contains("No ticket"))
    #expect(try repo.status() == "?? .transit/tasks/")
  }

  @Test func aBranchThatCannotBeMadeLeavesTheTaskAsItWas() throws {
    let repo = try Sandbox().tracker(tasks: ["Fix login", "Other"])
    try repo.shell("git branch T-1-fix-login/in-the-way; transit start 2")
    let files = try repo.trackerFiles()
    #expect(try repo.failure("start", "1", "--branch").hint.contains("T-1 is as it was"))
    #expect(try repo.trackerFiles() == files)
    try repo.transit("undo")
    #expect(try repo.tasks().map(\.status) == ["idea", "idea"])
  }

  @Test func aFailingPostCheckoutHookDoesNotUndoTheStart() throws {
    let repo = try Sandbox().tracker(tasks: ["Fix login"])
    try repo.write(".git/hooks/post-checkout", "#!/bin/sh\necho Broken >&2; exit 1\n", executable: true)
    #expect(try repo.transit("start", "1", "--branch").errorText.contains("Broken"))
    #expect(try repo.git("branch", "--show-current") == "T-1-fix-login")
    #expect(try repo.task("1").status == "in-progress")
  }

  @Test func startOnABranch() throws {
    let repo = try Sandbox().tracker(tasks: ["Fix login"])
    try repo.transit("start", "1", "--branch")
    #expect(try repo.git("branch", "--show-current") == "T-1-fix-login")
    #expect(try repo.task("1").metadata == ["git.branch": "T-1-fix-login"])
    try repo.commitAll("Closes T-1")
    try repo.git("switch", "-q", "main")
    #expect(try repo.status().isEmpty)
    try repo.git("merge", "-q", "T-1-fix-login")
    #expect(try repo.task("1").status == "done")
  }

  @Test func aFailureAfterASettingHasChangedSaysSo() throws {
    let repo = try Sandbox().tracker()
    try repo.git("config", "--global", "transit.sync", "sometimes")
    try repo.transit("config", "sync", "false")
    #expect(try repo.failure("config", "--unset", "sync").hint.hasPrefix("transit.sync was changed."))
  }
}
