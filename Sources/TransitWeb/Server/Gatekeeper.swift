import HTTP
import UnicodeText

/// Decides who may talk to the server. Any web page that the user visits can send requests to it.
struct Gatekeeper: Sendable {
  /// Random for each run. Only whoever has seen the printed address knows it.
  let token: String
  private let names: Set<String>
  private let acceptsAnyAddress: Bool

  /// - Parameter names: What the machine may be called besides localhost.
  init(names: [String], acceptsAnyAddress: Bool) {
    token = (0..<4).map { _ in Int(UInt32.random(in: 0 ... .max)).padded(to: 8, radix: 16) }.joined()
    self.names = Set((names + ["localhost", "127.0.0.1", "[::1]"]).map { $0.lowercased() })
    self.acceptsAnyAddress = acceptsAnyAddress
  }

  /// False for a request that names another site, as one does whose name was pointed at this machine, or that a page of
  /// another site has sent.
  func isAddressedHere(_ request: HTTPRequest) -> Bool {
    guard let host = request.headers["host"]?.lowercased() else { return false }
    if let origin = request.headers["origin"], origin.lowercased() != "http://" + host { return false }
    // The port may be another, as through an ssh tunnel.
    let name = host.replacing(/:[0-9]+$/, with: "")
    let isAddress = name.wholeMatch(of: /[0-9.]+|\[[0-9a-f:.]+\]/) != nil
    return names.contains(name) || (acceptsAnyAddress && isAddress)
  }

  /// It takes as long however much of the token is right.
  func hasToken(_ request: HTTPRequest) -> Bool {
    let given = Array((request.headers["authorization"] ?? "").utf8)
    let wanted = Array("Bearer \(token)".utf8)
    return given.count == wanted.count && zip(given, wanted).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
  }
}
