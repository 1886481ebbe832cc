import Platform
import Terminal
import TransitKit
import TransitOperations
import TransitWeb
import UnicodeText

extension Command {
  static let serve = Command(
    name: "serve", group: .tasks, summary: "Open the board in a browser", options: [port, host, readOnly, noOpen],
    examples: ["serve", "serve --port 8080 --no-open", "serve --host 0.0.0.0 --read-only"],
    details:
      "It prints an address and serves until you end it with Ctrl-C. The address ends in a token that is new for each "
      + "run, and whoever has that can read and change the tasks."
  ) { invocation, session in
    var options = BoardServer.Options()
    options.isReadOnly = invocation.has(readOnly)
    options.port = try invocation.value(port).map(portNumber)
    if let address = invocation.value(host) { options.host = address.trimmed }
    guard !options.host.isEmpty else {
      throw UsageError(cause: "--host has no address.", fix: "Write it like --host 0.0.0.0.")
    }
    let server = try BoardServer(for: session.tracker(), options)
    session.console.progress.stop()

    let json: JSON = ["url": .string(server.url)]
    try StandardStream.output.write((session.wantsJSON ? json.compactText : server.url) + "\n")
    if !options.isLocal {
      session.console.warn("The traffic is not encrypted. Anyone on the network can read it, and with it the token.")
    }
    if session.console.isInteractive { session.console.hint("Ctrl-C ends the server.") }
    if !invocation.has(noOpen) {
      try OtherProcesses.openInBrowser(server.url, environment: session.context.environment)
    }
    try server.run()
  }

  private static let port = Option("port", value: "N", help: "Listen on this port; 0 takes any that is free")
  private static let host = Option(
    "host", value: "ADDRESS", help: "Listen on this address, and not only for this machine")
  private static let readOnly = Option("read-only", help: "Refuse every change")
  private static let noOpen = Option("no-open", help: "Do not open a browser")

  private static func portNumber(_ text: String) throws(TransitError) -> UInt16 {
    if let number = UInt16(text) { return number }
    throw TransitError(.invalidInput, "\(text.quoted) is not a port.", fix: "Use a number from 0 to 65535.")
  }
}
