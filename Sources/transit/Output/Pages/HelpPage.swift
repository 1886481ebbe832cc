import Terminal
import UnicodeText

/// Help, laid out from the table of commands. It starts with examples.
struct HelpPage {
  let width: Int

  static let introduction = "Transit keeps tasks as Markdown files in .transit/, committed with your code."
  static let references =
    "REF is T-42, 42, the start of a UUID, or a task file's path. `transit help COMMAND` says more."
  static let story = [
    "transit init --project Web", #"transit add "Fix login redirect" -t bug"#,
    #"git add -A && git commit -m "Mend the redirect, closes T-1""#, "transit",
  ]

  var overview: [Line] {
    let groups = Command.Group.allCases.map { group in
      section(group.rawValue, pairs(Command.all.filter { $0.group == group }.map { ($0.name, $0.summary) }, column: 17))
    }
    return joined(
      [
        section("Examples", Self.story.map { Line("  " + $0) }),
        paragraph(Self.introduction),
      ]
        + groups + [section("Options for every command", options(Option.global))]
        + [paragraph(Self.references)])
  }

  func manual(of commands: [Command]) -> [Line] {
    joined(
      [section("Examples", commands.flatMap(\.exampleLines).map { Line("  " + $0) })]
        + commands.flatMap { command in
          [
            [Line("Usage: ", .bold) + Line(command.usage)], paragraph(command.explanation),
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
