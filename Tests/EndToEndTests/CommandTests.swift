import TestSupport
import Testing

@Suite struct CommandTests {
  @Test func addEditAndShow() throws {
    let repo = try Sandbox().tracker().at("2040-03-01T12:00:00Z")
    let added = try repo.with(input: "Line\r\n- [x] one\r\n- [ ] two\r\n".utf8).add(
      "-tbug", "--tag=auth", "--tag", "web", "--meta", "git.branch=a=b", "--due", "tomorrow", "-d", "-", "--",
      "-dash: #1")
    #expect(added.name == "-dash: #1")
    #expect(added.type == "bug")
    #expect(added.tags == ["auth", "web"])
    #expect(added.due == "2040-03-02")
    #expect(added.metadata == ["git.branch": "a=b"])
    #expect(added.description == "Line\n- [x] one\n- [ ] two")
    #expect(added.creationDate == "2040-03-01T12:00:00Z")
    #expect(added.completionDate == nil)
    #expect(added.projectName == "Web")

    let edited = try repo.transit(
      "edit", "t-1", "--name", "New", "--untag", "auth", "--unset-meta", "git.branch", "--due", "none", "--status",
      "Spec")
    #expect(edited.text == "T-1 idea → spec, name, tags, due date and metadata changed  New\n")
    try repo.write(
      ".transit/comments/\(added.taskId)/20400301T120000Z-a.md",
      "---\nauthor: Bot\ndate: 2040-03-01\nagent: true\n---\nLooked.\n")
    try repo.commitAll("Refs T-1")
    try repo.commitAll("Refs T-10")
    let references = [
      "1", "T-1", added.taskId.uppercased(), String(added.taskId.prefix(8)), added.path, "\(repo.path)/\(added.path)",
    ]
    for reference in references {
      #expect(try repo.task(reference).taskId == added.taskId)
    }
    let shown = try repo[".transit"].task("tasks/T-1-dash-1.md")
    #expect(shown.checklist?.map(\.checked) == [true, false])
    #expect(shown.commits?.map(\.subject) == ["Refs T-1"])
    #expect(shown.comments?.map(\.text) == ["Looked."])
    #expect(shown.comments?.first?.agent == true)
    #expect(try repo.sandbox.top.transit("-C", "repo", "-C", ".transit", "show", "1").text.contains("1 of 2 done"))
  }

  @Test func everyKeyIsAlwaysPresent() throws {
    let repo = try Sandbox().tracker()
    let text = try repo.transit("add", "Bare", "--offline", "--json").text
    for key in ["displayId", "due", "completionDate", "description"] { #expect(text.contains("\"\(key)\": null")) }
    #expect(text.contains("\"tags\": []"))
    #expect(text.contains("\"metadata\": {}"))
    #expect(text.contains("\"problems\": []"))
  }

  @Test func aListedTaskMatchesOneValueOfEachFilter() throws {
    let repo = try Sandbox().tracker()
    try repo.transit("project", "add", "App")
    try repo.add("c", "-p", "web", "-t", "bug", "--tag", "x", "--due", "2040-01-05")
    try repo.add("B", "-p", " APP ", "-t", "chore", "--meta", "k=1", "--due", "2040-01-02")
    try repo.add("a", "-p", "app", "-t", "bug", "--meta", "k=2")
    try repo.transit("done", "3")
    let cases: [(flags: [String], numbers: [Int])] = [
      ([], [1, 2]),
      (["--all"], [1, 2, 3]),
      (["--status", "done"], [3]),
      (["--all", "--type", "bug", "-p", "App"], [3]),
      (["--type", "bug", "--type", "chore"], [1, 2]),
      (["--tag", "x"], [1]),
      (["--all", "--meta", "k"], [2, 3]),
      (["--all", "--meta", "k=2"], [3]),
      (["--due-before", "2040-01-05"], [2]),
      (["--all", "--sort", "name", "--limit", "2"], [3, 2]),
      (["--all", "--sort", "due"], [2, 1, 3]),
    ]
    for (flags, numbers) in cases {
      let tasks: [TaskJSON] = try repo.run(["transit", "list", "--json"] + flags).decoded()
      #expect(tasks.map(\.displayId) == numbers, "\(flags)")
    }
    #expect(try repo.json(BoardJSON.self, "board", "--project", "App").columns.map(\.count) == [1, 0, 0, 0, 1])
    #expect(try repo.json([ProjectJSON].self, "project", "list").map(\.activeTaskCount) == [1, 1])
  }

  @Test func statusCommands() throws {
    let repo = try Sandbox().tracker(tasks: ["One", "Two"])
    #expect(
      try repo.transit("start", "1", "T-2", "1").text == "T-1 idea → in-progress  One\nT-2 idea → in-progress  Two\n")
    let files = try repo.trackerFiles()
    #expect(try repo.transit("start", "1").text == "T-1 is already in-progress  One\n")
    try repo.transit("edit", "1", "--name", "One", "-p", "Web", "-t", "feature", "--untag", "absent", "--due", "none")
    #expect(try repo.trackerFiles() == files)
    #expect(try repo.json([TaskJSON].self, "abandon", "2").first?.completionDate != nil)
    #expect(try repo.json([TaskJSON].self, "restore", "2").map(\.status) == ["idea"])
  }

  @Test func projects() throws {
    let sandbox = try Sandbox()
    let repo = try sandbox.tracker(tasks: ["One"])
    let other = try sandbox.tracker("other")
    #expect(
      try repo.json([ProjectJSON].self, "project").map(\.projectId)
        == other.json([ProjectJSON].self, "project").map(\.projectId))
    let edited = try repo.json(
      ProjectJSON.self, "project", "edit", "web", "--name", "Site", "--color", "#FF8800", "--git-repo",
      "git@example.com:a/b")
    #expect(edited.name == "Site")
    #expect(edited.color == "#FF8800")
    #expect(edited.gitRepo == "git@example.com:a/b")
    #expect(!edited.description.isEmpty)
    #expect(try repo.task("1").projectName == "Site")
    #expect(try repo.status() == " M .transit/projects/web.md")

    try repo.transit("project", "add", "README")
    try repo.transit("project", "add", "Web", "--color", "teal")
    #expect(try repo.json([ProjectJSON].self, "project", "list").map(\.name) == ["README", "Site", "Web"])
    #expect(try repo.failure("add", "Two", "-p", "web").code == "AMBIGUOUS_PROJECT")
    #expect(try repo.add("Two", "-p", edited.projectId).projectName == "Site")
    #expect(try repo.failure("add", "Three").hint.contains("--project"))
  }

  @Test func badValuesGetTheirCodeAndChangeNothing() throws {
    let repo = try Sandbox().tracker(tasks: ["One", "Two"])
    let files = try repo.trackerFiles()
    let counter = try repo.git("rev-parse", "refs/transit/counter")
    let cases: [(arguments: [String], code: String, hint: String)] = [
      (["show", "T-9"], "TASK_NOT_FOUND", "T-9"),
      (["done", "1", "9"], "TASK_NOT_FOUND", "Did you mean T-2"),
      (["show", "../x"], "TASK_NOT_FOUND", "../x"),
      (["add", "X", "-p", "Wbe"], "PROJECT_NOT_FOUND", "Did you mean \"Web\""),
      (["list", "-p", "X"], "PROJECT_NOT_FOUND", "X"),
      (["move", "1", "finished"], "INVALID_STATUS", "Did you mean \"done\""),
      (["list", "--status", "x"], "INVALID_STATUS", "in-progress"),
      (["restore", "1"], "INVALID_STATUS", "abandoned"),
      (["add", "X", "-t", "bugg"], "INVALID_TYPE", "bugg"),
      (["edit", "1", "--name", "New", "-t", "epic"], "INVALID_TYPE", "epic"),
      (["add", " "], "INVALID_INPUT", "blank"),
      (["add", String(repeating: "x", count: 1001)], "INVALID_INPUT", "1,000"),
      (["add", "X", "--due", "03/04/2027"], "INVALID_INPUT", "03/04/2027"),
      (["add", "X", "--meta", "novalue"], "INVALID_INPUT", "novalue"),
      (["edit", "1", "--tag", "a", "--untag", "a"], "INVALID_INPUT", "both"),
      (["project", "add", " web "], "INVALID_INPUT", "taken"),
      (["project", "add", "X", "--color", "blurple"], "INVALID_INPUT", "blurple"),
      (["list", "--limit", "-1"], "INVALID_INPUT", "-1"),
      (["list", "--sort", "nmae"], "INVALID_INPUT", "\"name\""),
      (["move", "1", "2", "done", "--if-status", "spec"], "STATUS_CHANGED", "idea"),
      (["-C", "absent", "list"], "INVALID_INPUT", "absent"),
    ]
    for (arguments, code, hint) in cases {
      let failure = try repo.failure(arguments)
      #expect(failure.code == code, "\(arguments): \(failure)")
      #expect(failure.hint.contains(hint), "\(arguments): \(failure)")
      #expect(failure.status == 1, "\(arguments): \(failure)")
    }
    #expect(try repo.trackerFiles() == files)
    #expect(try repo.git("rev-parse", "refs/transit/counter") == counter)
  }

  @Test func wrongUsageEndsWithTwoAndASuggestion() throws {
    let repo = try Sandbox().tracker()
    let cases: [(arguments: [String], hint: String)] = [
      (["lsit"], "\"list\""),
      (["list", "--stauts", "x"], "\"--status\""),
      (["project", "ad", "X"], "\"project add\""),
      (["add"], "NAME"),
      (["add", "two", "words"], "quotes"),
      (["add", "X", "-t"], "needs a value"),
      (["list", "--all=yes"], "no value"),
      (["move", "1"], "STATUS"),
      (["add", "X", "-t", "bug", "-t", "chore"], "twice"),
      (["help", "nothing"], "not a command"),
    ]
    for (arguments, hint) in cases {
      let result = try repo.attempt(["transit"] + arguments)
      #expect(result.status == 2, "\(arguments): \(result.errorText)")
      #expect(result.text.isEmpty, "\(arguments): \(result.errorText)")
      #expect(result.errorText.contains(hint), "\(arguments): \(result.errorText)")
      #expect(try repo.failure(arguments).code == "INVALID_INPUT")
    }
  }

  @Test func everyCommandsHelpStartsWithExamples() throws {
    struct Entry: Decodable { let command: String }
    let top = try Sandbox().top
    #expect(try top.transit("--help").text.hasPrefix("Examples\n"))
    #expect(try top.transit("--version").text.hasPrefix("transit 0."))
    for entry in try top.json([Entry].self, "help") {
      let words = entry.command.split(separator: " ").map(String.init)
      let help = try top.run(["transit"] + words + ["--help"]).text
      #expect(help.hasPrefix("Examples\n  transit"))
      #expect(help.contains("Usage: transit \(entry.command)"))
    }
  }
}
