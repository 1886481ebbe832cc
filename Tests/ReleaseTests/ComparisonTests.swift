import Testing

@Suite struct ComparisonTests {
  private static let storedID = "3f9a1c2e-7b1d-4c55-9a0e-2d6f0c8b7e41"
  private static let freshID = "11111111-1111-4111-8111-111111111111"
  private static let otherFreshID = "22222222-2222-4222-8222-222222222222"

  private let comparison = Comparison(frozenText: storedID)

  private func differences(_ released: String, _ later: String) -> [String] {
    comparison.differences(from: Answer(status: 0, output: released), to: Answer(status: 0, output: later))
  }

  private static func tools(_ list: String) -> String { #"{"result": {"tools": [\#(list)]}}"# }

  private static func schema(_ keys: String) -> String { tools(#"{"name": "get", "inputSchema": {\#(keys)}}"#) }

  private static func help(_ options: String) -> String { #"[{"command": "add", "options": [\#(options)]}]"# }

  private static func toolText(_ json: String) -> String {
    #"{"result": {"content": [{"text": \#(json.debugDescription)}]}}"#
  }

  private static let breaking: [(String, String)] = [
    (#"{"name": "A", "due": null}"#, #"{"name": "A"}"#),
    (#"[{"task": {"name": "A"}}]"#, #"[{"task": {"name": "B"}}]"#),
    (#"{"displayId": 1}"#, #"{"displayId": "1"}"#),
    (#"{"due": null}"#, #"{"due": ""}"#),
    (#"{"tags": ["a", "b"]}"#, #"{"tags": ["b", "a"]}"#),
    ("[1]", "[1, 2]"),
    ("[]", #"{"tasks": []}"#),
    ("{}", "Not JSON"),
    ("main\n", "side\n"),
    (#"{"error": "NO_TRACKER", "hint": "A"}"#, #"{"error": "GIT_FAILED", "hint": "A"}"#),
    (#"{"hint": "A"}"#, #"{"hint": null}"#),
    (#"{"description": "A task's text"}"#, #"{"description": "Another"}"#),
    (#"{"version": "v0123456789"}"#, #"{"version": "v9876543210"}"#),
    (#"["\#(storedID)"]"#, #"["\#(freshID)"]"#),
    (#"["\#(freshID)"]"#, #"["not a UUID"]"#),
    (#"["cc73bf84-f1b4-577c-946d-464c180723ed"]"#, #"["cc73bf84-f1b4-577c-946d-000000000000"]"#),
    (help(""), #"[{"command": "new", "options": []}]"#),
    (help(#"{"flag": "--tag"}"#), help(#"{"flag": "--label"}"#)),
    (help(#"{"flag": "--all", "value": null}"#), help(#"{"flag": "--all", "value": "WHAT"}"#)),
    (tools(#"{"name": "get"}"#), tools(#"{"name": "fetch"}"#)),
    (schema(#""properties": {"description": {"type": "string"}}"#), schema(#""properties": {}"#)),
    (schema(#""enum": ["a", "b"]"#), schema(#""enum": ["a"]"#)),
    (schema(#""required": ["a"]"#), schema(#""required": ["a", "b"]"#)),
    (schema(#""type": ["string", "null"]"#), schema(#""type": "integer""#)),
    (schema(""), schema(#""required": ["a"]"#)),
    (toolText(#"{"a": 1}"#), toolText(#"{"b": 1}"#)),
  ]

  private static let harmless: [(String, String)] = [
    (#"[{"name": "A", "due": null}]"#, #"[{"due": null, "priority": "high", "name": "A"}]"#),
    (#"{"hint": "A"}"#, #"{"hint": "B"}"#),
    (#"{"version": "0.1.0"}"#, #"{"version": "0.2.0"}"#),
    (#"["\#(freshID)"]"#, #"["\#(otherFreshID)"]"#),
    (#"["a-11111111.md"]"#, #"["a-22222222.md"]"#),
    (String(repeating: "a", count: 40), String(repeating: "b", count: 40)),
    (help(""), #"[{"command": "next", "options": []}, {"command": "add", "options": [{"flag": "--new"}]}]"#),
    (tools(#"{"name": "get", "description": "A"}"#), tools(#"{"name": "new"}, {"name": "get", "description": "B"}"#)),
    (schema(#""properties": {}"#), schema(#""properties": {"new": {"required": ["inner"]}}"#)),
    (schema(#""type": ["string", "null"]"#), schema(#""type": "string""#)),
    (schema(#""enum": ["a"]"#), schema(#""enum": ["b", "a"]"#)),
    (toolText(#"{"a": 1}"#), toolText(#"{"a": 1, "b": 2}"#)),
  ]

  @Test(arguments: breaking)
  func aBreakIsFound(released: String, later: String) {
    #expect(differences(released, released) == [])
    #expect(differences(released, later) != [])
  }

  @Test(arguments: harmless)
  func anAdditionOrNewWordingPasses(released: String, later: String) {
    #expect(differences(released, later) == [])
  }

  @Test func anotherExitStatusIsFound() {
    let found = comparison.differences(from: Answer(status: 2, output: "{}"), to: Answer(status: 1, output: "{}"))
    #expect(found == ["The exit status was 2, and is 1."])
  }

  @Test func aDifferenceNamesItsPlace() {
    #expect(differences(#"[{"task": {"name": "A"}}]"#, #"[{"task": {}}]"#) == ["answer[0].task.name is gone."])
  }
}
