import JSONText
import TransitKit
import TransitOperations
import TransitWeb
import UnicodeText

/// The tools and the one resource, which are the same in every revision of the protocol.
extension MCPServer {
  private static let boardURI = "ui://transit/board.html"
  private static let boardResource: JSON = [
    "uri": .string(boardURI), "mimeType": "text/html;profile=mcp-app", "_meta": ["ui": ["prefersBorder": true]],
  ]

  func serve(_ method: String, _ parameters: JSON, isStateless: Bool) throws(RequestFailure) -> JSON {
    switch method {
    case "tools/list": return ["tools": .array(Intent.all.map(Self.tool))]
    case "tools/call": return try callTool(parameters)
    case "resources/list":
      return ["resources": [Self.boardResource.adding(["name": "board", "title": "Transit board"])]]
    case "resources/templates/list": return ["resourceTemplates": []]
    case "resources/read": return try Self.readResource(at: parameters["uri"]?.string, isStateless: isStateless)
    default: throw RequestFailure(code: .unknownMethod, message: "There is no method \(method.quoted).")
    }
  }

  private static func readResource(at uri: String?, isStateless: Bool) throws(RequestFailure) -> JSON {
    guard uri == boardURI else {
      // The stateless revision has no code of its own for an unknown resource.
      let code: RequestFailure.Code = isStateless || uri == nil ? .invalidParameters : .unknownResource
      throw RequestFailure(code: code, message: "The only resource is \(boardURI).")
    }
    return ["contents": [boardResource.adding(["text": .string(HTMLBoard.app)])]]
  }

  private static func tool(_ intent: Intent) -> JSON {
    let annotations: JSON = [
      "readOnlyHint": .bool(intent.effect == .reads),
      "destructiveHint": .bool(intent.effect == .sets),
      "idempotentHint": .bool(intent.effect == .reads || intent.effect == .sets),
      "openWorldHint": false,
    ]
    let tool: JSON = [
      "name": .string(intent.toolName),
      "description": .string(intent.description),
      "inputSchema": intent.inputSchema,
      "outputSchema": intent.outputSchema,
      "annotations": annotations,
    ]
    guard intent.showsBoard else { return tool }
    return tool.adding(["_meta": ["ui": ["resourceUri": .string(boardURI)]]])
  }

  private func callTool(_ parameters: JSON) throws(RequestFailure) -> JSON {
    let name = parameters["name"]?.string ?? ""
    guard let intent = Intent.all.first(where: { $0.toolName == name }) else {
      throw RequestFailure(
        code: .invalidParameters,
        message: "There is no tool \(name.quoted)." + name.suggestion(among: Intent.all.map(\.toolName)))
    }
    let input = parameters["arguments"] ?? .null
    guard input.isNull || input.pairs != nil else {
      throw RequestFailure(code: .invalidParameters, message: "arguments must be an object.")
    }
    return run(intent, on: input.isNull ? [:] : input)
  }

  /// Runs a tool. Its failure is a result like any other, so that the agent gets to read it.
  private func run(_ intent: Intent, on input: JSON) -> JSON {
    let warnings = WarningLog()
    var context = context
    context.warn = { [warn = context.warn] warning in
      warn(warning)
      warnings.add(warning)
    }
    do {
      let output = try intent.run(input) {
        let tracker = try Tracker.open(in: context)
        try tracker.passOnNews()
        return tracker
      }
      let answer = warnings.added(to: output.object)
      let result: JSON = ["content": Self.textContent(answer), "structuredContent": answer, "isError": false]
      guard let subject = output.subject else { return result }
      return result.adding(["_meta": ["transit/view": HTMLBoard.view(of: subject, context: context)]])
    } catch {
      return ["content": Self.textContent(warnings.added(to: JSON(TransitError(wrapping: error)))), "isError": true]
    }
  }

  private static func textContent(_ value: JSON) -> JSON { [["type": "text", "text": .string(value.compactText)]] }
}

extension WarningLog {
  /// An agent does not see standard error, so what a person would read there goes into the answer.
  fileprivate func added(to answer: JSON) -> JSON {
    let warnings = firstFew
    return warnings.isEmpty ? answer : answer.adding(["warnings": JSON(warnings)])
  }
}
