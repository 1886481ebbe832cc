import TestSupport
import Testing
import TransitKit

@testable import TransitExchange

/// An import of any shape gives a result, or a refusal that names the limit.
@Suite struct ImportLimitTests {
  private let destination: Destination

  init() throws { destination = try Destination() }

  /// Imports text that must be refused without a change to the tracker, and returns the cause that is given.
  private func refusal(of text: String, memory: MemoryBudget = .ofProcess) throws -> String {
    let before = try destination.files()
    let error = #expect(throws: TransitError.self) {
      try Import().run(ImportSource(Array(text.utf8), name: "input", memory: memory), into: destination.tracker)
    }
    #expect(try destination.files() == before)
    return error?.cause ?? ""
  }

  private func repeated(_ unit: String, _ count: Int) -> String { String(repeating: unit, count: count) }

  @Test func whatWouldNotFitInMemoryIsRefused() throws {
    let comments = (1...1000).map { #"{"path": ".transit/comments/00000000-0000-4000-8000-000000000000/\#($0).md"}"# }
    let texts = [
      #"[{"id": "a", "title": "A", "x": ["# + repeated("0,", 10_000) + "0]}]",
      #"{"id": "a", "title": "A", "comments": ["# + repeated(#""c","#, 2000) + #""c"]}"#,
      #"{"cards": ["# + repeated("{},", 1000) + "{}]}",
      #"{"version": 1, "tasks": [], "comments": [\#(comments.joined(separator: ","))]}"#,
      "name,status\n" + repeated("A,idea\n", 1000), repeated("(A) Call\n", 1000), repeated("- [ ] A\n", 1000),
    ]
    for text in texts {
      #expect(
        try refusal(of: text, memory: MemoryBudget(bytes: 1 << 20)).contains("1 MiB of memory"), "\(text.prefix(40))")
    }
  }

  @Test func otherLimitsAreNamed() throws {
    let projects = "name,project\n" + (0...1000).map { "A,P\($0)\n" }.joined()
    #expect(try refusal(of: projects).contains("1001 projects"))
    let labels = "name,labels\nA," + (1...20_000).map { "l\($0);" }.joined() + "\n"
    #expect(try refusal(of: labels).contains("64 KiB"))
    #expect(try refusal(of: repeated("- ", 201) + "[ ] A").contains("more than 200 deep"))
    #expect(try refusal(of: "name,status\nA" + repeated("\u{301}", 201) + ",idea\n").contains("input:2: A letter"))
    #expect(try refusal(of: #"{"id": "a", "title": "A\#(repeated(#"\u0301"#, 201))"}"#).contains("combining marks"))
  }

  @Test func aBackupRestoresTextThatAnImportWouldRefuse() throws {
    try destination.importing("name,status\nA,idea\n".utf8)
    var edit = TaskEdit()
    edit.description = "a" + repeated("\u{301}", 500)
    try destination.tracker.edit("1", edit)
    let other = try Destination()
    try other.importing(destination.backup().utf8)
    #expect(try other.tracker.tasks().map(\.description) == [edit.description])
  }

  @Test func manyColumnsAndEqualValuesAreImported() throws {
    let sheet = "name" + repeated(",label", 5000) + "\nA" + repeated(",x", 5000) + "\n" + repeated("B\n", 50)
    let tasks = try destination.importing(sheet.utf8) { $0.format = .csv }.result.created
    #expect(tasks.count == 51)
    #expect(try tasks.named("A").tags == ["x"])

    let issue = #"{"id": "a", "title": "A", "comments": [\#(repeated(#""Same","#, 999))"Same"]}"#
    #expect(try destination.importing(issue.utf8).result.comments == 1000)
    #expect(try destination.importing(issue.utf8).result.comments == 0)
  }
}
