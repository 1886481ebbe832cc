import TestSupport
import Testing

@Suite struct LinkTests {
  @Test func oneTrackerServesACodeRepository() throws {
    let (tracker, _) = try Sandbox().team(tasks: ["One"])
    try tracker.transit("project", "add", "API")
    let code = try tracker.sandbox.repository("code")
    try code.git("remote", "add", "origin", "https://user:secret@example.com/api.git")
    #expect(try code.failure("link", "../nowhere").code == "NO_TRACKER")
    #expect(try code.failure("link", "../a", "-p", "x").code == "PROJECT_NOT_FOUND")
    try code.transit("link", "../a", "--project", "API")
    #expect(try code.add("Two").projectName == "API")
    #expect(try tracker.task("2").name == "Two")
    #expect(try !code.has(".transit"))

    try code.write("main.c", "x")
    try code.commitAll("Closes T-2")
    #expect(try code.git("reflog").split(separator: "\n").count == 1)
    #expect(try code.git("ls-files") == "main.c")
    #expect(
      try tracker.task("2").metadata == [
        "git.commit": code.git("rev-parse", "HEAD"), "git.repo": "https://example.com/api.git",
      ])
    #expect(try code.task("2").status == "done")
    #expect(try code.task("2").commits?.map(\.subject) == ["Closes T-2"])

    try code.at("2040-01-01T00:00:00Z").commitAll("Fixes T-1", hooks: false)
    try code.transit("sync")
    #expect(try tracker.task("1").status == "done")
    #expect(try tracker.status().isEmpty)
    #expect(try tracker.git("rev-parse", "HEAD") == tracker.sandbox.origin.git("rev-parse", "main"))
    try code.transit("link", "--remove")
    #expect(try code.failure("list").code == "NO_TRACKER")
  }

  @Test func aHookInALinkedWorkTreeCommitsToTheRightRepository() throws {
    let tracker = try Sandbox().tracker(tasks: ["One"])
    try tracker.transit("config", "autoCommit", "true")
    let code = try tracker.sandbox.repository("code")
    try code.commitAll("Start")
    try code.transit("link", "../repo")
    try code.git("worktree", "add", "-q", "../tree")
    let tree = code.sandbox.top["tree"]
    try tree.write("main.c", "x")
    try tree.commitAll("Closes T-1")
    #expect(try tracker.git("log", "-1", "--format=%s") == "Move T-1 to done")
    #expect(try tracker.status().isEmpty)
    #expect(try tree.git("ls-files") == "main.c")
  }

  @Test func workTreesShareOneBoard() throws {
    let main = try Sandbox().tracker(tasks: ["One"])
    try main.transit("link", ".")
    for index in 0..<4 { try main.git("worktree", "add", "-q", "../tree\(index)") }
    let trees = (0..<4).map { main.sandbox.top["tree\($0)"] }
    let statuses = try inParallel(4) { try trees[$0].attempt("transit", "start", "1", "--if-status", "idea").status }
    #expect(statuses.sorted() == [0, 1, 1, 1])
    try trees[0].commitAll("Closes T-1")
    #expect(try main.task("1").status == "done")
    for tree in trees { #expect(try tree.status().isEmpty) }
    try main.add("Two")
    try main.commitAll("Closes T-2")
    #expect(try main.status().isEmpty)
    #expect(try trees[1].task("2").status == "done")
  }

  @Test func theGlobalSettingServesWhereThereIsNoTracker() throws {
    let tracker = try Sandbox().tracker("home/tasks", tasks: ["Global"])
    let withOwnTracker = try tracker.sandbox.tracker(tasks: ["Own"])
    let withoutTracker = try tracker.sandbox.repository("bare")
    try tracker.git("config", "--global", "transit.tracker", "~/tasks")
    #expect(try tracker.sandbox.top.task("1").name == "Global")
    #expect(try withoutTracker.task("1").name == "Global")
    #expect(try withOwnTracker.task("1").name == "Own")
  }

  @Test func aLinkToItselfFollowsACopyOfTheRepository() throws {
    let repo = try Sandbox().tracker()
    try repo.transit("link", ".")
    try repo.shell("cp -R . ../copy")
    try repo.sandbox.top["copy"].add("In the copy")
    #expect(try repo.tasks().isEmpty)
  }

  @Test func theDefaultProjectStaysWhileTheTrackerDoes() throws {
    let repo = try Sandbox().tracker()
    try repo.shell("transit project add API && transit config project API && git worktree add -q ../tree")
    let steps = [
      "transit link --remove", "transit link .", "transit link ../repo", "transit link --remove",
      "cd ../tree && transit link ../repo", "git config transit.tracker ../repo && transit link .",
    ]
    for step in steps {
      try repo.shell(step)
      #expect(try repo.add("Task").projectName == "API", "\(step)")
    }
  }

  @Test func theDefaultProjectGoesWithItsTracker() throws {
    let repo = try Sandbox().tracker()
    _ = try repo.sandbox.tracker("other")
    for step in ["transit link ../other", "transit link .", "transit link ../other", "transit link --remove"] {
      try repo.transit("config", "project", "Web")
      try repo.shell(step)
      #expect(try repo.transit("config", "project").text == "", "\(step)")
    }
  }
}
