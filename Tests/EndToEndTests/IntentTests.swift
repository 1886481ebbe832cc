import JSONText
import TestSupport
import Testing

@Suite struct IntentTests {
  private let repo: Folder

  init() throws { repo = try Sandbox().tracker(tasks: ["First"]) }

  private func intent(_ name: String, _ input: JSON) throws -> JSON {
    try JSON(parsing: repo.transit("intent", name, input.text).text)
  }

  private func intentOnFirstTask(_ name: String, _ input: JSON) throws -> JSON {
    try intent(name, input.adding(["task": ["displayId": .number(1)]]))
  }

  @Test func projectsAndTasksAreCreatedAndQueried() throws {
    let id = try #require(
      try intent("create-project", ["name": "API", "description": "Server", "color": "teal"])["projectId"])
    let created = try intent(
      "create-task",
      [
        "name": "Second", "type": "bug", "project": "Web", "projectId": id, "description": "Café", "tags": ["a"],
        "metadata": ["ci.run": "7"], "due": "2030-01-02",
      ])
    let task = try repo.task("2")
    #expect(created.text == #"{"taskId": "\#(task.taskId)", "displayId": 2, "status": "idea"}"#)
    #expect(task.projectName == "API")
    #expect(task.metadata == ["ci.run": "7"])
    #expect(task.due == "2030-01-02")
    #expect(try intent("query-projects", [:]).text + "\n" == repo.transit("project", "list", "--json").text)
    #expect(
      try intent("get-task", ["task": ["taskId": .string(task.taskId)]]).text + "\n"
        == repo.transit("show", "2", "--json").text)
    try repo.transit("done", "2")
    #expect(try repo.transit("intent", "query-tasks").text == repo.transit("list", "--all", "--json").text)
    let filters: [JSON] = [
      ["status": "done"], ["projectId": id], ["project": "api"], ["type": "bug"], ["tag": "a"], ["search": "CAFE"],
      ["offset": .number(1)],
    ]
    for filter in filters {
      #expect(try intent("query-tasks", filter).items?.map { $0["name"]?.string } == ["Second"])
    }
    let limited = try repo.with(input: #"{"limit": 1}"#.utf8).json([TaskJSON].self, "intent", "query-tasks")
    #expect(limited.map(\.name) == ["First"])
  }

  @Test func tasksAreUpdatedAndUndoPassesOverIt() throws {
    #expect(
      try intentOnFirstTask("update-status", ["status": "spec", "ifStatus": "idea", "comment": "Mine"]).text
        == #"{"displayId": 1, "previousStatus": "idea", "status": "spec"}"#)
    _ = try intentOnFirstTask("update-task", ["tags": ["a", "b"], "due": "2030-01-02"])
    let updated = try intentOnFirstTask(
      "update-task", ["name": "Renamed", "tags": ["b", "c"], "due": .null, "description": "Text"])
    #expect(updated["tags"]?.text == #"["b", "c"]"#)
    #expect(updated["due"]?.isNull == true)
    #expect(updated["description"]?.string == "Text")
    _ = try intentOnFirstTask("update-metadata", ["metadata": ["a": "1", "b": "2"]])
    #expect(try intentOnFirstTask("update-metadata", ["metadata": ["a": .null]])["metadata"]?.text == #"{"b": "2"}"#)
    #expect(
      try intentOnFirstTask("update-checklist", ["add": ["test", "test more"], "check": ["test"]]).text
        == #"[{"text": "test", "checked": true}, {"text": "test more", "checked": false}]"#)
    #expect(try intentOnFirstTask("add-comment", ["text": "Built", "author": "CI"])["agent"]?.bool == false)
    #expect(try repo.task("1").comments?.map(\.author) == ["Tester", "CI"])
    #expect(try repo.failure("undo").hint.contains("Add \"First\""))
  }

  @Test func eachFailureHasItsCodeAndChangesNothing() throws {
    try repo.write(".transit/projects/other.md", "---\nname: web\n---\nA second Web.\n")
    try repo.write(".transit/tasks/broken.md", "---\ndisplayId: 7\nname: Never closed\n")
    for name in ["a", "b"] { try repo.write(".transit/tasks/\(name).md", "---\ndisplayId: 8\n---\n") }
    let files = try repo.trackerFiles()
    let first = #""task": {"displayId": 1}"#
    let cases = [
      ("get-task", "{", "INVALID_INPUT"),
      ("get-task", "[]", "INVALID_INPUT"),
      ("get-task", "{}", "INVALID_INPUT"),
      ("get-task", #"{"task": {"displayId": "1"}}"#, "INVALID_INPUT"),
      ("get-task", #"{\#(first), "x": 1}"#, "INVALID_INPUT"),
      ("get-task", #"{\#(first), \#(first)}"#, "INVALID_INPUT"),
      ("get-tasks", "{}", "INVALID_INPUT"),
      ("create-task", #"{"name": " ", "type": "bug", "project": "other"}"#, "INVALID_INPUT"),
      ("create-task", #"{"name": "A", "type": "bug"}"#, "INVALID_INPUT"),
      ("update-metadata", #"{\#(first), "metadata": {"a": 1}}"#, "INVALID_INPUT"),
      ("update-checklist", #"{\#(first), "add": ["a"], "check": ["b"]}"#, "INVALID_INPUT"),
      ("query-tasks", #"{"status": "soon"}"#, "INVALID_STATUS"),
      ("query-tasks", #"{"type": "epic"}"#, "INVALID_TYPE"),
      ("query-tasks", #"{"project": "Nope"}"#, "PROJECT_NOT_FOUND"),
      ("create-task", #"{"name": "A", "type": "bug", "project": "WEB"}"#, "AMBIGUOUS_PROJECT"),
      ("get-task", #"{"task": {"displayId": 99}}"#, "TASK_NOT_FOUND"),
      ("get-task", #"{"task": {"displayId": 8}}"#, "AMBIGUOUS_TASK"),
      ("update-status", #"{\#(first), "status": "done", "ifStatus": "spec", "comment": "No"}"#, "STATUS_CHANGED"),
      ("update-status", #"{"task": {"displayId": 7}, "status": "done", "comment": "No"}"#, "INVALID_FILE"),
    ]
    for (name, input, code) in cases {
      let result = try repo.attempt("transit", "intent", name, input)
      #expect(result.status == 1, "\(name) \(input): \(result.text)")
      #expect(try JSON(parsing: result.text)["error"]?.string == code, "\(name) \(input): \(result.text)")
    }
    #expect(try repo.failure("intent", "get-task", #"{"task": {"displayId": 99}}"#).hint.contains("99"))
    #expect(try repo.sandbox.top.failure("intent", "query-tasks", "{}").code == "NO_TRACKER")
    try repo.shell("rm .git/transit/lock && mkdir .git/transit/lock")
    #expect(try repo.failure("intent", "update-status", #"{\#(first), "status": "done"}"#).code == "IO_FAILED")
    try repo.write(".git/config", "[broken")
    #expect(try repo.failure("intent", "query-tasks", "{}").code == "GIT_FAILED")
    #expect(try repo.trackerFiles() == files)
  }
}
