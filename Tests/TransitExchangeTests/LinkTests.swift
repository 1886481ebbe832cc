import TestSupport
import Testing
import TransitKit

@testable import TransitExchange

/// Parents, blockers and the other fields of planning, in the formats that are not spreadsheets.
@Suite struct LinkTests {
  private let destination: Destination

  init() throws { destination = try Destination() }

  private static func bead(_ id: String, _ dependencies: [String: String] = [:]) -> String {
    let list = dependencies.sorted(by: <).map { #"{"depends_on_id": "x-\#($0)", "type": "\#($1)"}"# }
    return #"{"id": "x-\#(id)", "title": "\#(id)", "dependencies": [\#(list.joined(separator: ","))]}"# + "\n"
  }

  @Test(arguments: 1...6) func anyOrderAndAnySplitIntoImportsGivesTheSameLinks(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    var beads = [
      Self.bead("epic"), Self.bead("a", ["epic": "parent-child"]),
      Self.bead("b", ["epic": "parent-child", "a": "blocks"]),
      Self.bead("c", ["a": "blocks", "b": "blocks", "epic": "related"]),
    ].shuffled(using: &random)[...]
    while !beads.isEmpty {
      let count = Int.random(in: 1...beads.count, using: &random)
      try destination.importing(beads.prefix(count).joined().utf8)
      beads.removeFirst(count)
    }
    #expect(try destination.links() == ["a < epic", "b < epic: a", "c: a, b"])
  }

  @Test func aLinkThatTheUserRemovedStaysAwayAndANewOneDoesNotOutdateEdits() throws {
    try destination.importing((Self.bead("a") + Self.bead("b", ["a": "blocks"])).utf8)
    try destination.folder.at("2020-01-01T00:00:00Z").transit("edit", "2", "--unblock", "1")
    let later = Self.bead("a") + Self.bead("b", ["a": "blocks", "c": "blocks"]) + Self.bead("c")
    #expect(try destination.importing(later.utf8).result.linked == 1)
    #expect(try destination.links() == ["b: c"])
    #expect(try destination.tracker.task("2").modificationDate?.wholeSeconds.hasPrefix("2020-01-01") == true)
    try destination.folder.transit("undo")
    #expect(try destination.links() == [])
  }

  @Test func aLinkThatWouldMakeACycleOrLeadNowhereIsReportedAndLeftOut() throws {
    let beads = [
      Self.bead("epic", ["a": "blocks"]), Self.bead("a", ["epic": "parent-child", "b": "blocks"]),
      Self.bead("b", ["epic": "parent-child", "gone": "blocks"]), Self.bead("p", ["q": "blocks"]),
      Self.bead("q", ["p": "blocks"]), Self.bead("self", ["self": "parent-child"]),
    ]
    let summary = try destination.importing(beads.joined().utf8)
    #expect(try destination.links() == ["a < epic: b", "b < epic"])
    #expect(summary.unmapped.count == 5)
    #expect(try destination.tracker.tasks().allSatisfy(\.notices.isEmpty))
  }

  @Test func aListOfBlockersThatIsTooLongForTheMetadataIsStillLinked() throws {
    let ids = (1...60).map { "a-very-long-id-such-as-a-uuid-would-be-\($0)" }
    let last = Self.bead("last", Dictionary(uniqueKeysWithValues: ids.map { ($0, "blocks") }))
    let summary = try destination.importing((ids.map { Self.bead($0) }.joined() + last).utf8)
    #expect(try destination.tracker.task("61").blockers.count == 60)
    #expect(summary.result.created.count == 61)
  }

  @Test func numbersOfAnotherProjectAreNotItsBlockers() throws {
    try destination.importing("ID,Title,Project\n1,Theirs,A\n".utf8)
    try destination.importing("ID,Title,Project\n1,Ours,B\n".utf8)
    try destination.importing("ID,Title,Project,Depends on\n2,Later,B,#1\n2,Alone,C,1\n".utf8)
    #expect(try destination.links() == ["Later: Ours"])
  }

  @Test func github() throws {
    let address = "https://example.com/o/app/issues"
    let comments = (1...100).map { #"{"body": "\#($0)"}"# }.joined(separator: ",")
    let text = """
      [{"number": 2, "title": "Part", "url": "\(address)/2", "parent": {"number": 1}, "milestone": {"title": "v2"},
        "assignees": [{"login": "user1"}], "blockedBy": {"nodes": [{"number": 3, "url": "\(address)/3"}]}},
       {"number": 3, "title": "First", "html_url": "\(address)/3", "parent_issue_url": "https://example.com/repos/o/app/issues/1"},
       {"number": 1, "title": "Whole", "url": "\(address)/1", "comments": [\(comments)]}]
      """
    let summary = try destination.importing(text.utf8)
    #expect(try destination.links() == ["First < Whole", "Part < Whole: First"])
    #expect(try summary.result.created.named("Part")[.milestone] == "v2")
    #expect(try summary.result.created.named("Part")[.assignee] == "user1")
    #expect(summary.warnings.first?.contains("stops at 100 comments") == true)
  }

  @Test func taskwarriorSkipsTemplatesAndKeepsDependencies() throws {
    let text = """
      {"uuid": "u0", "description": "Bins", "status": "recurring", "mask": "-"}
      {"uuid": "u9", "description": "Old bins", "status": "deleted", "mask": "+"}
      {"uuid": "u1", "description": "Bins", "status": "pending", "parent": "u0", "imask": 0, "priority": "H", "depends": ["U2"]}
      {"uuid": "u2", "description": "Bags", "status": "pending"}
      """
    let summary = try destination.importing(text.utf8)
    #expect(summary.passedOver == ["recurrence template": 2])
    #expect(summary.result.created.map { $0[.priority] } == [.high, nil])
    #expect(try destination.links() == ["Bins: Bags"])
  }

  @Test func taskMaster() throws {
    let summary = try destination.importing(
      "shop/.taskmaster/tasks/tasks.json", of: ["shop/.taskmaster/tasks/tasks.json": Exports.taskMaster])
    let expected = ["Build: Plan", "Form < Log in", "Log in: Set up", "Mail < Log in: Form", "Session < Log in: Mail"]
    #expect(try destination.links() == expected)
    let tasks = summary.result.created
    #expect(tasks.map(\.status) == [.inProgress, .done, .idea, .readyForReview, .done, .abandoned, .idea])
    let logIn = try tasks.named("Log in")
    #expect(logIn.description == "By mail\n\n## Details\n\nA link\n\n## Test strategy\n\nClick it")
    #expect(logIn[.priority] == .high)
    #expect(logIn.project?.name == "shop")
    #expect(try tasks.named("Plan").tags == ["next"])
    #expect(
      try Destination().importing(#"{"version": "1", "tasks": [{"id": 1, "title": "Old"}]}"#.utf8).format == .taskmaster
    )
  }

  @Test func backlog() throws {
    let files = [
      "backlog/tasks/a.md": "---\nid: SHOP-4\ntitle: Whole\n---\n",
      "backlog/tasks/b.md": "---\nid: SHOP-4.1\ntitle: First\nparent_task_id: task-4\n---\n",
      "backlog/archive/tasks/b.md": "---\nid: SHOP-4.1\ntitle: Dropped\ncreated_date: 2021-01-01\n---\n",
      "backlog/tasks/c.md":
        "---\nid: SHOP-5\ntitle: Next\ndependencies: [task-04.01]\nmilestone: m-1\npriority: low\nassignee:\n  - '@user1'\n---\n",
      "backlog/milestones/m.md": "---\nid: m-1\ntitle: Beta\n---\n",
    ]
    let next = try destination.importing("backlog", of: files).result.created.named("Next")
    #expect(try destination.links() == ["First < Whole", "Next: First"])
    #expect([next[.milestone], next[.assignee], next[.priority]?.rawValue] == ["Beta", "user1", "low"])
    #expect(next.metadata["import.milestone"] == "m-1")
  }

  @Test func beans() throws {
    let files = [
      "code/.beans.yml": "project:\n  # Its name\n  name: Shop\nbeans:\n  prefix: s-\n",
      "code/.beans/s-aaaa--beta.md": "---\n# s-aaaa\ntitle: Beta\nstatus: in-progress\ntype: milestone\n---\n",
      "code/.beans/s-bbbb--cart.md": "---\ntitle: Cart\nstatus: todo\ntype: epic\nparent: s-aaaa\n---\n",
      "code/.beans/s-cccc--sum.md":
        "---\ntitle: Sum\nstatus: draft\npriority: deferred\nparent: s-bbbb\ntags:\n    - ui\n---\n\nAdd up.\n",
      "code/.beans/archive/s-dddd.md": "---\ntitle: Tax\nstatus: scrapped\nblocking:\n    - s-cccc\n---\n",
    ]
    let summary = try destination.importing("code", of: files)
    #expect(summary.format == .beans)
    #expect(try destination.links() == ["Cart < Beta", "Sum < Cart: Tax"])
    let sum = try summary.result.created.named("Sum")
    #expect(
      [sum[.milestone], sum.project?.name, sum.description, sum[.priority]?.rawValue] == [
        "Beta", "Shop", "Add up.", "low",
      ])
    #expect(try summary.result.created.named("Tax").status == .abandoned)
  }

  @Test func kanbanMD() throws {
    let files = [
      "kanban/config.yml": "version: 3\nboard:\n  name: Shop\ntasks_dir: tasks\nstatuses:\n  - name: backlog\n",
      "kanban/tasks/001-a.md":
        "---\nid: 1\ntitle: A\nstatus: archived\ncreated: 2026-02-07T10:30:00.123456+01:00\ncompleted: 2026-02-08T00:00:00Z\n---\n",
      "kanban/tasks/002-b.md":
        "---\nid: 2\ntitle: B\nstatus: review\npriority: critical\nparent: 3\ndepends_on:\n  - 1\ndue: 2027-01-05\n---\n",
      "kanban/tasks/003-c.md": "---\nid: 3\ntitle: C\nstatus: archived\n---\n",
    ]
    let summary = try destination.importing("kanban", of: files)
    #expect(summary.format == .kanbanMD)
    #expect(summary.result.created.map(\.status) == [.done, .readyForReview, .abandoned])
    #expect(summary.result.newProjects.map(\.name) == ["Shop"])
    #expect(try destination.links() == ["B < C: A"])
  }
}
