import JSONText
import TransitKit
import TransitOperations
import UnicodeText

/// What differs between the revisions of the protocol.
extension MCPServer {
  private static let handshakeVersions = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]
  private static let versionWithBatches = "2025-03-26"
  private static let statelessVersion = "2026-07-28"

  // The keys of `_meta` in the stateless revision.
  private static let versionKey = "io.modelcontextprotocol/protocolVersion"
  private static let capabilitiesKey = "io.modelcontextprotocol/clientCapabilities"
  private static let clientInfoKey = "io.modelcontextprotocol/clientInfo"
  private static let serverInfoKey = "io.modelcontextprotocol/serverInfo"

  private static let serverInfo: JSON = ["name": "transit", "title": "Transit", "version": .string(Release.version)]

  /// What the server says of itself, in answer to `initialize` and to `server/discover`.
  private static let introduction: JSON = [
    "capabilities": ["tools": [:], "resources": [:], "extensions": ["io.modelcontextprotocol/ui": [:]]],
    "instructions": .string(AgentGuide.forMCP),
  ]

  var allowsBatches: Bool { agreedVersion == Self.versionWithBatches }

  /// The result of a request, in the revision that the client speaks.
  mutating func result(of method: String, _ parameters: JSON) throws(RequestFailure) -> JSON {
    guard parameters.isNull || parameters.pairs != nil else {
      throw RequestFailure(code: .invalidParameters, message: "params must be an object.")
    }
    if method == "initialize" { return try shakeHands(parameters) }
    let meta = parameters["_meta"] ?? .null
    let isStateless = method == "server/discover" || meta[Self.versionKey] != nil || meta[Self.capabilitiesKey] != nil
    if !isStateless {
      if method == "ping" { return [:] }
      if agreedVersion != nil { return try serve(method, parameters, isStateless: false) }
    }
    try Self.checkStatelessRequest(meta: meta)
    context.clientName = Self.name(ofClient: meta[Self.clientInfoKey])
    return try statelessResult(of: method, parameters)
  }

  /// Agrees on the revision that the client asks for, or else on the latest that has a handshake.
  private mutating func shakeHands(_ parameters: JSON) throws(RequestFailure) -> JSON {
    guard let asked = parameters["protocolVersion"]?.string else {
      throw RequestFailure(code: .invalidParameters, message: "initialize needs a protocolVersion.")
    }
    context.clientName = Self.name(ofClient: parameters["clientInfo"])
    agreedVersion = Self.handshakeVersions.contains(asked) ? asked : Self.handshakeVersions.last
    return Self.introduction.adding(["protocolVersion": JSON(agreedVersion), "serverInfo": Self.serverInfo])
  }

  private static func name(ofClient info: JSON?) -> String? {
    guard let name = info?["name"]?.string, !name.isBlank else { return nil }
    return name.trimmed
  }

  private static func checkStatelessRequest(meta: JSON) throws(RequestFailure) {
    guard let version = meta[versionKey]?.string, meta[capabilitiesKey]?.pairs != nil else {
      throw RequestFailure(
        code: .invalidParameters,
        message: "Send initialize first, or put \(versionKey) and \(capabilitiesKey) in params._meta.")
    }
    guard version == statelessVersion else {
      throw RequestFailure(
        code: .unsupportedVersion, message: "Unsupported protocol version.",
        data: ["supported": [.string(statelessVersion)], "requested": .string(version)])
    }
  }

  private func statelessResult(of method: String, _ parameters: JSON) throws(RequestFailure) -> JSON {
    let served: JSON
    if method == "server/discover" {
      served = Self.introduction.adding(["supportedVersions": [.string(Self.statelessVersion)]])
    } else {
      served = try serve(method, parameters, isStateless: true)
    }
    let meta = (served["_meta"] ?? [:]).adding(.object([(Self.serverInfoKey, Self.serverInfo)]))
    var result = JSON.object(served.pairs?.filter { $0.key != "_meta" } ?? [])
    // Apart from a tool's result, every answer holds until the program is replaced, so clients may keep it for an hour.
    if method != "tools/call" { result = result.adding(["ttlMs": .number(3_600_000), "cacheScope": "public"]) }
    return result.adding(["resultType": "complete", "_meta": meta])
  }
}
