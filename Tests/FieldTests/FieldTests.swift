import JSONText
import Terminal
import TestSupport
import Testing
import TransitKit
import TransitPresentation
import TransitStore

@testable import TransitBoard

/// Takes each declared field through everything that handles fields. A new field is tested without a change here.
@Suite struct FieldTests {
  @Test(arguments: Field.all.map(\.key.rawValue)) func aFieldWorksEverywhere(key: String) throws {
    let field = try #require(Field.all.first { $0.key.rawValue == key })
    let journey = try FieldJourney(of: field)
    try journey.addByFlag()
    try journey.readFileAndCache()
    try journey.addByIntent()
    try journey.filterAndSort()
    try journey.exportAndImport()
    try journey.backUpAndRestore()
    try journey.editAndLog()
    try journey.editInForm()
    try journey.merge()
  }
}

/// The steps, in order. T-3 starts with the first sample and T-4 with the second. T-1 and T-2 are there to be named.
private struct FieldJourney {
  let field: Field
  let first: FieldSample
  let second: FieldSample
  let sandbox: Sandbox
  let repo: Folder
  let firstPath = ".transit/tasks/T-3-one.md"

  init(of field: Field) throws {
    self.field = field
    sandbox = try Sandbox()
    repo = try sandbox.tracker()
    try repo.shell("transit project add Alpha && transit project add Beta && transit config project web")
    let targets = [try repo.add("Target"), try repo.add("Other target")]
    try repo.transit("abandon", "1", "2")
    (first, second) = FieldSample.pair(of: field, targets: targets)
  }

  func addByFlag() throws {
    let added = try json(["add", "One"] + first.flags)
    #expect(added[first.jsonKey]?.text == first.json.text)
    #expect(try repo.read(firstPath).contains("\n\(field.key):\(first.yaml)\n"))
    #expect(try repo.transit("show", "3").text.contains(first.word))
  }

  func readFileAndCache() throws {
    let asWritten = try repo.read(firstPath)
    let byHand = asWritten.replacing("\n\(field.key):", with: "\n# By hand\n\(field.key.rawValue.uppercased()):")
    let values = TaskFile(bytes: asWritten.utf8, path: firstPath).values
    try #require(values.fields[field.key] != nil)
    for text in [asWritten, byHand] {
      #expect(TaskFile(bytes: text.utf8, path: firstPath).values == values)
      let cached = TaskScan(of: [(firstPath, Array(text.utf8))], modified: .distantPast, skipped: [])
      #expect(cached.values(at: 0, zone: .utc) == values)
    }
  }

  func addByIntent() throws {
    let required: JSON = ["name": "Two", "type": "feature", "project": "Web"]
    let others = (required.pairs ?? []).filter { $0.key != field.key.rawValue }
    _ = try json(["intent", "create-task", JSON.object(others + [(field.key.rawValue, first.input)]).text])
    try expect(first, in: "4")
    let update = JSON.object([("task", ["displayId": .number(4)]), (field.key.rawValue, second.input)])
    _ = try json(["intent", "update-task", update.text])
    try expect(second, in: "4")
  }

  func filterAndSort() throws {
    let filter = first.filter(excluding: second)
    #expect(names(in: try json(["list"] + filter.flags)) == ["One"])
    #expect(names(in: try json(["intent", "query-tasks", filter.intent.text])) == ["One"])
    let term = "\(field.flag):\(filter.flags[1])"
    #expect(names(in: try json(["list", "--where", term])) == ["One"])
    #expect(names(in: try json(["list", "--where=-" + term])) == ["Two"])
    #expect(names(in: try json(["board"] + filter.flags)["columns"]?.items?.first?["tasks"]) == ["One"])
    guard field.hasOrder else { return }

    // The third task is the last by number, so only the field can put it before the second.
    try repo.run(["transit", "add", "Three"] + first.flags)
    let order = field.key.rawValue.lowercased()
    #expect(names(in: try json(["list", "--sort", order])) == ["One", "Three", "Two"])
    let input: JSON = ["sort": .string(order), "open": true]
    #expect(names(in: try json(["intent", "query-tasks", input.text])) == ["One", "Three", "Two"])
  }

  func exportAndImport() throws {
    let csv = try repo.transit("export", "--format", "csv").output
    let other = try sandbox.tracker("from-csv")
    try other.with(input: csv).transit("import", "-", "--from", "csv")
    try expect(first, in: repo.task("3").taskId, of: other)
    try expect(second, in: repo.task("4").taskId, of: other)
  }

  /// The tasks' own files are taken out of the backup, so that it is its values that are restored.
  func backUpAndRestore() throws {
    let backup = try json(["export"])
    let tasks = (backup["tasks"]?.items ?? []).map { JSON.object(($0.pairs ?? []).filter { $0.key != "file" }) }
    let withoutFiles = JSON.object((backup.pairs ?? []).map { $0.key == "tasks" ? ($0.key, .array(tasks)) : $0 })
    let other = try sandbox.tracker("from-backup")
    try other.with(input: withoutFiles.text.utf8).transit("import", "-")
    try expect(first, in: "3", of: other)
    try expect(second, in: "4", of: other)
  }

  func editAndLog() throws {
    try repo.commitAll("Add the tasks")
    try repo.run(["transit", "edit", "3"] + second.flags + first.removingFlags)
    try expect(second, in: "3")
    let changes = try json(["log", "3"]).items?.first?["changes"]
    let expected: JSON = [["field": .string(first.logName), "from": .string(first.word), "to": .string(second.word)]]
    #expect(changes?.text == expected.text)
  }

  func editInForm() throws {
    let tracker = try Tracker.open(in: Context(directory: repo.path, environment: repo.environment))
    var form = Form(editing: try tracker.task("3"), among: try tracker.projects())
    let role: Form.Role = field.kind == .map ? .value(field) : .field(field)
    let index = try #require(form.controls.firstIndex { $0.role == role })
    let origin = Point(x: 0, y: 0)
    if let option = form.controls[index].options.firstIndex(where: { isOption($0, for: first) }) {
      form.touch(.option(control: index, index: option), at: origin, width: 80)
    } else {
      form.touch(.text(control: index, row: 0), at: Point(x: 60, y: 0), width: 80)
      form.press(.control("u"), width: 80)
      form.insert(first.word)
    }
    _ = try #require(try form.write(today: tracker.context.today)).perform(on: tracker)
    try expect(first, in: "3")
  }

  /// One branch changes the field and a later one the name. Under `merge: fields` the merge has both.
  func merge() throws {
    try repo.replace("merge: file", with: "merge: fields", in: ".transit/config.yml")
    try repo.commitAll("Merge by fields")
    try repo.git("switch", "-qc", "side")
    try repo.run(["transit", "edit", "3"] + second.flags + first.removingFlags)
    try repo.commitAll("Change the field")
    try repo.git("switch", "-q", "main")
    try repo.transit("edit", "3", "--name", "Renamed")
    try repo.commitAll("Change the name")
    try repo.git("merge", "-q", "--no-edit", "side")
    try expect(second, in: "3")
    #expect(try repo.task("3").name == "Renamed")
  }

  private func isOption(_ line: Line, for sample: FieldSample) -> Bool {
    line.rendered(for: Palette(.none)).hasSuffix(sample.word)
  }

  private func expect(
    _ sample: FieldSample, in reference: String, of folder: Folder? = nil,
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let task = try json(["show", reference], in: folder)
    var value = task[sample.jsonKey]
    // An import adds metadata of its own.
    if let pairs = value?.pairs { value = .object(pairs.filter { !$0.key.hasPrefix("import.") }) }
    #expect(value?.text == sample.json.text, sourceLocation: sourceLocation)
  }

  private func json(_ arguments: [String], in folder: Folder? = nil) throws -> JSON {
    let output = try (folder ?? repo).run(["transit", "--json"] + arguments).output
    return try JSONParser(output, maximumDepth: Limits.nesting).value()
  }

  private func names(in tasks: JSON?) -> [String] { (tasks?.items ?? []).compactMap { $0["name"]?.string } }
}
