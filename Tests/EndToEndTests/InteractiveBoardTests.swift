import Platform
import TestSupport
import Testing

@Suite struct InteractiveBoardTests {
  private let repo: Folder
  private let path = ".transit/tasks/T-1-first.md"

  init() throws { repo = try Sandbox().tracker(tasks: ["First"]) }

  /// Starts the board, and waits until it shows the first task.
  private func open(_ folder: Folder? = nil, command: String = "transit") throws -> PseudoTerminal {
    let terminal = try PseudoTerminal(command, in: folder ?? repo)
    try terminal.find("T-1")
    return terminal
  }

  /// Puts the cursor at the end of the first line of the form's text field with this label.
  private func focus(onField label: String, in terminal: PseudoTerminal) throws {
    let leftEdge = try terminal.find("▏", after: label)
    try terminal.click(at: leftEdge)
    try terminal.type(Keys.end)
  }

  private func choose(_ option: String, inField label: String, in terminal: PseudoTerminal) throws {
    try terminal.click(at: terminal.find(option, after: label))
  }

  @Test func keysMoveACardAndUndoTakesItBack() throws {
    let terminal = try open()
    try terminal.type("L" + Keys.shiftRight)
    try terminal.find("planning → spec")
    #expect(try repo.task("1").status == "spec")
    try terminal.type("uq")
    #expect(try terminal.exitStatus() == 0)
    #expect(terminal.isRestored)
    #expect(try repo.task("1").status == "planning")
  }

  @Test func anotherWorkTreeShowsLiveAndAKeyHidesIt() throws {
    let terminal = try open()
    let agent = try repo.addWorkTree("agent").acting(as: "ann")
    try agent.transit("claim", "1")
    try terminal.find("⚑ ann")
    try agent.transit("done", "1")
    try terminal.find("waits for merge")
    try terminal.find("In Progress (1)")
    try terminal.type("b")
    try terminal.find("this checkout only")
    try terminal.find("Idea (1)")
  }

  @Test func aChangeToATaskThatIsLaterElsewhereOffersToTakeIt() throws {
    try repo.onBranch("fix", "transit edit 1 --name Better")
    let terminal = try open()
    try terminal.find("⎇ fix")
    try terminal.type("L")
    try terminal.find("Take it first?")
    #expect(try repo.status() == "")
    try terminal.type("t")
    try terminal.find("idea → planning")
    #expect(try [repo.task("1").name, repo.task("1").status] == ["Better", "planning"])
  }

  @Test func draggingMovesACard() throws {
    let terminal = try open()
    let card = try terminal.find("First")
    let target = try terminal.find("In Progress")
    try terminal.drag(through: [card, (card.x + 20, card.y), (target.x, card.y + 5)])
    try terminal.find("idea → in-progress")
    #expect(try repo.task("1").status == "in-progress")
  }

  @Test func theFormAddsATask() throws {
    let terminal = try open()
    try terminal.type("a")
    try focus(onField: "Name", in: terminal)
    try terminal.type("日本語 🚀")
    try focus(onField: "Description", in: terminal)
    try terminal.type(Keys.paste("one\r\ntwo"))
    try choose("bug", inField: "Type", in: terminal)
    try terminal.type(Keys.enter)
    try terminal.find("T-2 bug added")
    let task = try repo.task("2")
    #expect(task.name == "日本語 🚀")
    #expect(task.description == "one\ntwo")
    #expect(task.status == "idea")
    try terminal.type("L")
    try terminal.find("T-2 idea → planning")
  }

  @Test func anOutsideEditShowsAndSurvivesTheFormsSave() throws {
    let terminal = try open()
    try terminal.type("e")
    try focus(onField: "Name", in: terminal)
    try terminal.type(" and last")
    try terminal.find("First and last")
    try repo.replace("status: idea", with: "status: spec\ntags: [outside]", in: path)
    try terminal.find("Spec (1)")
    try terminal.type(Keys.enter)
    try terminal.find("name changed")
    let task = try repo.task("1")
    #expect(task.name == "First and last")
    #expect(task.status == "spec")
    #expect(task.tags == ["outside"])
  }

  @Test func outsideChangesToTheDescriptionAreMergedOrKept() throws {
    try repo.transit("edit", "1", "-d", "- [ ] one\n- [ ] two")
    let terminal = try open()
    try terminal.type("e")
    try focus(onField: "Description", in: terminal)
    try terminal.type(" mine")
    try terminal.find(" mine")
    try repo.transit("check", "1", "--all", "--add", "three")
    try terminal.type(Keys.controlS)
    try terminal.find("overwrote its description")
    // The warning comes while the write is being prepared, before the file is replaced.
    try terminal.waitUntil("the save") { try repo.read(path).contains(" mine") }
    let lines = try #require(try repo.task("1").description).split(separator: "\n")
    #expect(lines.count == 3)
    #expect(lines.count { $0.hasPrefix("- [x]") } == 2)
    #expect(lines.count { $0.hasSuffix(" mine") } == 1)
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
    try terminal.type("e")
    try focus(onField: "Name", in: terminal)
    try terminal.type(", retyped")
    try terminal.find("First, retyped")
    try repo.replace("---\n", with: "", in: path)
    try terminal.type(Keys.enter)
    try terminal.find("The file has frontmatter, but")
    try terminal.find("First, retyped")
  }

  @Test func theDetailTicksCommentsAndShowsHistory() throws {
    try repo.transit("edit", "1", "-d", "- [ ] one\n- [ ] two")
    let terminal = try open()
    try terminal.type(Keys.enter)
    try terminal.click(at: terminal.find("[ ] two"))
    try terminal.find("[x] two")
    try terminal.type("c")
    try terminal.type("Looks good" + Keys.controlS)
    try terminal.find("Tester  just now")
    try terminal.find("description changed  not committed")
    let task = try repo.task("1")
    #expect(task.description == "- [ ] one\n- [x] two")
    #expect(task.comments?.map(\.text) == ["Looks good"])
  }

  @Test func theEditorGetsTheTerminalAndGivesItBack() throws {
    let terminal = try open(repo.with(["GIT_EDITOR": "stty -a | grep -q ' icanon' && perl -pi -e s/First/Edited/"]))
    try terminal.type("E")
    try terminal.find("name changed  Edited")
    #expect(!terminal.isRestored)
  }

  @Test(arguments: [SIGTERM, SIGHUP, SIGINT, SIGSEGV]) func aSignalRestoresTheTerminal(signal: Int32) throws {
    let terminal = try open()
    #expect(!terminal.isRestored)
    kill(try terminal.process(), signal)
    #expect(try terminal.exitStatus() == 128 + signal)
    #expect(terminal.isRestored)
  }

  @Test func controlZSuspendsAndResumes() throws {
    let terminal = try open(command: "sh -mc 'transit; echo stopped; read line; fg'")
    try terminal.type(Keys.controlZ)
    try terminal.find("stopped")
    #expect(terminal.isRestored)
    try terminal.type("\n")
    try terminal.waitUntil("the board") { !terminal.isRestored }
    try terminal.type("q")
    #expect(try terminal.exitStatus() == 0)
    #expect(terminal.isRestored)
  }

  @Test func changesUpstreamWaitUntilTheyAreAskedFor() throws {
    let (mine, theirs) = try Sandbox().team(tasks: ["First"])
    try theirs.shell("transit add Theirs && transit sync")
    let head = try mine.git("rev-parse", "HEAD")
    let terminal = try open(mine)
    try terminal.find("1 waiting")
    #expect(try mine.git("rev-parse", "HEAD") == head)
    try terminal.type("s")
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
      try terminal.type(Keys.focusGained)
      return terminal.text.contains("1 waiting")
    }
    try terminal.type("q")
    #expect(try terminal.exitStatus() == 0)
    #expect(try mine.read("code.txt") == "one\n")
  }
}
