import JSONText
import TestSupport
import Testing

@Suite struct MCPTests {
  private let repo: Folder

  init() throws { repo = try Sandbox().tracker(tasks: ["First", "Second", "Third", "Fourth"]) }

  private func request(_ method: String, _ parameters: JSON = [:], id: JSON = .number(1)) -> String {
    (["jsonrpc": "2.0", "id": id, "method": .string(method), "params": parameters] as JSON).text
  }

  /// The answers to these lines, after a handshake unless `version` is nil.
  private func exchange(_ lines: [String], version: String? = "2025-11-25") throws -> [JSON] {
    let hello = version.map {
      [
        request("initialize", ["protocolVersion": .string($0)]),
        #"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#,
      ]
    }
    let output = try repo.with(input: ((hello ?? []) + lines).joined(separator: "\n").utf8).transit("mcp").text
    return try output.split(separator: "\n").dropFirst(version == nil ? 0 : 1).map(JSON.init(parsing:))
  }

  @Test func badMessagesGetErrorsAndTheServerCarriesOn() throws {
    let answers = try exchange([
      "{oops", "", String(repeating: "[", count: 50_000),
      request("ping", ["pad": .string(String(repeating: "x", count: 8 << 20))]),
      "[\(request("ping"))]", "7", request("ping", id: .null), request("nope"), request("tools/call", ["name": "nope"]),
      request("resources/read", ["uri": "ui://nope"]), #"{"jsonrpc": "2.0", "method": "nope"}"#,
      #"{"jsonrpc": "2.0", "id": "last", "method": "ping"}"#,
    ])
    #expect(
      answers.map { $0["error"]?["code"]?.integer } == [
        -32700, -32700, -32600, -32600, -32600, -32600, -32601, -32602, -32002, nil,
      ])
    #expect(answers.last?["id"]?.string == "last")
  }

  @Test func versionsAreAgreedOrStated() throws {
    for (asked, agreed) in [("2024-11-05", "2024-11-05"), ("1999-01-01", "2025-11-25")] {
      #expect(
        try exchange([request("initialize", ["protocolVersion": .string(asked)])], version: nil)[0]["result"]?[
          "protocolVersion"]?.string == agreed)
    }
    #expect(
      try exchange(["[\(request("ping")), \(request("tools/list"))]"], version: "2025-03-26")[0].items?.count == 2)
    func stating(_ version: JSON, _ more: JSON = ["io.modelcontextprotocol/clientCapabilities": [:]]) -> String {
      request("tools/list", ["_meta": more.adding(["io.modelcontextprotocol/protocolVersion": version])])
    }
    let answers = try exchange(
      [request("tools/list"), stating("2026-07-28", [:]), stating("2099-01-01"), stating("2026-07-28")], version: nil)
    #expect(answers.map { $0["error"]?["code"]?.integer } == [-32602, -32602, -32022, nil])
    #expect(answers[2]["error"]?["data"]?.text == #"{"supported": ["2026-07-28"], "requested": "2099-01-01"}"#)
    #expect(answers[3]["result"]?["resultType"]?.string == "complete" && answers[3].text.utf8.count < 12_000)
  }

  @Test func aQueryIsPagedAndADomainErrorIsAResult() throws {
    for number in 1...50 { try repo.write(".transit/tasks/\(number).md", "Task \(number)") }
    let answers = try exchange([
      request("tools/call", ["name": "query_tasks"]), request("tools/call", ["name": "get_task"]),
    ])
    let page = answers[0]["result"]?["structuredContent"]
    #expect(
      page?["tasks"]?.items?.count == 50 && page?["total"]?.integer == 54
        && answers[1]["result"]?["isError"]?.bool == true)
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
    let tooLarge = request("ping", ["pad": .string(String(repeating: "x", count: 8 << 20))])
    let unusableIDs: [JSON] = [.null, true, .decimal("1.5"), [], [:]]
    let lines = ["{oops", tooLarge, "7", "[]", "[7]", "{}"] + unusableIDs.map { request("ping", id: $0) }
    let answers = try exchange(lines, version: version).flatMap { $0.items ?? [$0] }
    #expect(answers.count == lines.count)
    for answer in answers { #expect(answer.pairs?.map(\.key) == ["jsonrpc", "error"]) }
  }

  @Test func anInvalidRequestKeepsAnIDThatIsUsable() throws {
    #expect(try exchange([#"{"id": 7, "method": "ping"}"#]).first?["id"]?.integer == 7)
  }
}
