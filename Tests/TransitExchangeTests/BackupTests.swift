import TestSupport
import Testing
import TransitKit

@testable import TransitExchange

@Suite struct BackupTests {
  /// A tracker made by commands and by hand, with gaps in its numbers, provisional tasks and broken files.
  private func tracker(seed: Int) throws -> Destination {
    var random = SeededRandom(seed: seed)
    let place = try Destination()
    let projects = try (1...random.number(1...3)).map {
      try place.tracker.addProject(ProjectEdit(name: "P\($0) " + random.awkwardText())).stem
    }
    for index in 0..<random.number(3...8) {
      var draft = TaskDraft(
        name: "N" + random.awkwardText(), type: random.pick(TaskType.allCases), project: random.pick(projects))
      (draft.description, draft.tags, draft.metadata) = (
        random.awkwardText(), ["t" + random.awkwardText()], ["k" + random.awkwardText(): random.awkwardText()]
      )
      let task = try place.tracker.add(draft, offline: index > 5).task
      try place.tracker.move([task.id.description], to: random.pick(Status.allCases))
      for _ in 0..<random.number(0...2) {
        try place.tracker.comment(on: task.id.description, text: "c" + random.awkwardText())
      }
      switch random.number(1...8) {
      case 1: try place.folder.replace("status:", with: "# A remark\nunknown: {deep: [1, 2]}\nStatus:", in: task.path)
      case 2: try place.folder.replace("type: ", with: "due: 31 Feb 2027\ntype: un", in: task.path)
      case 3: try place.folder.shell("printf '\\377\\n' >> '\(task.path)'")
      case 4: try place.folder.shell("mkdir -p .transit/tasks/sub && mv '\(task.path)' .transit/tasks/sub/")
      case 5 where index > 0: try place.folder.shell("rm '\(task.path)'")
      default: break
      }
    }
    return place
  }

  @Test(arguments: 1...rounds("TRANSIT_BACKUP_SEEDS", default: 8)) func aRestoredBackupEqualsTheOriginal(seed: Int)
    throws
  {
    let (original, copy) = (try tracker(seed: seed), try Destination())
    try copy.take(original.backup().utf8)
    #expect(
      try copy.folder.trackerFiles() == original.folder.trackerFiles()
        && copy.tracker.tasks() == original.tracker.tasks())
    #expect(try copy.backup() == original.backup())
    let again = try copy.take(original.backup().utf8) { $0.mode = .overwrite }.result
    #expect(again.created.isEmpty && again.updated + again.abandoned + again.comments == 0)
  }

  @Test func aBareFileKeepsItsIdentityAndDates() throws {
    let (original, copy) = (try Destination(), try Destination())
    try original.tracker.addProject(ProjectEdit(name: "Web"))
    try original.folder.write(".transit/tasks/idea.md", "# Think\n", modified: "2020-01-01T00:00:00Z")
    try copy.take(original.backup().utf8)
    #expect(try copy.tracker.tasks() == original.tracker.tasks())
  }

  @Test func mergingLetsTheLaterWriteWinAndOverwritingMatches() throws {
    let place = try Destination()
    try place.folder.shell("transit project add Web && transit add One && transit add Two")
    let old = try place.backup()
    try place.folder.at("2031-01-01T00:00:00Z").shell("transit done 1 && transit add Three")
    let new = try place.backup()
    #expect(try place.take(old.utf8).result.updated == 0 && place.tracker.task("1").status == .done)
    let result = try place.take(old.utf8) { $0.mode = .overwrite }.result
    #expect(
      try result.updated == 1 && result.abandoned == 1
        && place.tracker.tasks().map(\.status) == [.idea, .idea, .abandoned])
    _ = try place.tracker.undo()

    let other = try Destination()
    try other.take(old.utf8)
    #expect(
      try other.take(new.utf8).result.updated == 1
        && other.tracker.tasks().map(\.status) == place.tracker.tasks().map(\.status))
  }

  @Test func aNumberThatIsTakenIsGivenUp() throws {
    let (original, other) = (try Destination(), try Destination())
    try original.folder.shell("transit project add Web && transit add One && transit add Two")
    try other.folder.shell("transit project add Web && transit add Mine")
    #expect(try other.take(original.backup().utf8).result.renumbered == 1)
    #expect(
      try other.tracker.tasks().map(\.name) == ["Mine", "Two", "One"] && other.tracker.task("3").formerNumber == 1)
  }

  @Test func aValueThatWasEditedInTheBackupWinsOverItsFile() throws {
    let (original, copy) = (try Destination(), try Destination())
    try original.folder.shell("transit project add Web && transit add One")
    try copy.take(original.backup().replacing("\"name\": \"One\"", with: "\"name\": \"Uno\"").utf8)
    #expect(try copy.tracker.task("1").name == "Uno")
  }

  @Test(arguments: [
    "../outside.md", ".transit/tasks/../../outside.md", ".git/hooks/post-commit", ".transit/projects/x.md",
    "/.transit/tasks/x.md",
  ])
  func aPathOutsideTheTasksIsRefused(path: String) throws {
    let (original, copy) = (try Destination(), try Destination())
    try original.folder.shell("transit project add Web && transit add One")
    let backup = try original.backup().replacing(".transit/tasks/T-1-one.md", with: path)
    #expect(#expect(throws: TransitError.self) { try copy.take(backup.utf8) }?.cause.contains("\"path\"") == true)
    #expect(try copy.tracker.projects().isEmpty)
  }

  @Test func csvComesBackAsTheSameTasks() throws {
    let (original, copy) = (try Destination(), try Destination())
    try original.folder.shell(
      "transit project add Web && transit add '=1+1' -d \"'+a, \\\"b\\\"\" --tag 'x, y' --meta k=v --due 3d && transit done 1"
    )
    let text = try ExportFormat.csv.text(of: .everything, isPartial: false, in: original.tracker)
    #expect(text.contains(",'=1+1,") && text.contains("\"''+a"))
    try copy.take(text.utf8)
    let (before, after) = (try original.tracker.task("1"), try copy.tracker.task("1"))
    #expect(
      try after.id == before.id && after.changes(from: before).map(\.key) == ["import.number"]
        && original.take(text.utf8).result.skipped == 1)
  }
}
