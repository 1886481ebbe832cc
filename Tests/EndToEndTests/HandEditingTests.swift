import TestSupport
import Testing

@Suite struct HandEditingTests {
  private let repo: Folder
  private let path = ".transit/tasks/T-1-one.md"

  init() throws { repo = try Sandbox().tracker(tasks: ["One"]) }

  @Test func aHandEditIsStampedAsOfItsModificationTime() throws {
    try repo.replace("status: idea", with: "Status: DONE # shipped", in: path, modified: "2040-01-01T10:00:00Z")
    #expect(try repo.task("1").completionDate == "2040-01-01T10:00:00Z")
    #expect(try repo.commitAll("Edit").contains("Stamped 1 file"))
    let text = try repo.read(path)
    #expect(text.contains("Status: DONE # shipped\n"))
    #expect(text.ranges(of: "Date: 2040-01-01T10:00:00.000Z").count == 3)
    #expect(try repo.status().isEmpty)

    try repo.git("commit", "-q", "--amend", "--no-edit")
    try repo.transit("sync")
    #expect(try repo.read(path) == text, "stamping twice changes nothing")

    try repo.replace("DONE", with: "spec", in: path, modified: "2001-01-01T00:00:00Z")
    try repo.transit("sync")
    #expect(try repo.read(path).contains("modificationDate: 2040-01-01T10:00:00.001Z"))
    #expect(try !repo.read(path).contains("completionDate"))
  }

  @Test func theBaselineIsTransitsLastWrite() throws {
    try repo.at("2040-01-01T00:00:00Z").transit("start", "1")
    try repo.replace("name: One", with: "name: Uno", in: path, modified: "2040-01-02T00:00:00Z")
    try repo.commitAll("Edit")
    #expect(try repo.task("1").lastStatusChangeDate == "2040-01-01T00:00:00Z")
    #expect(try repo.read(path).contains("modificationDate: 2040-01-02"))

    try repo.at("2040-01-03T00:00:00Z").transit("done", "1")
    try repo.replace("status: done", with: "status: in-progress", in: path, modified: "2040-01-04T00:00:00Z")
    try repo.at("2040-01-05T00:00:00Z").transit("edit", "1", "--tag", "x")
    #expect(try repo.task("1").lastStatusChangeDate == "2040-01-04T00:00:00Z")
    #expect(try !repo.read(path).contains("completionDate"))
  }

  @Test func aFileWithNoFrontmatterIsTheSameTaskEverywhere() throws {
    let (cloneA, cloneB) = try Sandbox().team()
    let note = ".transit/tasks/sub/note.md"
    try cloneA.write(note, "# Buy milk\r\nSoon\r\n")
    for ignored in ["README.md", ".hidden.md", "note.md~", "note_LOCAL_12.md"] {
      try cloneA.write(".transit/tasks/\(ignored)", "x")
    }
    let task = try #require(try cloneA.tasks().first)
    #expect(try cloneA.tasks().count == 1)
    #expect(task.name == "Buy milk")
    #expect(task.projectName == "Web")
    #expect(task.displayId == nil)
    #expect(task.problems.isEmpty)
    try cloneA.commitAll("Note", hooks: false)
    try cloneA.git("push", "-q")
    try cloneB.git("pull", "-q")
    #expect(try cloneB.tasks().map(\.taskId) == [task.taskId])
    #expect(try cloneB.tasks().map(\.displayId) == [nil])
    #expect(try cloneB.status().isEmpty)

    try cloneB.transit("sync")
    #expect(try cloneB.task("1").taskId == task.taskId)
    #expect(try cloneB.read(note).hasPrefix("---\r\nid: \(task.taskId)\r\ndisplayId: 1\r\n"))
    #expect(try cloneB.read(note).hasSuffix("---\r\n# Buy milk\r\nSoon\r\n"))
  }

  @Test func aCopyIsANewProvisionalTask() throws {
    let original = try repo.task("1")
    try repo.write(".transit/tasks/A-copy.md", repo.read(path))
    let copy = try #require(try repo.tasks().last)
    #expect(try repo.task("1").path == path)
    #expect(copy.displayId == nil)
    #expect(copy.taskId != original.taskId)
    #expect(copy.problems.isEmpty)
    try repo.commitAll("Copy")
    #expect(try repo.tasks().map(\.taskId) == [original.taskId, copy.taskId])
    #expect(try repo.task("2").path == copy.path)
    #expect(try repo.status().isEmpty)
  }

  @Test func importsOfOneRecordAreOneTask() throws {
    try repo.transit("edit", "1", "--meta", "import.id=x")
    let older = try repo.read(path)
    try repo.transit("edit", "1", "--name", "Later")
    try repo.write(".transit/tasks/z.md", older)
    #expect(try repo.tasks().map(\.name) == ["Later"])
  }

  @Test func aDeletedIDComesBack() throws {
    let id = try repo.task("1").taskId
    try repo.replace("id: \(id)\n", with: "", in: path)
    try repo.commitAll("Oops")
    #expect(try repo.read(path).contains("id: \(id)\n"))
    #expect(try repo.status().isEmpty)
  }

  @Test func aTerminalTaskWithoutADateWasCompletedAtItsCommit() throws {
    try repo.replace("status: idea", with: "status: done", in: path)
    try repo.at("2020-05-05T05:05:05Z").commitAll("By hand", hooks: false)
    #expect(try repo.task("1").completionDate == "2020-05-05T05:05:05Z")
    #expect(try repo.transit().text.contains("1 older task"))
  }

  @Test func aProblemStaysVisibleAndAffectsNoOtherTask() throws {
    try repo.write(
      ".transit/tasks/bad.md", "---\nid: BACK-7\ntitle: 'Theirs'\nstatus: To Do\nproject: gone\nlabels: []\n---\n")
    let files = try repo.trackerFiles()
    let list = try repo.transit("list")
    #expect(list.text.contains("⚠ Theirs"))
    #expect(list.text.contains("One"))
    #expect(list.errorText.contains("bad.md:4: \"To Do\" is not a status"))
    let bad = try repo.task(".transit/tasks/bad.md")
    #expect(bad.status == nil)
    #expect(bad.projectId == nil)
    #expect(bad.problems.map(\.line) == [2, 4, 5])
    let columns = try repo.json(BoardJSON.self, "board").columns
    #expect(columns.first?.count == 2)
    #expect(try repo.attempt("transit", "doctor").status == 1)
    #expect(try repo.trackerFiles() == files, "reading writes nothing")

    try repo.transit("edit", bad.taskId, "--name", "Renamed")
    #expect(try repo.task(bad.taskId).problems.count == 3)
    try repo.transit("edit", bad.taskId, "--status", "idea", "-p", "Web")
    #expect(try repo.json(DoctorJSON.self, "doctor", "--fix").fixed.count == 1)
    #expect(try repo.task(bad.taskId).metadata == ["transit.previousId": "BACK-7"])
    #expect(try repo.read(bad.path).contains("title: 'Renamed'\n"))
  }

  @Test func fileModeSurvivesAndUTF16BecomesUTF8() throws {
    try repo.shell(
      "iconv -f UTF-8 -t UTF-16 \(path) > converted && cat converted > \(path) && rm converted && chmod 640 \(path)")
    try repo.transit("start", "1")
    #expect(try repo.read(path).hasPrefix("---\nid: "))
    #expect(try repo.shell("ls -l \(path)").text.hasPrefix("-rw-r-----"))
  }

  @Test func preCommitRefusesOnlyWhatTheCommitIntroduces() throws {
    try repo.replace("type: feature", with: "type: epic", in: path)
    let refused = try repo.attempt("git", "commit", "-am", "Bad")
    #expect(refused.status == 1)
    #expect(refused.errorText.contains("\(path):6: \"epic\" is not a type"))
    #expect(refused.errorText.contains("Use bug"))
    try repo.write("code.txt", "two\n")
    try repo.git("commit", "-qm", "Only code", "code.txt")
    try repo.git("commit", "-qam", "Bad", "--no-verify")
    try repo.replace("name: One", with: "# shifts the line\nname: Uno", in: path)
    try repo.git("commit", "-qam", "No worse")
    #expect(try repo.read(path).contains("type: epic"))
    #expect(try repo.status().isEmpty)
  }

  @Test func anUncommittedTaskKeepsItsIdentityWhenItsFileIsEmptied() throws {
    let task = try repo.add("Two")
    try repo.write(task.path, "")
    #expect(try repo.task("2").taskId == task.taskId)
  }

  @Test func aMovedOriginalKeepsItsNumberFromItsCopy() throws {
    try repo.shell("cd .transit/tasks; cp T-1-one.md b.md; mkdir old; git mv T-1-one.md old")
    #expect(try repo.task("1").path == ".transit/tasks/old/T-1-one.md")
  }

  @Test func aFileWithTheWrongEndingIsNotHidden() throws {
    try repo.write(".transit/tasks/Notes.MD", "Notes")
    #expect(try repo.transit("list").errorText.contains("Notes.MD"))
  }

  @Test func aFileWithAnOldProblemCanBeMoved() throws {
    try repo.replace("type: feature", with: "type: epic", in: path)
    try repo.commitAll("Bad", hooks: false)
    try repo.git("mv", path, ".transit/tasks/moved.md")
    try repo.commitAll("Move")
    #expect(try repo.status().isEmpty)
  }
}
