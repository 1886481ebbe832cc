import Platform
import TestSupport
import Testing

@Suite struct InteractiveBoardTests {
  private let repo: Folder
  private let path = ".transit/tasks/T-1-first.md"

  init() throws { repo = try Sandbox().tracker(tasks: ["First"]) }

  private func open(_ folder: Folder? = nil, _ command: String = "transit") throws -> PseudoTerminal {
    let terminal = try PseudoTerminal(command, in: folder ?? repo)
    try terminal.find("T-1")
    return terminal
  }

  @Test func keysMoveACardAndUndoTakesItBack() throws {
    let terminal = try open()
    terminal.type("L\u{1B}[1;2C")
    try terminal.find("planning → spec")
    #expect(try repo.task("1").status == "spec")
    terminal.type("uq")
    #expect(try terminal.exitStatus() == 0 && terminal.isRestored && repo.task("1").status == "planning")
  }

  @Test func draggingMovesACard() throws {
    let terminal = try open()
    let (card, target) = (try terminal.find("First"), try terminal.find("In Progress"))
    terminal.drag(through: [card, (card.x + 20, card.y), (target.x, card.y + 5)])
    try terminal.find("idea → in-progress")
    #expect(try repo.task("1").status == "in-progress")
  }

  @Test func theFormAddsATask() throws {
    let terminal = try open()
    terminal.type("a日本語 🚀\t\u{1B}[200~one\r\ntwo\u{1B}[201~\t\u{1B}[D\r")
    try terminal.find("T-2 bug added")
    let task = try repo.task("2")
    #expect(task.name == "日本語 🚀" && task.description == "one\ntwo" && task.status == "idea")
    terminal.type("L")
    try terminal.find("T-2 idea → planning")
  }

  @Test func anOutsideEditShowsAndSurvivesTheFormsSave() throws {
    let terminal = try open()
    terminal.type("e and last")
    try terminal.find("First and last")
    try repo.replace("status: idea", with: "status: spec\ntags: [outside]", in: path)
    try terminal.find("Spec (1)")
    terminal.type("\r")
    try terminal.find("name changed")
    let task = try repo.task("1")
    #expect(task.name == "First and last" && task.status == "spec" && task.tags == ["outside"])
  }

  @Test func outsideChangesToTheDescriptionAreMergedOrKept() throws {
    try repo.transit("edit", "1", "-d", "- [ ] one\n- [ ] two")
    let terminal = try open()
    terminal.type("e\t mine")
    try terminal.find(" mine")
    try repo.transit("check", "1", "--all", "--add", "three")
    terminal.type("\u{13}")
    try terminal.find("overwrote its description")
    // The warning comes while the write is being prepared, before the file is replaced.
    try terminal.waitUntil("the save") { try repo.read(path).contains(" mine") }
    let lines = try #require(try repo.task("1").description).split(separator: "\n")
    #expect(
      lines.count == 3 && lines.count { $0.hasPrefix("- [x]") } == 2 && lines.count { $0.hasSuffix(" mine") } == 1)
    #expect(try repo.json(ConflictJSON.self, "conflicts", "show", "1").lost?.contains("- [x] one\n- [x] two") == true)
  }

  @Test func aBranchSwitchShows() throws {
    try repo.shell("git switch -qc other && git rm -qr .transit && git commit -qm Gone && git switch -q main")
    let terminal = try open()
    try repo.git("switch", "-q", "other")
    try terminal.find("There is no tracker")
    try repo.git("switch", "-q", "main")
    try terminal.find("First")
    try repo.transit("add", "Second")
    try terminal.find("Second")
  }

  @Test func aFailedWriteKeepsTheTyping() throws {
    let terminal = try open()
    terminal.type("e, retyped")
    try terminal.find("First, retyped")
    try repo.replace("---\n", with: "", in: path)
    terminal.type("\r")
    try terminal.find("The file has frontmatter, but")
    try terminal.find("First, retyped")
  }

  @Test func theDetailTicksCommentsAndShowsHistory() throws {
    try repo.transit("edit", "1", "-d", "- [ ] one\n- [ ] two")
    let terminal = try open()
    terminal.type("\rjj ")
    try terminal.find("[x] two")
    terminal.type("cLooks good\u{13}")
    try terminal.find("Tester  just now")
    try terminal.find("description changed  not committed")
    let task = try repo.task("1")
    #expect(task.description == "- [ ] one\n- [x] two" && task.comments?.map(\.text) == ["Looks good"])
  }

  @Test func theEditorGetsTheTerminalAndGivesItBack() throws {
    let terminal = try open(repo.with(["GIT_EDITOR": "stty -a | grep -q ' icanon' && sed -i s/First/Edited/"]))
    terminal.type("E")
    try terminal.find("name changed  Edited")
    #expect(!terminal.isRestored)
  }

  @Test(arguments: [SIGTERM, SIGHUP, SIGINT, SIGSEGV]) func aSignalRestoresTheTerminal(signal: Int32) throws {
    let terminal = try open()
    #expect(!terminal.isRestored)
    kill(try terminal.process(), signal)
    #expect(try terminal.exitStatus() == 128 + signal && terminal.isRestored)
  }

  @Test func controlZSuspendsAndResumes() throws {
    let terminal = try open(repo, "sh -mc 'transit; echo stopped; read line; fg'")
    terminal.type("\u{1A}")
    try terminal.find("stopped")
    #expect(terminal.isRestored)
    terminal.type("\n")
    try terminal.waitUntil("the board") { !terminal.isRestored }
    terminal.type("q")
    #expect(try terminal.exitStatus() == 0 && terminal.isRestored)
  }

  @Test func changesUpstreamWaitUntilTheyAreAskedFor() throws {
    let (mine, theirs) = try Sandbox().team(tasks: ["First"])
    try theirs.shell("transit add Theirs && transit sync")
    let (head, terminal) = (try mine.git("rev-parse", "HEAD"), try open(mine))
    try terminal.find("1 waiting")
    #expect(try mine.git("rev-parse", "HEAD") == head)
    terminal.type("s")
    try terminal.find("Theirs")
    try terminal.find("in sync")
  }

  @Test func autoCommitSyncsUnlessCodeWouldMove() throws {
    let (mine, theirs) = try Sandbox().team(tasks: ["First"])
    try mine.transit("config", "autoCommit", "true")
    try theirs.shell("transit add Theirs && transit sync")
    let terminal = try open(mine)
    try terminal.find("Theirs")
    try terminal.find("in sync")
    try theirs.shell("transit add Later && echo two >code.txt && git add -A && git commit -qm Code && git push -q")
    try terminal.waitUntil("a fetch on focus") {
      terminal.type("\u{1B}[I")
      return terminal.text.contains("1 waiting")
    }
    terminal.type("q")
    #expect(try terminal.exitStatus() == 0 && mine.read("code.txt") == "one\n")
  }
}
