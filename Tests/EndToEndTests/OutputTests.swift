import TestSupport
import Testing

@Suite struct OutputTests {
  private let repo: Folder
  private let name = "A name that is far too long for a narrow terminal to show whole \u{1B}[2J\nsecond line"

  init() throws { repo = try Sandbox().tracker(tasks: [name, "日本語"]) }

  @Test func pipedOutputIsWholePlainAndOneLineATask() throws {
    for command in ["list", "board"] {
      let text = try repo.with(["COLUMNS": "20"]).transit(command).text
      #expect(text.contains("show whole ␛[2J second line"))
      #expect(!text.contains("\u{1B}"))
    }
    #expect(try repo.transit("list").text.split(separator: "\n").count == 2)
    #expect(try repo.task("1").name == name)
    #expect(try !repo.transit("show", "1", "--json").text.contains("\u{1B}"))
    #expect(try repo.transit("list", "--color", "always").text.contains("\u{1B}[1mT-1"))
  }

  @Test func aClosedPipeEndsQuietly() throws {
    // The pipe's only reader has ended before Transit starts.
    let result = try repo.shell("mkfifo pipe; (exec <pipe) & exec 3>pipe; wait; transit list >&3; echo $?")
    #expect(result.text == "0\n")
    #expect(result.errorText.isEmpty)
  }

  @Test(.enabled(if: Machine.hasScript, "needs util-linux's script")) func aTerminalGetsColourAHeaderAndAFit() throws {
    #expect(try repo.onTerminal("transit list").contains("\u{1B}[1mT-1"))
    for setting in ["NO_COLOR=1 transit", "TERM=dumb transit", "transit --color=never"] {
      let lines = try repo.onTerminal("\(setting) list", columns: 50).split(separator: "\n")
      try #require(lines.count == 3)
      #expect(lines[0].hasPrefix("Task"))
      #expect(lines[1].hasSuffix("…"))
      #expect(lines.allSatisfy { $0.count <= 50 })
    }
    #expect(try repo.onTerminal("NO_COLOR=1 transit board --print").contains("╭─"))
  }

  @Test(.enabled(if: Machine.hasScript, "needs util-linux's script")) func longOutputGoesThroughGitsPager() throws {
    try repo.transit("edit", "2", "-d", String(repeating: "line\n", count: 60))
    try repo.git("config", "core.pager", "sed 's/^/paged /'")
    #expect(try repo.onTerminal("transit show 2").contains("paged line"))
    #expect(try !repo.onTerminal("transit show 2 --no-pager").contains("paged"))
    #expect(try !repo.transit("show", "2").text.contains("paged"))
  }
}
