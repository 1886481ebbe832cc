import TestSupport
import Testing

@Suite struct StoryTests {
  @Test func fromInitToTheBoardInASecondClone() throws {
    let sandbox = try Sandbox()
    _ = try sandbox.repository("origin.git", options: ["--bare"])
    let (a, b) = (try sandbox.clone("a", setUp: false), try sandbox.clone("b", setUp: false))
    try a.transit("init", "--project", "Web")
    #expect(try a.attempt("git", "rev-parse", "HEAD").status != 0, "init commits nothing")
    let task = try a.add("Fix login redirect", "-t", "bug")
    #expect(task.displayId == 1 && task.status == "idea" && task.path == ".transit/tasks/T-1-fix-login-redirect.md")
    #expect(try sandbox.origin.git("log", "--format=%B", "refs/transit/counter") == "1 \(task.taskId)")
    #expect(try sandbox.origin.git("ls-tree", "refs/transit/counter").isEmpty)

    let said = try a.commitAll("Mend the redirect, closes T-1")
    #expect(
      try said.contains("T-1 idea → done  Fix login redirect") && said.contains(a.git("rev-parse", "--short", "HEAD")))
    #expect(try a.git("rev-list", "--count", "HEAD") == "1" && a.status().isEmpty)
    #expect(try a.git("show", "HEAD:\(task.path)").contains("status: done"))

    try a.git("push", "-u", "origin", "main")
    try b.git("pull")
    #expect(try b.transit("list").errorText.contains("transit init"))
    try b.transit("init")
    let board = try b.transit()
    #expect(board.text.contains("Done / Abandoned (1)\n  T-1  bug  Web  Fix login redirect") && board.errorText.isEmpty)
    #expect(try b.status().isEmpty && b.add("Next").displayId == 2)
  }

  @Test func initIsSafeToRepeatAndCreatesNoProjectUnasked() throws {
    let repo = try Sandbox().repository()
    #expect(try repo.failure("list").code == "NO_TRACKER" && repo.sandbox.top.failure("init").code == "NO_TRACKER")
    try repo.transit("init", "--no-hooks")
    #expect(
      try Set(repo.trackerFiles().keys) == [".transit/config.yml", ".transit/README.md", ".transit/.gitattributes"])
    #expect(try !repo.has(".git/hooks/post-commit") && repo.transit("doctor").succeeded)
    #expect(try repo.failure("add", "Task").hint.contains("transit project add"))

    try repo.transit("init", "--project", "Web")
    let (files, hook, config) = (
      try repo.trackerFiles(), try repo.read(".git/hooks/post-commit"), try repo.read(".git/config")
    )
    try repo.transit("init", "--project", "web")
    #expect(
      try repo.trackerFiles() == files && repo.read(".git/hooks/post-commit") == hook
        && repo.read(".git/config") == config)
  }

  @Test func aNewerFormatIsRefusedAndNothingIsWritten() throws {
    let repo = try Sandbox().tracker(tasks: ["One"])
    try repo.replace("format: 1", with: "format: 2", in: ".transit/config.yml")
    let files = try repo.trackerFiles()
    for command in [
      ["list"], ["add", "Two"], ["done", "1"], ["init", "-p", "X"], ["sync"], ["undo"], ["resolve"],
      ["doctor", "--fix"],
    ] {
      #expect(try repo.failure(command).hint.contains("format 2"))
    }
    #expect(try repo.commitAll("Closes T-1").contains("format 2") && repo.trackerFiles() == files)
  }
}
