import TestSupport
import Testing
import TransitKit

@testable import TransitExchange

@Suite struct BackupTests {
  /// A tracker made by commands and by hand, with gaps in its numbers, provisional tasks and broken files.
  private func tracker(seed: Int) throws -> Destination {
    var random = SeededRandom(seed: seed)
    let destination = try Destination()
    let projects = try (1...random.number(1...3)).map {
      try destination.tracker.addProject(ProjectEdit(name: "P\($0) " + random.awkwardText())).stem
    }
    for index in 0..<random.number(3...8) {
      var draft = TaskDraft(
        name: "N" + random.awkwardText(), type: random.pick(TaskType.allCases), project: random.pick(projects))
      draft.description = random.awkwardText()
      draft.tags = ["t" + random.awkwardText()]
      draft.metadata = ["k" + random.awkwardText(): random.awkwardText()]
      let task = try destination.tracker.add(draft, offline: index > 5).task
      try destination.tracker.move([task.id.description], to: random.pick(Status.allCases))
      for _ in 0..<random.number(0...2) {
        try destination.tracker.comment(on: task.id.description, text: "c" + random.awkwardText())
      }
      switch random.number(1...8) {
      case 1:
        try destination.folder.replace("status:", with: "# A remark\nunknown: {deep: [1, 2]}\nStatus:", in: task.path)
      case 2: try destination.folder.replace("type: ", with: "due: 31 Feb 2027\ntype: un", in: task.path)
      case 3: try destination.folder.shell("printf '\\377\\n' >> '\(task.path)'")
      case 4: try destination.folder.shell("mkdir -p .transit/tasks/sub && mv '\(task.path)' .transit/tasks/sub/")
      case 5 where index > 0: try destination.folder.shell("rm '\(task.path)'")
      default: break
      }
    }
    return destination
  }

  @Test(arguments: 1...rounds("TRANSIT_BACKUP_SEEDS", default: 8)) func aRestoredBackupEqualsTheOriginal(seed: Int)
    throws
  {
    let original = try tracker(seed: seed)
    let copy = try Destination()
    try copy.importing(original.backup().utf8)
    #expect(try copy.files() == original.files())
    #expect(try copy.tracker.tasks() == original.tracker.tasks())
    #expect(try copy.backup() == original.backup())
    let again = try copy.importing(original.backup().utf8) { $0.mode = .overwrite }.result
    #expect(again.created.isEmpty)
    #expect(again.updated == 0)
    #expect(again.abandoned == 0)
    #expect(again.comments == 0)
  }

  @Test func aBareFileKeepsItsIdentityAndDates() throws {
    let original = try Destination()
    let copy = try Destination()
    try original.tracker.addProject(ProjectEdit(name: "Web"))
    try original.folder.write(".transit/tasks/idea.md", "# Think\n", modified: "2020-01-01T00:00:00Z")
    try copy.importing(original.backup().utf8)
    #expect(try copy.tracker.tasks().map(\.name) == ["Think"])
    #expect(try copy.tracker.tasks() == original.tracker.tasks())
  }

  @Test func mergingLetsTheLaterWriteWinAndOverwritingMatches() throws {
    let destination = try Destination()
    try destination.folder.shell("transit project add Web && transit add One && transit add Two")
    let old = try destination.backup()
    try destination.folder.at("2031-01-01T00:00:00Z").shell("transit done 1 && transit add Three")
    let new = try destination.backup()
    #expect(try destination.importing(old.utf8).result.updated == 0)
    #expect(try destination.tracker.task("1").status == .done)
    let result = try destination.importing(old.utf8) { $0.mode = .overwrite }.result
    #expect(result.updated == 1)
    #expect(result.abandoned == 1)
    #expect(try destination.tracker.tasks().map(\.status) == [.idea, .idea, .abandoned])
    _ = try destination.tracker.undoer.undo()

    let other = try Destination()
    try other.importing(old.utf8)
    #expect(try other.importing(new.utf8).result.updated == 1)
    #expect(try other.tracker.tasks().map(\.status) == destination.tracker.tasks().map(\.status))
  }

  @Test func aNumberThatIsTakenIsGivenUp() throws {
    let original = try Destination()
    let other = try Destination()
    try original.folder.shell("transit project add Web && transit add One && transit add Two")
    try other.folder.shell("transit project add Web && transit add Mine")
    #expect(try other.importing(original.backup().utf8).result.renumbered == 1)
    #expect(try other.tracker.tasks().map(\.name) == ["Mine", "Two", "One"])
    #expect(try other.tracker.task("3").formerNumber == 1)
  }

  @Test func aValueThatWasEditedInTheBackupWinsOverItsFile() throws {
    let original = try Destination()
    let copy = try Destination()
    try original.folder.shell("transit project add Web && transit add One")
    try copy.importing(original.backup().replacing("\"name\": \"One\"", with: "\"name\": \"Uno\"").utf8)
    #expect(try copy.tracker.task("1").name == "Uno")
  }

  @Test(arguments: [
    "../outside.md", ".transit/tasks/../../outside.md", ".git/hooks/post-commit", ".transit/projects/x.md",
    "/.transit/tasks/x.md",
  ])
  func aPathOutsideTheTasksIsRefused(path: String) throws {
    let original = try Destination()
    let copy = try Destination()
    try original.folder.shell("transit project add Web && transit add One")
    let backup = try original.backup().replacing(".transit/tasks/T-1-one.md", with: path)
    let error = #expect(throws: TransitError.self) { try copy.importing(backup.utf8) }
    #expect(error?.cause.contains("\"path\"") == true)
    #expect(try copy.tracker.projects().isEmpty)
  }

  @Test func csvComesBackAsTheSameTasks() throws {
    let original = try Destination()
    let copy = try Destination()
    try original.folder.shell(
      "transit project add Web && transit add '=1+1' -d \"'+a, \\\"b\\\"\" --tag 'x, y' --meta k=v --due 3d && transit done 1"
    )
    let text = try original.export(.csv)
    #expect(text.contains(",'=1+1,"))
    #expect(text.contains("\"''+a"))
    try copy.importing(text.utf8)
    let before = try original.tracker.task("1")
    let after = try copy.tracker.task("1")
    #expect(after.id == before.id)
    #expect(after.changes(from: before).map(\.key) == ["import.number"])
    #expect(try original.importing(text.utf8).result.skipped == 1)
  }
}
