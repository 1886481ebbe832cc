import JSONText
import TestSupport
import Testing

@Suite struct MCPTests {
  /// The error codes of JSON-RPC and MCP.
  private enum Code {
    static let parseError = -32700
    static let invalidRequest = -32600
    static let methodNotFound = -32601
    static let invalidParameters = -32602
    static let resourceNotFound = -32002
    static let unsupportedVersion = -32022
  }

  private let repo: Folder

  init() throws { repo = try Sandbox().tracker(tasks: ["First", "Second", "Third", "Fourth"]) }

  private func request(_ method: String, _ parameters: JSON = [:], id: JSON = .number(1)) -> String {
    (["jsonrpc": "2.0", "id": id, "method": .string(method), "params": parameters] as JSON).text
  }

  /// The answers to these lines, after a handshake unless `version` is nil.
  private func exchange(_ lines: [String], version: String? = "2025-11-25") throws -> [JSON] {
    guard let version else { return try serve(lines) }
    let handshake = [
      request("initialize", ["protocolVersion": .string(version)]),
      #"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#,
    ]
    return Array(try serve(handshake + lines).dropFirst())
  }

  private func serve(_ lines: [String]) throws -> [JSON] {
    let output = try repo.with(input: lines.joined(separator: "\n").utf8).transit("mcp").text
    return try output.split(separator: "\n").map(JSON.init(parsing:))
  }

  /// A request of more than the 8 MiB that the server accepts.
  private var oversizedRequest: String {
    request("ping", ["pad": .string(String(repeating: "x", count: 8 * 1024 * 1024))])
  }

  private func errorCodes(of answers: [JSON]) -> [Int?] { answers.map { $0["error"]?["code"]?.integer } }

  @Test func badMessagesGetErrorsAndTheServerCarriesOn() throws {
    let blankLine = ""
    let notification = #"{"jsonrpc": "2.0", "method": "nope"}"#
    let answers = try exchange([
      "{oops",
      blankLine,
      String(repeating: "[", count: 50_000),
      oversizedRequest,
      "[\(request("ping"))]",
      "7",
      request("ping", id: .null),
      request("nope"),
      request("tools/call", ["name": "nope"]),
      request("resources/read", ["uri": "ui://nope"]),
      notification,
      #"{"jsonrpc": "2.0", "id": "last", "method": "ping"}"#,
    ])
    // The blank line and the notification get no answer.
    let expectedCodes: [Int?] = [
      Code.parseError, Code.parseError, Code.invalidRequest, Code.invalidRequest, Code.invalidRequest,
      Code.invalidRequest, Code.methodNotFound, Code.invalidParameters, Code.resourceNotFound, nil,
    ]
    #expect(errorCodes(of: answers) == expectedCodes)
    #expect(answers.last?["id"]?.string == "last")
  }

  @Test func versionsAreAgreedOrStated() throws {
    for (asked, agreed) in [("2024-11-05", "2024-11-05"), ("1999-01-01", "2025-11-25")] {
      let answers = try serve([request("initialize", ["protocolVersion": .string(asked)])])
      #expect(answers.first?["result"]?["protocolVersion"]?.string == agreed)
    }
    let batch = "[\(request("ping")), \(request("tools/list"))]"
    #expect(try exchange([batch], version: "2025-03-26").first?.items?.count == 2)

    func stating(_ version: JSON, _ more: JSON = ["io.modelcontextprotocol/clientCapabilities": [:]]) -> String {
      request("tools/list", ["_meta": more.adding(["io.modelcontextprotocol/protocolVersion": version])])
    }
    let answers = try exchange(
      [request("tools/list"), stating("2026-07-28", [:]), stating("2099-01-01"), stating("2026-07-28")], version: nil)
    let expectedCodes: [Int?] = [Code.invalidParameters, Code.invalidParameters, Code.unsupportedVersion, nil]
    try #require(errorCodes(of: answers) == expectedCodes)
    #expect(answers[2]["error"]?["data"]?.text == #"{"supported": ["2026-07-28"], "requested": "2099-01-01"}"#)
    #expect(answers[3]["result"]?["resultType"]?.string == "complete")
    #expect(answers[3].compactText.utf8.count < 16_000)
  }

  @Test func aQueryIsPagedAndADomainErrorIsAResult() throws {
    for number in 1...50 { try repo.write(".transit/tasks/\(number).md", "Task \(number)") }
    let answers = try exchange([
      request("tools/call", ["name": "query_tasks"]), request("tools/call", ["name": "get_task"]),
    ])
    try #require(answers.count == 2)
    let page = answers[0]["result"]?["structuredContent"]
    #expect(page?["tasks"]?.items?.count == 50)
    #expect(page?["total"]?.integer == 54)
    #expect(answers[1]["result"]?["isError"]?.bool == true)
  }

  private func call(_ tool: String, _ input: JSON = [:]) throws -> JSON {
    let answers = try exchange([request("tools/call", ["name": .string(tool), "arguments": input])])
    return try JSON(parsing: #require(answers.first?["result"]?["content"]?.items?.first?["text"]?.string))
  }

  @Test func everyInputHasOneTypeAndNullStillWorks() throws {
    let tools = try #require(exchange([request("tools/list")]).first?["result"]?["tools"]?.items)
    for tool in tools {
      let schema = try #require(tool["inputSchema"])
      #expect(!schema.compactText.contains(#""type":["#))
      for (name, field) in schema["properties"]?.pairs ?? [] {
        #expect(field["type"]?.string != nil, "\(name)")
        #expect(field["type"]?.string != "array" || field["items"] != nil, "\(name)")
      }
    }
    try repo.transit("edit", "1", "--due", "2030-01-01", "--meta", "a=b")
    let task = try call("update_task", ["task": "T-1", "due": .null, "metadata": ["a": .null]])
    #expect(task["due"]?.isNull == true)
    #expect(task["metadata"]?.pairs?.isEmpty == true)
  }

  @Test func anAgentClaimsAndHearsWhatAPersonWouldRead() throws {
    let claimed = try call("claim_task", ["where": "Second", "moveTo": "spec"])["task"]
    #expect(claimed?["status"]?.string == "spec")
    #expect(claimed?["path"] == nil)
    #expect(try call("claim_task", ["where": "Second"])["task"]?.isNull == true)
    #expect(try call("claim_task", ["task": "T-1", "tag": "a"])["error"]?.string == "INVALID_INPUT")
    #expect(try call("get_status")["mine"]?.items?.count == 1)
    #expect(try call("release_task", ["task": "T-2"])["status"]?.string == "idea")

    try repo.transit("claim", "1", "--as", "ann")
    #expect(try call("claim_task", ["task": "T-1"])["error"]?.string == "TASK_CLAIMED")
    #expect(
      try call("update_task", ["task": "T-1", "name": "New"])["warnings"]?.text.contains("claimed by ann") == true)
  }

  @Test func newToolsStayShortAndOldOnesCanBe() throws {
    for number in 1...300 {
      let status = number.isMultiple(of: 2) ? "idea" : "ready-for-review"
      try repo.write(".transit/tasks/\(number).md", "---\nstatus: \(status)\ndue: 2020-01-01\n---\nTask \(number)")
    }
    let status = try call("get_status")
    #expect(status.compactText.count < 10_000)
    #expect(status["totals"]?["waiting"]?.integer == 150)
    let next = try call("next_task", ["limit": .number(500)])
    #expect(next.compactText.count < 10_000)
    #expect(next["total"]?.integer == 154)

    try repo.transit("done", "1")
    let brief = try call("query_tasks", ["brief": true, "open": true])["tasks"]?.items?.first
    #expect(brief?.pairs?.map(\.key) == ["taskId", "displayId", "status", "name"])
    #expect(brief?["name"]?.string == "Second")
    let board = try call("get_board", ["brief": true, "open": true])["columns"]?.items
    #expect(board?.last?["count"]?.integer == 0)
    #expect(board?.first?["tasks"]?.items?.first?["path"] == nil)
  }

  @Test func ofFourServersOneWinsEachTask() throws {
    let claims = (1...4).map { number in
      let input: JSON = [
        "task": ["displayId": .number(number)], "status": "in-progress", "ifStatus": "idea", "comment": "Mine",
      ]
      return request("tools/call", ["name": "update_task_status", "arguments": input])
    }
    let answers = try inParallel(4) { _ in try exchange(claims) }
    for index in 0..<4 {
      #expect(answers.count { $0[index]["result"]?["isError"]?.bool == false } == 1)
      #expect(answers.count { $0[index].text.contains("STATUS_CHANGED") } == 3)
      #expect(try repo.task("\(index + 1)").comments?.map(\.agent) == [true])
    }
  }

  @Test(arguments: [nil, "2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])
  func anErrorWithoutAUsableIDHasNone(version: String?) throws {
    let unusableIDs: [JSON] = [.null, true, .decimal("1.5"), [], [:]]
    let lines = ["{oops", oversizedRequest, "7", "[]", "[7]", "{}"] + unusableIDs.map { request("ping", id: $0) }
    let answers = try exchange(lines, version: version).flatMap { $0.items ?? [$0] }
    #expect(answers.count == lines.count)
    for answer in answers { #expect(answer.pairs?.map(\.key) == ["jsonrpc", "error"]) }
  }

  @Test func anInvalidRequestKeepsAnIDThatIsUsable() throws {
    #expect(try exchange([#"{"id": 7, "method": "ping"}"#]).first?["id"]?.integer == 7)
  }
}
