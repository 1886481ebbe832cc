import TestSupport
import Testing

@Suite struct StoryTests {
  @Test func fromInitToTheBoardInASecondClone() throws {
    let sandbox = try Sandbox()
    _ = try sandbox.repository("origin.git", options: ["--bare"])
    let cloneA = try sandbox.clone("a", setUp: false)
    let cloneB = try sandbox.clone("b", setUp: false)
    try cloneA.transit("init", "--project", "Web")
    #expect(try cloneA.attempt("git", "rev-parse", "HEAD").status != 0, "init commits nothing")
    let task = try cloneA.add("Fix login redirect", "-t", "bug")
    #expect(task.displayId == 1)
    #expect(task.status == "idea")
    #expect(task.path == ".transit/tasks/T-1-fix-login-redirect.md")
    #expect(try sandbox.origin.git("log", "--format=%B", "refs/transit/counter") == "1 \(task.taskId)")
    #expect(try sandbox.origin.git("ls-tree", "refs/transit/counter").isEmpty)

    let said = try cloneA.commitAll("Mend the redirect, closes T-1")
    #expect(said.contains("T-1 idea → done  Fix login redirect"))
    #expect(try said.contains(cloneA.git("rev-parse", "--short", "HEAD")))
    #expect(try cloneA.git("rev-list", "--count", "HEAD") == "1")
    #expect(try cloneA.status().isEmpty)
    #expect(try cloneA.git("show", "HEAD:\(task.path)").contains("status: done"))

    try cloneA.git("push", "-u", "origin", "main")
    try cloneB.git("pull")
    #expect(try cloneB.transit("list").errorText.contains("transit init"))
    try cloneB.transit("init")
    let board = try cloneB.transit()
    #expect(board.text.contains("Done / Abandoned (1)\n  T-1  bug  Web  Fix login redirect"))
    #expect(board.errorText.isEmpty)
    #expect(try cloneB.status().isEmpty)
    #expect(try cloneB.add("Next").displayId == 2)
  }

  @Test func initIsSafeToRepeatAndCreatesNoProjectUnasked() throws {
    let repo = try Sandbox().repository()
    #expect(try repo.failure("list").code == "NO_TRACKER")
    #expect(try repo.sandbox.top.failure("init").code == "NO_TRACKER")
    try repo.transit("init", "--no-hooks")
    #expect(
      try Set(repo.trackerFiles().keys) == [".transit/config.yml", ".transit/README.md", ".transit/.gitattributes"])
    #expect(try !repo.has(".git/hooks/post-commit"))
    #expect(try repo.transit("doctor").succeeded)
    #expect(try repo.failure("add", "Task").hint.contains("transit project add"))

    try repo.transit("init", "--project", "Web")
    let files = try repo.trackerFiles()
    let hook = try repo.read(".git/hooks/post-commit")
    let config = try repo.read(".git/config")
    try repo.transit("init", "--project", "web")
    #expect(try repo.trackerFiles() == files)
    #expect(try repo.read(".git/hooks/post-commit") == hook)
    #expect(try repo.read(".git/config") == config)
  }

  @Test func aNewerFormatIsRefusedAndNothingIsWritten() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.replace("format: 1", with: "format: 2", in: ".transit/config.yml")
    let files = try repo.trackerFiles()
    let commands = [
      ["list"], ["add", "Two"], ["done", "1"], ["init", "-p", "X"], ["sync"], ["undo"], ["resolve"],
      ["doctor", "--fix"],
    ]
    for command in commands {
      #expect(try repo.failure(command).hint.contains("format 2"))
    }
    #expect(try repo.commitAll("Closes T-1").contains("format 2"))
    #expect(try repo.trackerFiles() == files)
  }
}
