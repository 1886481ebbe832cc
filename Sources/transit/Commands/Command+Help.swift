import Terminal
import TransitAPI
import TransitKit

extension Command {
  static let help = Command(
    name: "help", group: .setup, summary: "Show help for a command",
    operands: [Operand(name: "COMMAND", count: .optional), Operand(name: "SUBCOMMAND", count: .optional)],
    examples: ["help add", "help project edit"]
  ) { invocation, session in
    let page = HelpPage(width: min(session.width ?? 100, 100))
    let commands =
      invocation.operands.isEmpty ? nil : try ArgumentParser(commands: all).commands(named: invocation.operands)
    try session.result(.array((commands ?? all.filter { $0.group != nil }).map(JSON.init))) {
      commands.map(page.manual) ?? page.overview
    }
  }

  static let version = Command(name: "version", group: nil, summary: "Show the version", examples: ["--version"]) {
    _, session in
    try session.result(["version": .string(Release.version)]) { ["transit \(Release.version)"] }
  }
}

/// Help, laid out from the table of commands. It starts with examples.
private struct HelpPage {
  let width: Int

  var overview: [Line] {
    let story = [
      "transit init --project Web", #"transit add "Fix login redirect" -t bug"#,
      #"git add -A && git commit -m "Mend the redirect, closes T-1""#, "transit",
    ]
    let groups = Command.Group.allCases.map { group in
      section(group.rawValue, pairs(Command.all.filter { $0.group == group }.map { ($0.name, $0.summary) }, column: 17))
    }
    return joined(
      [
        section("Examples", story.map { Line("  " + $0) }),
        paragraph("Transit keeps tasks as Markdown files in .transit/, committed with your code."),
      ]
        + groups + [section("Options for every command", options(Option.global))]
        + [paragraph("REF is T-42, 42, the start of a UUID, or a task file's path. `transit help COMMAND` says more.")])
  }

  func manual(of commands: [Command]) -> [Line] {
    joined(
      [section("Examples", commands.flatMap(\.examples).map { Line($0.isEmpty ? "  transit" : "  transit " + $0) })]
        + commands.flatMap { command in
          [
            [Line("Usage: ", .bold) + Line(command.usage)], paragraph("\(command.summary). \(command.details ?? "")"),
            options(command.options),
          ]
        })
  }

  private func joined(_ blocks: [[Line]]) -> [Line] { Array(blocks.filter { !$0.isEmpty }.joined(separator: [Line()])) }

  private func section(_ title: String, _ body: [Line]) -> [Line] { [Line(title, .bold)] + body }

  private func paragraph(_ text: String) -> [Line] { Line(text.trimmed).wrapped(to: width) }

  private func options(_ options: [Option]) -> [Line] {
    pairs(options.map { (($0.letter == nil ? "    " : "") + $0.usage, $0.help) })
  }

  private func pairs(_ pairs: [(String, String)], column: Int = 0) -> [Line] {
    let indent = 4 + max(column, pairs.map(\.0.count).max() ?? 0)
    return pairs.flatMap { name, text in
      Line(text).wrapped(to: max(20, width - indent)).enumerated().map {
        ($0 == 0 ? Line("  " + name, Style(.cyan)) : Line()).padded(to: indent) + $1
      }
    }
  }
}

extension JSON {
  fileprivate init(_ command: Command) {
    self = [
      "command": .string(command.name), "summary": .string(command.summary), "usage": .string(command.usage),
      "options": .array(
        command.options.map { ["flag": .string($0.spelling), "value": JSON($0.value), "help": .string($0.help)] }),
    ]
  }
}
