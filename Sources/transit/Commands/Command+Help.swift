import Terminal
import TransitKit
import TransitOperations

extension Command {
  static let help = Command(
    name: "help", group: .setup, summary: "Show help for a command",
    operands: [
      Operand(Placeholder("COMMAND", .commands), count: .optional),
      Operand(Placeholder("SUBCOMMAND", .commands), count: .optional),
    ],
    examples: ["help add", "help project edit"]
  ) { invocation, session in
    let page = HelpPage(width: min(session.width ?? 100, 100))
    let commands =
      invocation.operands.isEmpty ? nil : try ArgumentParser(commands: all).commands(named: invocation.operands)
    try session.result(.array((commands ?? all.filter { $0.group != nil }).map(JSON.init))) {
      commands.map(page.manual) ?? page.overview
    }
  }

  static let manPage = Command(
    name: "man-page", group: nil, summary: "Print the manual page in roff", examples: ["man-page > transit.1"]
  ) { _, session in
    try session.console.write(document: ManPage.text)
  }

  static let version = Command(name: "version", group: nil, summary: "Show the version", examples: ["--version"]) {
    _, session in
    try session.result(["version": .string(Release.version)]) { ["transit \(Release.version)"] }
  }
}

extension JSON {
  fileprivate init(_ command: Command) {
    self = [
      "command": .string(command.name), "summary": .string(command.summary), "usage": .string(command.usage),
      "options": .array(
        command.options.map { ["flag": .string($0.spelling), "value": JSON($0.value?.name), "help": .string($0.help)] }),
    ]
  }
}
