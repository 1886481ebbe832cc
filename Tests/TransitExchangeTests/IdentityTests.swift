import TestSupport
import Testing
import TransitKit

@testable import TransitExchange

/// Importing again after an upgrade must add nothing, however much better the input is read now.
@Suite struct IdentityTests {
  /// Inputs with the identities that they got before their columns, signs and headings were known.
  private static let released: [(text: String, identities: [String])] = [
    (Sheets.jira, ["csv:s-1 2026-04-01T09:00:00Z", "csv:s-2 2026-04-02T09:00:00Z", "csv:s-3 2026-04-03T09:00:00Z"]),
    (Sheets.plane, ["csv:81d01b4115a2e616", "csv:84d40fca2e95e5de", "csv:bc80a4675d3c26ef"]),
    (Sheets.gitLab, ["csv:802ed58fcf06ac9f"]),
    (Sheets.asana, ["csv:1200000001 Shop", "csv:1200000002 Cart", "csv:1200000003 Pay"]),
    (
      Exports.obsidianTasks,
      [
        "markdown:919559a6fef3d814", "markdown:9d9b644f1e3d5caa", "markdown:abe5af728c716ca0",
        "markdown:b1a0d667f8e86274",
      ]
    ),
    ("## Hecho\n\n- [ ] T001 [P] Sow @{2027-01-05} #garden\n", ["markdown:a60f3283a478679c"]),
    ("Task name,Summary,Status\nPay,Take the money,\n", ["csv:8eec80ca7dded6c6"]),
  ]

  @Test(arguments: released.indices) func identitiesAreThoseOfTheFirstRelease(index: Int) throws {
    let (text, identities) = Self.released[index]
    let tasks = try Destination().importing(text.utf8).result.created
    #expect(tasks.compactMap { $0.metadata["import.id"] }.sorted() == identities)
  }

  @Test func aKanbanFolderThatWasTakenForABacklogIsNotImportedTwice() throws {
    let destination = try Destination()
    let task = "---\nid: 1\ntitle: A\ncreated: 2026-02-07T10:30:00Z\n---\n"
    #expect(try destination.importing("kanban", of: ["kanban/tasks/a.md": task]).format == .backlog)
    let again = try destination.importing("kanban", of: ["kanban/config.yml": "tasks_dir: tasks\n"])
    #expect(again.format == .kanbanMD)
    #expect(again.result.skipped == 1)
  }
}
