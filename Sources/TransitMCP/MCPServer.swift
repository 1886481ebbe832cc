import JSONText
import Platform
import TransitKit
import TransitOperations
import UnicodeText

/// The Model Context Protocol, one message at a time, for clients that shake hands and for those that do not.
package struct MCPServer {
  struct Failure: Error {
    enum Code: Int {
      case parse = -32700
      case invalidRequest = -32600
      case unknownMethod = -32601
      case invalidParameters = -32602
      case unknownResource = -32002
      case unsupportedVersion = -32022
    }

    let code: Code
    let message: String
    var data: JSON?

    /// - Parameter id: Nil if the request has none that can be used. JSON-RPC would then send null, which MCP forbids.
    func response(to id: JSON?) -> JSON {
      let error: JSON = ["code": .number(code.rawValue), "message": .string(message)]
      let envelope: JSON = id.map { ["jsonrpc": "2.0", "id": $0] } ?? ["jsonrpc": "2.0"]
      return envelope.adding(["error": error.adding(data.map { ["data": $0] } ?? [:])])
    }
  }

  private static let handshakeVersions = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]
  private static let versionWithBatches = "2025-03-26"
  private static let statelessVersion = "2026-07-28"
  private static let prefix = "io.modelcontextprotocol/"

  let context: Context
  private let identity: JSON = ["name": "transit", "title": "Transit", "version": .string(Release.version)]
  private var agreedVersion: String?

  package init(context: Context) {
    var context = context
    (context.caller, context.mayUseTerminal) = (.agent, false)
    self.context = context
  }

  /// The line to send back, if the message calls for one.
  package mutating func answer(_ line: LineReader.Line) -> String? {
    guard case .bytes(let bytes) = line else {
      return Failure(code: .invalidRequest, message: "The message is larger than 8 MiB.").response(to: nil).compactText
    }
    guard bytes.contains(where: { $0 > 0x20 }) else { return nil }
    do {
      let message = try JSONParser(bytes, maximumDepth: Limits.nesting).value()
      guard let batch = message.items, !batch.isEmpty, agreedVersion == Self.versionWithBatches else {
        return answer(message)?.compactText
      }
      let answers = batch.compactMap { answer($0) }
      return answers.isEmpty ? nil : JSON.array(answers).compactText
    } catch {
      return Failure(code: .parse, message: "The message is not valid JSON. \(error)").response(to: nil).compactText
    }
  }

  private mutating func answer(_ message: JSON) -> JSON? {
    let id = message["id"].flatMap { $0.string != nil || $0.integer != nil ? $0 : nil }
    // This server asks nothing, so a response is to no one.
    if message["method"] == nil, message["result"] != nil || message["error"] != nil { return nil }
    guard message["jsonrpc"]?.string == "2.0", let method = message["method"]?.string, id != nil || message["id"] == nil
    else {
      let reason = "A request is one object with \"jsonrpc\": \"2.0\", a method, and a string or integer id."
      return Failure(code: .invalidRequest, message: reason).response(to: id)
    }
    guard let id else { return nil }
    do {
      return ["jsonrpc": "2.0", "id": id, "result": try result(of: method, message["params"] ?? .null)]
    } catch {
      return error.response(to: id)
    }
  }

  private mutating func result(of method: String, _ parameters: JSON) throws(Failure) -> JSON {
    guard parameters.isNull || parameters.pairs != nil else {
      throw Failure(code: .invalidParameters, message: "params must be an object.")
    }
    if method == "initialize" {
      guard let asked = parameters["protocolVersion"]?.string else {
        throw Failure(code: .invalidParameters, message: "initialize needs a protocolVersion.")
      }
      agreedVersion = Self.handshakeVersions.contains(asked) ? asked : Self.handshakeVersions.last
      return Self.offer.adding(["protocolVersion": JSON(agreedVersion), "serverInfo": identity])
    }
    let (version, capabilities) = (
      parameters["_meta"]?[Self.prefix + "protocolVersion"], parameters["_meta"]?[Self.prefix + "clientCapabilities"]
    )
    if version == nil, capabilities == nil, method != "server/discover" {
      if method == "ping" { return [:] }
      if agreedVersion != nil { return try serve(method, parameters, isStateless: false) }
    }
    guard let version = version?.string, capabilities?.pairs != nil else {
      throw Failure(
        code: .invalidParameters,
        message:
          "Send initialize first, or put \(Self.prefix)protocolVersion and \(Self.prefix)clientCapabilities in params._meta."
      )
    }
    let supported: JSON = [.string(Self.statelessVersion)]
    guard version == Self.statelessVersion else {
      throw Failure(
        code: .unsupportedVersion, message: "Unsupported protocol version.",
        data: ["supported": supported, "requested": .string(version)])
    }
    let result =
      try method == "server/discover"
      ? Self.offer.adding(["supportedVersions": supported]) : serve(method, parameters, isStateless: true)
    // Only a new version of the program changes anything but a tool's result.
    let caching: JSON = method == "tools/call" ? [:] : ["ttlMs": .number(3_600_000), "cacheScope": "public"]
    let meta = (result["_meta"] ?? [:]).adding(.object([(Self.prefix + "serverInfo", identity)]))
    return JSON.object(result.pairs?.filter { $0.key != "_meta" } ?? []).adding(caching).adding([
      "resultType": "complete", "_meta": meta,
    ])
  }

  private static let offer: JSON = [
    "capabilities": ["tools": [:], "resources": [:], "extensions": ["io.modelcontextprotocol/ui": [:]]],
    "instructions": .string(
      "Transit keeps this repository's tasks as Markdown files in .transit/. Find work with query_tasks, claim it with "
        + "update_task_status and ifStatus, note progress with add_comment, and hand it over as ready-for-review. A commit "
        + "that says \"Closes T-42\" moves task 42 to done."),
  ]
}
