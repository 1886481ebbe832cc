import TestSupport
import Testing

@Suite(.enabled(if: Machine.gitRunsConfiguredHooks, "needs git 2.54 or later"))
struct ConfiguredHookTests {
  private let repo: Folder

  init() throws {
    (repo, _) = try Sandbox().team(tasks: ["One"])
    try repo.transit("hooks", "uninstall")
  }

  private func state(of hook: String) throws -> String? {
    try repo.json([HookJSON].self, "hooks", "status").first { $0.hook == hook }?.state
  }

  private func hookSettings() throws -> String {
    let settings = try repo.git("config", "--list").split(separator: "\n")
    return settings.filter { $0.hasPrefix("hook.") }.joined(separator: "\n")
  }

  private func addUsersEntry() throws {
    try repo.git("config", "--global", "hook.mine.command", "transit hook post-commit")
    try repo.git("config", "--global", "hook.mine.event", "post-commit")
  }

  /// How often a commit runs Transit's post-commit hook. Each run warns of a number that no task has.
  private func runsOfPostCommit() throws -> Int {
    try repo.commitAll("Closes T-99").split(separator: "\n").count { $0.contains("T-99") }
  }

  private func isSetUp(in folder: Folder) throws -> Bool {
    try !folder.transit("list").errorText.contains("transit init")
  }

  @Test func theUsersOwnEntryIsRecognisedAndNotDoubled() throws {
    try repo.transit("hooks", "install")
    try addUsersEntry()
    #expect(try repo.transit("hooks", "status").errorText.contains("hook.mine"))
    try repo.transit("hooks", "install")
    #expect(try state(of: "post-commit") == "installed")
    #expect(try runsOfPostCommit() == 1)
    #expect(try isSetUp(in: repo))
    try repo.transit("doctor")
    #expect(
      try repo.transit("hooks", "uninstall").text.contains("still runs from \(repo.sandbox.root)/home/.gitconfig"))
  }

  @Test(arguments: [("hook.mine.enabled", "false"), ("hook.mine.event", ""), ("hook.mine.command", "true")])
  func anEntryThatGitDoesNotRunIsNotCounted(key: String, value: String) throws {
    try addUsersEntry()
    try repo.transit("hooks", "install")
    #expect(try isSetUp(in: repo))
    try repo.git("config", key, value)
    #expect(try runsOfPostCommit() == 0)
    #expect(try state(of: "post-commit") == "missing")
    #expect(try !isSetUp(in: repo))
  }

  @Test func theHooksOutliveHuskysNextInstall() throws {
    try repo.installHusky()
    try repo.transit("init")
    #expect(try runsOfPostCommit() == 1)
    try repo.installHusky()
    try repo.commitAll("Closes T-1")
    #expect(try repo.task("1").status == "done")
    #expect(try isSetUp(in: repo))

    try repo.add("Provisional", "--offline")
    try repo.git("push", "-q")
    #expect(try repo.tasks().map(\.displayId) == [1, 2], "pre-push has arguments, and numbers tasks all the same")
    try repo.write(".transit/tasks/bad.md", "---\nstatus: x\n---\n")
    #expect(throws: Folder.Failure.self) { try repo.commitAll("Bad") }

    try repo.transit("hooks", "uninstall")
    #expect(try hookSettings() == "")
    #expect(try runsOfPostCommit() == 0)
  }

  @Test func lefthookWithTheUsersLocalFileIsLeftAlone() throws {
    let generated = "#!/bin/sh\ncall_lefthook() { :; }\ncall_lefthook run post-commit\n"
    try repo.write(".git/hooks/post-commit", generated, executable: true)
    try repo.write("lefthook-local.yml", "colors: false\n")
    try repo.transit("hooks", "install")
    #expect(try repo.read(".git/hooks/post-commit") == generated)
    #expect(try repo.read("lefthook-local.yml") == "colors: false\n")
    #expect(try runsOfPostCommit() == 1)
  }

  @Test func aLineThatIsAddedLaterDoesNotDoubleTheHook() throws {
    try repo.installHusky()
    try repo.transit("hooks", "install")
    try repo.write(".husky/post-commit", "transit hook post-commit\n")
    #expect(try runsOfPostCommit() == 1)
    try repo.transit("hooks", "install")
    #expect(try !hookSettings().contains("post-commit"))
    #expect(try runsOfPostCommit() == 1)
  }

  @Test func anEntryThatTheUserSwitchedOffStaysOff() throws {
    try repo.transit("hooks", "install", "--config")
    try repo.git("config", "hook.transit-post-commit.enabled", "false")
    #expect(try repo.transit("init").errorText.contains("hook.transit-post-commit.enabled"))
    #expect(try state(of: "post-commit") == "missing")
    #expect(try runsOfPostCommit() == 0)
  }

  @Test func theConfigurationReplacesTheFilesOnlyOnRequest() throws {
    try repo.transit("hooks", "install")
    #expect(try hookSettings() == "")
    try repo.transit("hooks", "install", "--config")
    try repo.transit("init")
    #expect(try !repo.has(".git/hooks/post-commit"))
    #expect(try runsOfPostCommit() == 1)
  }

  @Test func aTrackedFolderIsServedOnRequest() throws {
    try repo.write(".hooks/post-commit", "#!/bin/sh\n", executable: true)
    try repo.commitAll("Hooks")
    try repo.git("config", "core.hooksPath", ".hooks")
    #expect(try repo.transit("init").errorText.contains("hooks install --config"))
    #expect(try state(of: "post-commit") == "manual")
    try repo.transit("hooks", "install", "--config")
    #expect(try repo.status() == "")
    #expect(try runsOfPostCommit() == 1)
    try repo.transit("hooks", "uninstall")
    #expect(try hookSettings() == "")
  }

  @Test func aMissingTransitCostsNoCommitOrPush() throws {
    try repo.transit("hooks", "install", "--config")
    try repo.git("config", "transit.executable", "\(repo.sandbox.root)/gone")
    try repo.shell("printf '#!/bin/sh\\nexit 127\\n' >../bin/broken && chmod +x ../bin/broken")
    try repo.shell("mv ../bin/broken ../bin/transit")
    try repo.commitAll("With a broken one")
    try repo.shell("rm ../bin/transit")
    try repo.commitAll("With none")
    try repo.git("push", "-q")
    #expect(try repo.sandbox.origin.git("log", "-1", "--format=%s") == "With none")
  }

  @Test func plainCommandsAskGitOnlyOnce() throws {
    try repo.transit("hooks", "install", "--config")
    let watched = try repo.withGit(thatFirstRuns: #"echo "$*" >>"$HOME/calls""#)
    for _ in 1...3 { #expect(try isSetUp(in: watched)) }
    #expect(try repo.read("../home/calls").split(separator: "\n").count { $0.contains("hook list") } == 1)
  }

  @Test func anOlderGitGetsTheFilesBackWithoutDoublingTheHook() throws {
    try repo.transit("hooks", "install", "--config")
    #expect(try isSetUp(in: repo))
    let older = try repo.withGit(thatFirstRuns: #"case "$*" in *"hook list"*) exit 129 ;; esac"#)
    #expect(try !isSetUp(in: older))
    try older.transit("init")
    #expect(try repo.has(".git/hooks/post-commit"))
    #expect(try runsOfPostCommit() == 1)
  }
}
