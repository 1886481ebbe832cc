import Platform
import TransitKit
import TransitMCP
import TransitOperations
import UnicodeText

extension Command {
  static let intent = Command(
    name: "intent", group: .automation, summary: "Run one operation, with JSON in and out",
    operands: [Operand(Placeholder("INTENT", .intents)), Operand(.word("JSON"), count: .optional)],
    speaksJSON: true,
    examples: [
      #"intent create-task '{"name": "Fix the build", "type": "bug", "project": "Web"}'"#,
      #"intent update-status '{"task": {"displayId": 42}, "status": "done"}'"#, "intent query-tasks < filter.json",
    ],
    details: "The intents are \(Intent.names.listed()). Without JSON, the input is read from standard input. "
      + #"A failure is {"error", "hint"} on standard output, with status 1."#
  ) { invocation, session in
    let intent = try Intent.named(invocation.operands[0])
    // Nobody means to type JSON at a terminal, so there a missing argument is an empty input.
    let whenMissing = StandardStream.input.isTerminal ? "" : "-"
    let argument = invocation.operands.dropFirst().first ?? whenMissing
    var session = session
    session.context.caller = .script
    let input = try session.text(from: argument, limit: Limits.requestBytes)
    let output = try intent.run(text: input) { try session.tracker() }
    try session.console.write(output)
  }

  static let mcp = Command(
    name: "mcp", group: .automation, summary: "Serve coding agents over the Model Context Protocol",
    examples: ["mcp", "-C ~/code/web mcp"],
    details: "An MCP client starts this and speaks to it on standard input and output. It ends with its input."
  ) { _, session in
    var server = MCPServer(context: session.context)
    var reader = LineReader(limit: Limits.requestBytes)
    if StandardStream.input.isTerminal {
      session.console.hint("This waits for an MCP client's messages. Ctrl-D ends it.")
    }
    while let line = reader.next() {
      if let answer = server.answer(line) { try StandardStream.output.write(answer + "\n") }
    }
  }
}
