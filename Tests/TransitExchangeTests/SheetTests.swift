import TestSupport
import Testing
import TransitKit

@testable import TransitExchange

@Suite struct SheetTests {
  private let destination: Destination

  init() throws { destination = try Destination() }

  @discardableResult
  private func importing(_ text: String, columns: [String] = []) throws -> Import.Summary {
    let choices = try columns.map(ColumnChoice.init)
    return try destination.importing(text.utf8) { job in
      job.format = .csv
      job.columnChoices = choices
    }
  }

  @Test(arguments: Sheets.plans.indices) func eachToolsPlanArrivesAsAPlan(index: Int) throws {
    let summary = try destination.importing(Sheets.plans[index].utf8)
    let tasks = try destination.tracker.tasks().sorted { $0.name < $1.name }
    #expect(tasks.map(\.name) == ["Cart", "Pay", "Shop"])
    #expect(tasks.map(\.status) == [.done, .idea, .inProgress])
    #expect(Set(tasks.map(\.project)).count == 1)
    #expect(try destination.links() == ["Cart < Shop", "Pay < Shop: Cart"])
    let pay = try tasks.named("Pay")
    #expect(pay[.priority] == .urgent)
    #expect(pay[.assignee] == "user1")
    #expect(pay.due?.description == "2027-01-05")
    #expect(try tasks.named("Shop")[.priority] == .low)
    #expect(summary.unmapped == [])
  }

  @Test func aZoneInATitleHoldsForItsColumn() throws {
    _ = try destination.folder.with(["TZ": "EAST-9"]).with(input: Sheets.gitLab.utf8).transit("import", "-")
    let task = try destination.tracker.task("1")
    #expect(task.creationDate?.wholeSeconds == "2026-04-01T23:30:00Z")
    #expect(task.completionDate?.wholeSeconds == "2026-04-02T01:00:00Z")
    #expect(task[.milestone] == "v2")
  }

  @Test func todoist() throws {
    let summary = try destination.importing(Sheets.todoist.utf8)
    let tasks = try destination.tracker.tasks()
    #expect(tasks.map(\.name) == ["Repot", "Buy compost", "Water"])
    #expect(tasks.map { $0[.priority] } == [.urgent, nil, .medium])
    #expect(tasks.map(\.status) == [.idea, .idea, .inProgress])
    #expect(try destination.links() == ["Buy compost < Repot"])
    let repot = try tasks.named("Repot")
    #expect(repot.tags == ["garden"])
    #expect(repot[.assignee] == "user2")
    #expect(repot.due?.description == "2027-01-05")
    #expect(try destination.commentTexts(on: repot) == ["Peat-free"])
    #expect(summary.unmapped == [#"input:8: date "every 2 days""#])
  }

  @Test(arguments: [
    "Podsumowanie,Typ,Stan\nNapraw,Task,Done\nDodaj,Bug,Open\n", "Was,Wer\nTitle,user1\n",
    "Export\n\nWas,Art\nEins,task\n",
  ])
  func aRowOfDataIsNeverTheHeader(text: String) throws {
    let error = try #require(throws: TransitError.self) { try importing(text) }
    #expect(error.cause.contains(#""Podsumowanie", "Typ" and "Stan""#) || error.cause.contains(#"has "Was" and"#))
    #expect(error.fix.contains("--column"))
  }

  @Test func theUserSaysWhatAColumnIsFor() throws {
    let text = "Lista zadań\nPodsumowanie,Klucz,Stan,Po,Notes\nNapraw,Z-1,Done,,x\nDodaj,Z-2,Open,Z-1,\n"
    let columns = ["podsumowanie=name", "Klucz=id", "Stan=status", "Po=blockedBy", "Notes=metadata"]
    let summary = try importing(text, columns: columns)
    #expect(summary.columns.map(\.field) == ["name", "id", "status", "blockedBy", nil])
    #expect(summary.result.created.map(\.status) == [.done, .idea])
    #expect(try destination.links() == ["Dodaj: Napraw"])
    #expect(try destination.tracker.task("1").metadata["import.notes"] == "x")
  }

  @Test(arguments: [("Titel=name", "no such column"), ("Name=stauts", #""status""#), ("Name", "SOURCE=FIELD")])
  func aWrongChoiceOfColumnIsExplained(choice: String, hint: String) throws {
    let error = try #require(throws: TransitError.self) { try importing("Name,Status\nA,Done\n", columns: [choice]) }
    #expect(error.description.contains(hint))
  }

  @Test func theMostSpecificColumnThatHasValuesWins() throws {
    let summary = try importing("Name,Task name,Section,Status,State name\nuser1,A,Later,,Doing\n")
    #expect(
      summary.columns.map { "\($0.source)=\($0.field ?? "")" } == [
        "Name=", "Task name=name", "Section=", "State name=status",
      ])
    #expect(summary.result.created.map(\.status) == [.inProgress])
  }

  @Test func theSummaryDoesNotCallATaskFullyMappedWhileColumnsAreLeft() throws {
    let sheet = "Title,Progress\nA,Done\n"
    let result = try destination.folder.with(input: sheet.utf8).transit("import", "-", "--from", "csv", "--dry-run")
    #expect(!result.text.contains("fully mapped"))
    #expect(result.text.contains("Left in the metadata: Progress"))
    #expect(result.errorText.contains(#"--column "Progress=status""#))
  }

  @Test func valuesThatFitNoFieldAreCounted() throws {
    let summary = try importing("Title,Priority,Assignees,Type,Blocked by\nA,Soonish,\"user1, user2\",Saga,X-9\n")
    let values =
      #"priority "Soonish", further assignees "user2", type "Saga" and blocker "X-9" (which names no single task)"#
    #expect(summary.unmapped == ["input:2: \(values)"])
  }

  @Test func linearsDaysAndArchive() throws {
    let text = "Title,Status,Due Date,Archived\nA,Todo,2027-01-05T00:00:00.000Z,2027-02-01T00:00:00.000Z\n"
    _ = try destination.folder.with(["TZ": "WEST+8"]).with(input: text.utf8).transit("import", "-")
    #expect(try destination.tracker.task("1").due?.description == "2027-01-05")
    #expect(try destination.tracker.task("1").status == .abandoned)
  }

  @Test func aChoiceThatComesTooLateSaysSo() throws {
    try importing("Title,Phase\nA,One\n")
    #expect(
      try importing("Title,Phase\nA,One\n", columns: ["Phase=milestone"]).warnings.first?.contains("undo") == true)
  }
}
