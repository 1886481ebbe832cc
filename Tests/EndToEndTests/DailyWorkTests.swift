import TestSupport
import Testing

@Suite struct DailyWorkTests {
  private struct Step: Decodable {
    struct Change: Decodable, Equatable {
      let field: String
      let from: String?
      let to: String?
    }

    let author: String?
    let displayId: Int?
    let event: String
    let changes: [Change]
  }

  private let repo: Folder

  init() throws { repo = try Sandbox().tracker(tasks: ["Plain", "Menu", "The CAFÉ sign"]) }

  @Test func searchLooksEverywhereAndPutsNamesFirst() throws {
    try repo.transit("edit", "1", "-d", "First\nthe cafe is shut", "--meta", "room=Annex")
    try repo.transit("done", "1")
    try repo.transit("comment", "2", "Ask the Café")
    #expect(try repo.json([TaskJSON].self, "search", "cafe").map(\.displayId) == [3, 1, 2])
    #expect(try repo.json([TaskJSON].self, "search", "annex", "SHUT").map(\.displayId) == [1])
    #expect(
      try repo.json([TaskJSON].self, "search", "café", "--status", "idea", "--limit", "1").map(\.displayId) == [3])
    #expect(try repo.json([TaskJSON].self, "search", "creationDate").isEmpty)
    #expect(try repo.json([TaskJSON].self, "search", "t-2").count == 1)
    try repo.transit("add", "Łódź won’t")
    #expect(try repo.json([TaskJSON].self, "search", "lodz", "won't").count == 1)
    #expect(try repo.json([TaskJSON].self, "list", "--sort", "name").first?.displayId == 4)
    let lines = try repo.transit("search", "cafe").text.split(separator: "\n")
    try #require(lines.count == 3)
    #expect(lines[1].hasSuffix("Plain  │ the cafe is shut"))
    #expect(lines[2].hasSuffix("Ask the Café"))
  }

  @Test func aCommentIsNoWriteToTheTask() throws {
    try repo.with(input: "From *input*\n".utf8).transit("comment", "1", "-")
    #expect(try repo.status() == "?? .transit/comments/")
    #expect(try repo.task("1").comments?.map { [$0.author, $0.text] } == [["Tester", "From *input*"]])
    #expect(try repo.failure("comment", "1", " ").code == "INVALID_INPUT")
    #expect(try repo.failure("comment", "1", "two", "words").status == 2)
    try repo.transit("undo")
    #expect(try repo.status().isEmpty)
  }

  @Test func itemsAreTickedByPositionOrText() throws {
    try repo.transit("check", "1", "--add", "test", "--add", "test *more*", "--add", "docs")
    #expect(try repo.transit("check", "1", "test", "3").text == "T-1 [x] test, [x] docs (2 of 3 done)  Plain\n")
    #expect(try repo.failure("check", "1", "es").hint.contains("could be 2 items"))
    #expect(try repo.failure("check", "1", "test more", "4").hint.contains("\"4\""))
    #expect(try repo.task("1").description == "- [x] test\n- [ ] test *more*\n- [x] docs")
    #expect(try repo.failure("check", "1").status == 2)
    #expect(try repo.json(TaskJSON.self, "uncheck", "1", "--all").checklist?.map(\.checked) == [false, false, false])
  }

  @Test func theLogHasCommitsAndWhatIsNotCommitted() throws {
    try repo.shell(
      """
      transit edit 1 --status spec -t bug; git commit -qam Spec
      git mv .transit/tasks/T-2-menu.md .transit/tasks/menu.md; git rm -q .transit/tasks/T-3*; git commit -qm Tidy
      transit edit 1 --meta k=v
      """)
    let steps = try repo.json([Step].self, "log", "1")
    try #require(steps.map(\.author) == [nil, "Tester", "Tester"])
    #expect(steps.map(\.event) == ["changed", "changed", "added"])
    #expect(steps[0].changes == [.init(field: "metadata.k", from: nil, to: "v")])
    #expect(steps[1].changes.map(\.to) == ["spec", "bug"])
    let allSteps = try repo.json([Step].self, "log")
    #expect(allSteps.map(\.displayId) == [1, 3, 1, 3, 2, 1])
    #expect(allSteps.map(\.event) == ["changed", "deleted", "changed", "added", "added", "added"])
    let lines = try repo.transit("log", "-n", "3").text.split(separator: "\n")
    #expect(lines.last?.hasSuffix("T-1 idea → spec, type feature → bug  Plain") == true)
  }

  @Test func showSaysWhatATaskWasAbandonedFrom() throws {
    try repo.shell("transit start 1 2 && transit abandon 1 && transit restore 1 && transit undo")
    #expect(try repo.task("1").abandonedFrom == "in-progress")
    #expect(try repo.task("2").abandonedFrom == nil)
    try repo.shell(
      """
      git commit -qam Start
      transit abandon 2; git commit -qam Stop
      transit edit 2 --tag late; git commit -qam Tag
      rm .git/transit/journal
      """)
    #expect(try repo.transit("show", "2").text.contains("abandoned from in-progress"))
  }

  @Test func theReportCountsByProjectAndWeek() throws {
    let day = { (day: Int) in repo.at("2040-01-\(day)T12:00:00Z") }
    try day(10).shell("transit project add API && transit add 'A *quick* one' -p API && transit add Slow -p API")
    try day(11).transit("done", "4")
    try day(24).shell("transit done 5 && transit abandon 1")
    #expect(
      try day(25).transit("report", "--since", "3w").text == """
        # Report since 2040-01-04

        2 completed and 1 abandoned in 4 weeks: 0.5 completed a week.
        From creation to done: median 7d 12h, mean 7d 12h, longest 14d.

        ## API

        ### Completed (2)

        - **T-4** A \\*quick\\* one (feature, 2040-01-11, took 1d)
        - **T-5** Slow (feature, 2040-01-24, took 14d)

        ## Web

        ### Abandoned (1)

        - **T-1** Plain (feature, 2040-01-24)

        ## Weekly throughput

        | Week of | Completed | Abandoned |
        |---|--:|--:|
        | 2040-01-02 | 0 | 0 |
        | 2040-01-09 | 1 | 0 |
        | 2040-01-16 | 0 | 0 |
        | 2040-01-23 | 1 | 1 |

        """)
    #expect(try day(25).transit("report", "--since", "monday", "-p", "api").text.contains("\n1 completed in 1 week"))
    #expect(
      try day(25).transit("report", "--until", "2040-01-11", "--json").text.contains(
        #""completed": 1, "abandoned": 0, "secondsToDone": {"median": 86400"#))
    #expect(try day(25).failure("report", "--since", "today", "--until", "2d").code == "INVALID_INPUT")
    if Machine.hasScript {
      #expect(try day(25).onTerminal("NO_COLOR=1 transit report").contains("2040-01-23 ▇▇▇▇░░░░ 1, 1 abandoned"))
    }
  }
}
