import HTTP
import Platform
import TransitKit
import UnicodeText

/// What `transit serve` runs: the page, and the API behind it.
package final class BoardServer {
  package struct Options: Sendable {
    package var host = "127.0.0.1"
    /// Nil takes the usual port, or any other if that is in use.
    package var port: UInt16?
    package var isReadOnly = false

    package init() {}

    /// Whether only this machine can reach the server.
    package var isLocal: Bool { ["127.0.0.1", "::1", "localhost"].contains(host) }
  }

  /// A browser keeps unsaved text by the port, so a later run should have the same one.
  private static let usualPort: UInt16 = 7473

  private static let policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; "
    + "form-action 'none'; frame-ancestors 'none'"
  private static let safetyHeaders = [
    "Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store", "Cross-Origin-Resource-Policy": "same-origin",
  ]

  /// The page's address, with the token.
  package let url: String
  private let server: HTTPServer
  private let gatekeeper: Gatekeeper
  private let api: API
  /// All that is served without the token. No path from a request is ever looked for on the disk.
  private let files: [String: HTTPResponse]

  /// Starts to listen and to watch the tasks.
  package init(for tracker: Tracker, _ options: Options) throws {
    server = try HTTPServer(mostBodyBytes: Limits.requestBytes)
    let port = try Self.listen(server, options)
    let isEveryAddress = ["0.0.0.0", "::"].contains(options.host)
    let machine = CurrentProcess.machineName
    let name = isEveryAddress ? machine : options.host.contains(":") ? "[\(options.host)]" : options.host
    gatekeeper = Gatekeeper(
      names: isEveryAddress ? [machine, machine + ".local"] : [name], acceptsAnyAddress: isEveryAddress)
    url = "http://\(name):\(port)/#token=\(gatekeeper.token)"
    api = try API(for: tracker, isReadOnly: options.isReadOnly)
    files = [
      "/": HTTPResponse(.ok, type: "text/html; charset=utf-8", body: HTMLBoard.served(isReadOnly: options.isReadOnly)),
      HTMLBoard.scriptPath: HTTPResponse(
        .ok, type: "text/javascript; charset=utf-8", body: Array(PageFiles.script.utf8)),
      HTMLBoard.stylePath: HTTPResponse(.ok, type: "text/css; charset=utf-8", body: Array(PageFiles.style.utf8)),
    ]
  }

  /// Serves until the process ends.
  package func run() throws -> Never {
    try server.run { [self] request, reply in
      answer(request) { response in
        var response = response
        response.headers.merge(Self.safetyHeaders) { own, _ in own }
        reply(response)
      }
    }
  }

  private func answer(_ request: HTTPRequest, reply: @escaping HTTPServer.Reply) {
    guard gatekeeper.isAddressedHere(request) else {
      return reply(
        .refusal(.forbidden, "This request is for another site, or from one.", fix: "Use the printed address."))
    }
    guard request.path.hasPrefix(API.prefix) else {
      guard let file = files[request.path] else { return reply(.unknownPath) }
      return reply(request.method == .get ? file : .wrongMethod(allowed: "GET"))
    }
    guard gatekeeper.hasToken(request) else {
      var response = HTTPResponse.refusal(
        .unauthorized, "The token is missing or wrong.", fix: "Open the address that `transit serve` printed last.")
      response.headers["WWW-Authenticate"] = "Bearer"
      return reply(response)
    }
    api.answer(request, reply: reply)
  }

  private static func listen(_ server: HTTPServer, _ options: Options) throws(TransitError) -> UInt16 {
    if options.port == nil, let port = try? server.listen(on: options.host, port: usualPort) { return port }
    do {
      return try server.listen(on: options.host, port: options.port ?? 0)
    } catch {
      throw TransitError(
        .ioFailed, "\(error)", fix: "Choose another --port, or a --host that is an address of this machine.")
    }
  }
}
