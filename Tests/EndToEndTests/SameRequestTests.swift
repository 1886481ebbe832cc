import JSONText
import TestSupport
import Testing

/// Flags and intents must accept the same filters, and read values in the same way.
@Suite struct SameRequestTests {
  private let repo: Folder

  init() throws {
    repo = try Sandbox().tracker()
    try repo.shell(
      """
      transit project add iOS
      transit add Login -p web -t bug --tag auth --due 2031-01-10 --meta git.branch=login
      transit add Icons -p ios -t chore --tag UI --due 2031-03-01
      transit add Guide -p web -t docs --meta git.branch=guide
      transit done 3
      """)
  }

  @Test(arguments: [
    ("", #"{"open": true}"#, ["Login", "Icons"]),
    ("--status done --status idea", #"{"statuses": ["done", "idea"]}"#, ["Login", "Icons", "Guide"]),
    ("--all -t Bug -t docs", #"{"type": "Bug", "types": ["docs"]}"#, ["Login", "Guide"]),
    ("--all -p ios -p Web --sort name", #"{"projects": ["ios", "Web"], "sort": "name"}"#, ["Guide", "Icons", "Login"]),
    ("--all --tag ' #ui '", #"{"tag": " #ui "}"#, ["Icons"]),
    ("--all --due-before '1 Feb 2031'", #"{"dueBefore": "1 Feb 2031"}"#, ["Login"]),
    ("--all --meta git.branch", #"{"metadata": {"git.branch": null}}"#, ["Login", "Guide"]),
    ("--all --meta ' git.branch =guide'", #"{"metadata": {" git.branch ": "guide"}}"#, ["Guide"]),
  ])
  func listAndQueryTasksPickTheSame(flags: String, input: String, names: [String]) throws {
    let listed: [TaskJSON] = try repo.shell("transit list --json \(flags)").decoded()
    let queried: [TaskJSON] = try repo.transit("intent", "query-tasks", input).decoded()
    #expect(listed.map(\.name) == names)
    #expect(queried.map(\.name) == names)
  }

  @Test func theBoardTakesTheSameFilters() throws {
    let text = try repo.transit("board", "--print", "--meta", "git.branch", "--status", "idea").text
    #expect(text.contains("Login"))
    #expect(!text.contains("Icons"))
    #expect(!text.contains("Guide"))
  }

  @Test func aMetadataKeyFromAnIntentCanBeRemovedByFlag() throws {
    try repo.transit("intent", "update-metadata", #"{"task": {"displayId": 2}, "metadata": {" agent ": "a"}}"#)
    #expect(try repo.task("2").metadata == ["agent": "a"])
    try repo.transit("edit", "2", "--unset-meta", " agent ")
    #expect(try repo.task("2").metadata == [:])
  }

  @Test(arguments: [
    ["edit", "1", "--unset-meta", "old"],
    ["edit", "1", "--unset-meta", " old "],
    ["intent", "update-task", #"{"task": {"displayId": 1}, "metadata": {"old": null}}"#],
  ])
  func aKeyThatWasStoredWithSpacesCanBeRemoved(arguments: [String]) throws {
    try repo.replace("metadata:\n", with: "metadata:\n  \" old \": x\n", in: ".transit/tasks/T-1-login.md")
    try repo.run(["transit"] + arguments)
    #expect(try repo.task("1").metadata == ["git.branch": "login"])
  }

  @Test func anIntentAddsAndRemovesTagsAsFlagsDo() throws {
    let input = #"{"task": {"displayId": 1}, "addTags": [" web "], "removeTags": ["AUTH"]}"#
    try repo.transit("intent", "update-task", input)
    #expect(try repo.task("1").tags == ["web"])
    let both = #"{"task": {"displayId": 1}, "tags": ["a"], "addTags": ["b"]}"#
    #expect(try repo.failure("intent", "update-task", both).code == "INVALID_INPUT")
  }
}
