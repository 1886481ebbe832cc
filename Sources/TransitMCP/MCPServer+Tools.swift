import JSONText
import TransitKit
import TransitOperations
import TransitWeb
import UnicodeText

/// The tools and the one resource, which are the same in every revision of the protocol.
extension MCPServer {
  private static let boardURI = "ui://transit/board.html"
  private static let board: JSON = [
    "uri": .string(boardURI), "mimeType": "text/html;profile=mcp-app", "_meta": ["ui": ["prefersBorder": true]],
  ]

  func serve(_ method: String, _ parameters: JSON, isStateless: Bool) throws(Failure) -> JSON {
    switch method {
    case "tools/list": return ["tools": .array(Intent.all.map(Self.tool))]
    case "tools/call": return try call(parameters)
    case "resources/list": return ["resources": [Self.board.adding(["name": "board", "title": "Transit board"])]]
    case "resources/templates/list": return ["resourceTemplates": []]
    case "resources/read":
      guard parameters["uri"]?.string == Self.boardURI else {
        throw Failure(
          code: isStateless || parameters["uri"]?.string == nil ? .invalidParameters : .unknownResource,
          message: "The only resource is \(Self.boardURI).")
      }
      return ["contents": [Self.board.adding(["text": .string(HTMLBoard.app)])]]
    default: throw Failure(code: .unknownMethod, message: "There is no method \(method.quoted).")
    }
  }

  private static func tool(_ intent: Intent) -> JSON {
    let tool: JSON = [
      "name": .string(intent.toolName), "description": .string(intent.description),
      "inputSchema": intent.inputSchema, "outputSchema": intent.outputSchema,
      "annotations": [
        "readOnlyHint": .bool(intent.effect == .reads), "destructiveHint": .bool(intent.effect == .sets),
        "idempotentHint": .bool(intent.effect == .reads || intent.effect == .sets), "openWorldHint": false,
      ],
    ]
    return tool.adding(intent.showsBoard ? ["_meta": ["ui": ["resourceUri": .string(boardURI)]]] : [:])
  }

  private func call(_ parameters: JSON) throws(Failure) -> JSON {
    let (name, input) = (parameters["name"]?.string ?? "", parameters["arguments"] ?? .null)
    guard let intent = Intent.all.first(where: { $0.toolName == name }) else {
      throw Failure(
        code: .invalidParameters,
        message: "There is no tool \(name.quoted)." + name.suggestion(among: Intent.all.map(\.toolName)))
    }
    guard input.isNull || input.pairs != nil else {
      throw Failure(code: .invalidParameters, message: "arguments must be an object.")
    }
    let content = { (value: JSON) -> JSON in [["type": "text", "text": .string(value.compactText)]] }
    do {
      let output = try intent.run(input.isNull ? [:] : input) { try Tracker.open(in: context) }
      let result: JSON = ["content": content(output.object), "structuredContent": output.object, "isError": false]
      guard let subject = output.subject else { return result }
      return result.adding(["_meta": ["transit/view": HTMLBoard.view(of: subject, today: context.today)]])
    } catch {
      return ["content": content(JSON(TransitError(wrapping: error))), "isError": true]
    }
  }
}
