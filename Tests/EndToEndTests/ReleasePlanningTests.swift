import JSONText
import TestSupport
import Testing

/// Milestones, release notes, and the settings that a team shares.
@Suite struct ReleasePlanningTests {
  private let repo: Folder

  init() throws { repo = try Sandbox().tracker(tasks: ["One", "Two", "Three", "Four"]) }

  private func json(_ arguments: String...) throws -> JSON {
    try JSON(parsing: repo.run(["transit", "--json"] + arguments).text)
  }

  private func names(in tasks: JSON?) -> [String] { (tasks?.items ?? []).compactMap { $0["name"]?.string } }

  @Test func aMilestoneGathersItsTasksAndNeverClosesThem() throws {
    try repo.transit("edit", "1..3", "--milestone", "Big day")
    #expect(try json("milestone", "show", "big DAY")["path"]?.isNull == true)
    try repo.transit("milestone", "add", "Big Day", "--due", "2041-01-01", "-d", "The launch")
    #expect(try repo.failure("milestone", "add", "big day").code == "INVALID_INPUT")
    try repo.shell("transit done 1 && transit edit 2 --blocked-by 4")
    let page = try repo.transit("milestone", "show", "big-day").text
    for part in ["1 of 3 done", "The launch", "Burn-up", "waits for T-4"] { #expect(page.contains(part)) }

    try repo.transit("milestone", "edit", "big-day", "--name", "Launch")
    #expect(try repo.tasks().map(\.milestone) == ["Launch", "Launch", "Launch", nil])
    #expect(try repo.transit("edit", "4", "--milestone", "big-day").errorText.contains("plain label"))
    #expect(try repo.task("4").milestone == "big-day")
    try repo.shell("transit undo && transit undo")
    #expect(try repo.task("3").milestone == "Big day")

    #expect(try repo.transit("milestone", "close", "Big day").errorText.contains("2 open tasks"))
    #expect(try names(in: json("list", "--milestone", "big day")) == ["Two", "Three"])
    #expect(try json("intent", "query-milestones", "{}").items?.map { $0["status"]?.string } == ["closed"])
    #expect(try json("milestone", "reopen", "Big day")["status"]?.string == "open")
    #expect(
      try json("intent", "create-milestone", #"{"name": "v3", "due": "2042-01-01"}"#)["due"]?.string == "2042-01-01")

    let other = try repo.sandbox.tracker("other")
    try other.with(input: repo.transit("export").output).transit("import", "-")
    #expect(try other.transit("milestone", "list", "--json").text == repo.transit("milestone", "list", "--json").text)
  }

  @Test func anArchivedProjectIsHiddenAndTakesNoTasks() throws {
    try repo.shell("transit project add Old && transit edit 1 -p Old")
    #expect(try repo.failure("project", "archive", "Old").hint.contains("T-1"))
    try repo.shell("transit done 1 && transit project archive Old")
    #expect(try repo.read(".transit/projects/old.md").contains("\narchived: true\n"))
    #expect(try names(in: json("project", "list")) == ["Web"])
    #expect(try names(in: json("project", "list", "--all")) == ["Old", "Web"])
    #expect(try repo.add("Goes to the other").projectName == "Web")
    #expect(try repo.failure("add", "New", "-p", "Old").hint.contains("archived"))
    #expect(try repo.failure("edit", "2", "-p", "Old").hint.contains("archived"))
    try repo.transit("edit", "1", "-p", "Old", "--tag", "stays")
    #expect(try repo.transit("start", "1").errorText.contains("archived project"))
    #expect(try names(in: json("project", "list")) == ["Old", "Web"])
    try repo.transit("project", "unarchive", "Old")
    #expect(try repo.add("New", "-p", "Old").projectName == "Old")
  }

  @Test(arguments: ["# Ours\nformat: 1\nown: key\n", "\u{FEFF}---\r\nformat: 1 # Ours\r\n", "format: 1"])
  func aSharedSettingChangesOnlyItsLine(text: String) throws {
    try repo.transit("project", "add", "API")
    try repo.write(".transit/config.yml", text)
    try repo.write(".transit/tasks/bare.md", "Bare\n")
    #expect(try repo.failure("config", "next", "soon").code == "INVALID_INPUT")
    #expect(try repo.failure("config", "defaultProject", "Nope").code == "PROJECT_NOT_FOUND")
    try repo.transit("config", "defaultProject", "API")
    #expect(try repo.transit("config", "defaultProject").text == "api\n")
    #expect(try repo.task("bare.md").projectName == "API")
    #expect(try repo.add("Added").projectName == "API")
    try repo.shell("transit config next approved && transit undo && transit config --unset defaultProject")
    #expect(try repo.read(".transit/config.yml") == (text == "format: 1" ? text + "\n" : text))
  }

  @Test func initSetsHowToMerge() throws {
    let other = try repo.sandbox.repository("other")
    #expect(try other.failure("init", "--merge", "lines").code == "INVALID_INPUT")
    #expect(try !other.has(".transit"))
    try other.transit("init", "--merge", "fields")
    #expect(try other.transit("config", "merge").text == "fields\n")
  }

  @Test func releaseNotesListWhatWasFinishedInTheRange() throws {
    try repo.shell("transit edit 2 -t bug --name '1. Fix *it*' && transit done 1")
    try repo.commitAll("First")
    try repo.git("tag", "v1")
    try repo.commitAll("Closes T-2")
    try repo.commitAll("Closes T-3", hooks: false)
    try repo.shell("git tag v2 && transit done 4")

    let expected =
      "## Changes from v1 to v2\n\n### Features\n\n- Three (T-3)\n\n### Bug fixes\n\n- 1\\. Fix \\*it\\* (T-2)\n"
    #expect(try repo.transit("changelog", "v1..v2").text == expected)
    #expect(try names(in: json("changelog")["tasks"]) == ["Four"])
    #expect(try names(in: json("changelog", "v1..", "--type", "feature")["tasks"]) == ["Three", "Four"])
    #expect(try repo.transit("changelog", "..v2").text == expected)
    #expect(try repo.failure("changelog", "v0..v2").code == "INVALID_INPUT")
    #expect(try repo.failure("changelog", "v2..v1").code == "INVALID_INPUT")
  }

  @Test func aDiffShowsOnlyWhatTheBranchDid() throws {
    try repo.transit("edit", "2", "--blocked-by", "1")
    try repo.commitAll("Plan")
    try repo.shell("git switch -qc side && transit add Five && transit edit 3 --priority high")
    try repo.commitAll("Closes T-1")
    try repo.shell("git switch -q main && transit done 4")
    try repo.commitAll("Meanwhile")
    let fromMain = try repo.transit("diff", "main..side").text
    try repo.git("switch", "-q", "side")
    let expected = """
      ## Tasks

      ### Added

      - **T-5** Five (feature, idea)

      ### Changed

      - **T-3** Three (priority none → high)

      ### Closed

      - **T-1** One (idea → done)

      ### Unblocked

      - **T-2** Two

      """
    #expect(try repo.transit("diff").text == expected)
    #expect(fromMain == expected)
    #expect(try names(in: json("diff")["unblocked"]) == ["Two"])
  }
}
