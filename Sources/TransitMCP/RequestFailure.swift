import JSONText

/// A JSON-RPC error: the request itself was wrong. A tool that fails gives a result instead.
struct RequestFailure: Error {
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

  /// The message that reports this failure.
  ///
  /// - Parameter id: Nil if the request has none that can be used. JSON-RPC would then send null, which MCP forbids.
  func response(to id: JSON?) -> JSON {
    var error: JSON = ["code": .number(code.rawValue), "message": .string(message)]
    if let data { error = error.adding(["data": data]) }
    guard let id else { return ["jsonrpc": "2.0", "error": error] }
    return ["jsonrpc": "2.0", "id": id, "error": error]
  }
}
