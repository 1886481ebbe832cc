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
    guard !invocation.operands.isEmpty else {
      return try session.result(.array(all.filter(\.isListed).map(JSON.init))) { page.overview }
    }
    let commands = try ArgumentParser(commands: all).commands(named: invocation.operands)
    try session.result(.array(commands.map(JSON.init))) { page.manual(of: commands) }
  }

  static let manPage = Command(
    name: "man-page", group: nil, summary: "Print the manual page in roff", examples: ["man-page > transit.1"]
  ) { _, session in
    try session.console.write(document: ManPage.text)
  }

  static let version = Command(
    name: "version", group: nil, summary: "Show the version", examples: ["--version"]
  ) { _, session in
    try session.result(["version": .string(Release.version)]) { ["transit \(Release.version)"] }
  }
}
