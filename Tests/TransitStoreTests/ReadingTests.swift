import Testing
import TransitModel
import TransitStore

@Suite struct ReadingTests {
  private let clean = TaskFile(Fixture.clean)

  @Test func theCleanFile() {
    #expect(clean.problems.isEmpty)
    #expect(clean.values.number == 42)
    #expect(clean.name == "Fix login redirect")
    #expect(clean.status == .inProgress)
    #expect(clean.values.tags == ["auth", "web"])
    #expect(clean.values.due?.description == "2027-01-15")
    #expect(clean.values.metadata == ["git.branch": "fix/login", "ci.run": "007"])
    #expect(clean.values.description == "The body.\n\n- [ ] An item")
  }

  @Test func encodingsAndLineEnds() {
    let crlf = Fixture.clean.replacing("\n", with: "\r\n")
    let texts = [
      crlf, "\u{FEFF}" + Fixture.clean, String(Fixture.clean.dropLast()), "\n \n" + Fixture.clean,
      Fixture.clean.replacing("---\n", with: "---  \n"),
    ]
    let units = ("\u{FEFF}" + crlf).utf16
    let littleEndian = units.flatMap { withUnsafeBytes(of: $0.littleEndian, Array.init) }
    let bigEndian = units.flatMap { withUnsafeBytes(of: $0.bigEndian, Array.init) }
    let inUTF8 = texts.map { Array($0.utf8) }
    for bytes in inUTF8 + [littleEndian, bigEndian] {
      let file = TaskFile(bytes: bytes)
      #expect(file.values == clean.values)
      #expect(file.problems.isEmpty)
    }
    for text in texts { #expect(TaskFile(text).document.bytes == Array(text.utf8)) }
  }

  @Test(arguments: [
    ("status: in-progress", "Status: In Progress"), ("in-progress", "in_progress"), ("in-progress", "IN-PROGRESS"),
    ("in-progress", "in-progress # started"), ("in-progress", "in-progress #started"), ("status: ", "status:\t"),
    ("documentation", "docs"), ("documentation", "Documentation"), ("displayId: 42", "display_id: T-42"),
    ("lastStatusChangeDate", "last_status_change_date"), ("name:", "title:"), ("name:", "\"name\":"),
    ("[auth, web]", "auth, web"), (" [auth, web]", "\n- auth\n- 'web' # why"),
    ("  git.branch: fix/login\n  ", "\tgit.branch: fix/login\n\t"),
    ("\"007\"", "007"), ("2027-01-15", "2027/01/15"), ("2027-01-15", "15 Jan 2027"), ("2027-01-15", "Jan 15, 2027"),
    ("2027-01-15", "2027-01-15 09:30"), ("2026-12-01T09:00:00Z", "2026-12-01T10:00:00+01:00"),
    ("Fix login redirect", ">\n  Fix login\n  redirect"), ("Fix login redirect", "Fix login redirect # reword"),
    ("name: Fix login redirect", "other: &n Fix login redirect\nname: *n"),
    ("project: web", "project: web\nreporter: @someone\ncompletionDate: null"),
    ("---\nThe body", "---\n\nThe body"),
  ])
  func whatPeopleType(old: String, new: String) {
    let file = TaskFile(replacing: old, with: new)
    #expect(file.values == clean.values)
    #expect(file.problems.isEmpty)
  }

  @Test(arguments: [
    "Fix: the thing", "@alex to check", "[WIP] login", "[WIP]", "fix #12", "#12", "'it's broken'", "no", "1.10", "null",
    "!important fix",
    "&x fix", "*bold* move", "*x", "{a} b", "- dash", "> quote", "| pipe", "? what", "`code`", "%d", "\"Save\" fails",
    "'tis open", "Ends:",
    "日本語: テスト #1", "a\u{2028}b", "a\u{85}b", "red\u{1B}[31m", "~/bin is é",
  ])
  func namesAreTheTextAsTyped(name: String) {
    let file = TaskFile(
      Fixture.clean.replacing("Fix login redirect", with: name).replacing(
        "project: web", with: "project: web\nnote: dogs'"))
    var expected = clean.values
    expected.name = name
    #expect(file.values == expected)
    #expect(file.problems.isEmpty)
  }

  @Test func tagsMetadataAndColoursAsTyped() {
    #expect(TaskFile(replacing: "[auth, web]", with: "[@home]").values.tags == ["@home"])
    #expect(TaskFile(replacing: "[auth, web]", with: "[#a, \"b, c\", @d]").values.tags == ["#a", "b, c", "@d"])
    #expect(TaskFile(replacing: "fix/login", with: "#12: merged").values.metadata["git.branch"] == "#12: merged")
    let project = ProjectFile(
      Document(Array("---\nname: Web\ncolor: #ff8800\n---\n".utf8)), path: ".transit/projects/web.md")
    #expect(project.project.color.rgb == 0xFF8800)
    #expect(project.problems.isEmpty)
  }

  @Test(arguments: [
    ("intro\n\n## A heading\n", "A heading"), ("\nA line\nmore", "A line"), ("", "a-file"),
    ("---\ntype: feature\n---\n", "a-file"),
  ])
  func missingKeysHaveDefaults(text: String, name: String) {
    let file = TaskFile(text)
    #expect(file.name == name)
    #expect(file.status == .idea)
    #expect(file.type == .feature)
    #expect(file.problems.isEmpty)
    #expect(file.id == .task(path: file.path, name: name))
  }

  @Test(arguments: [
    ("in-progress", "doing", 5, "not a status"), ("documentation", "epic", 6, "not a type"),
    ("2027-01-15", "03/04/2027", 9, "day first"),
    ("2027-01-15", "2027-02-31", 9, "calendar"), ("project: web", "project: web\nStatus: done", 8, "twice"),
    ("project: web", "project: web\nx: 1\nx: 2", 9, "twice"),
    ("status: in-progress", "status:done", 5, "space after the colon"),
    ("project: web", "project: web\nstray words", 8, "cannot be read"), ("[auth, web]", "[auth, web", 8, "not a list"),
    ("displayId: 42", "displayId: -1", 3, "not a task number"),
    ("3f9a1c2e-7b1d-4c55-9a0e-2d6f0c8b7e41", "BACK-1", 2, "not a UUID"),
    ("\"007\"", "\n    a: b", 15, "not text"), ("---\nThe body", "The body", 1, "never closed"),
    ("status: in-progress\n", "<<<<<<< HEAD\nstatus: spec\n=======\nstatus: done\n>>>>>>> b\n", 5, "conflict markers"),
    ("project: web", "project: web\nx: " + String(repeating: "[", count: 40_000), 8, "nests deeper"),
  ])
  func problemsHaveALineAndLeaveTheRestReadable(old: String, new: String, line: Int, cause: String) throws {
    let file = TaskFile(replacing: old, with: new)
    let problem = try #require(file.problems.first)
    #expect(file.problems.count == 1)
    #expect(problem.line == line)
    #expect(problem.cause.contains(cause))
    #expect(!problem.fix.isEmpty)
    #expect(file.name == clean.name)
    #expect(file.values.creationDate == clean.values.creationDate)
  }

  @Test func markersInACodeFenceAreAnExample() {
    #expect(TaskFile(Fixture.clean + "```\n<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n```\n").problems.isEmpty)
  }

  @Test func textThatIsNotUTF8IsFlaggedAndKept() throws {
    let accentedEInLatin1: UInt8 = 0xE9
    let bytes = Array((Fixture.clean + "caf").utf8) + [accentedEInLatin1, UInt8(ascii: "\n")]
    let file = TaskFile(bytes: bytes)
    #expect(file.problems.map(\.line) == [20])
    #expect(try file.applying { $0.type = .bug }.document.bytes.suffix(5) == bytes.suffix(5))
  }

  @Test(arguments: [" ---\n", "i---\n", "----\n", "—\n", "", "# Heading\n---\n", "```markdown\n---\n"])
  func frontmatterThatDoesNotStartTheFileIsAProblem(opening: String) {
    let file = TaskFile(opening + Fixture.clean.dropFirst(4))
    #expect(file.problems.count == 1)
    #expect(!file.document.isWritable)
    #expect(file.name == clean.name)
    #expect(file.id == clean.id)
  }

  @Test func aNoteThatMentionsKeysIsJustANote() {
    #expect(TaskFile("# Meeting\nStatus: fine\nDate: Monday\n\n---\nMore").problems.isEmpty)
  }

  @Test func slipsThatYAMLWouldAcceptAreNotTakenSilently() {
    #expect(TaskFile(replacing: "status:", with: "staus:").problems.map(\.line) == [5])
    #expect(TaskFile(replacing: " [auth, web]", with: "\n  -a\n  -b").problems.map(\.line) == [8])
    #expect(TaskFile(replacing: "[auth, web]", with: "#a #b").values.tags == ["#a", "#b"])
  }
}
