import Terminal
import TransitPresentation
import UnicodeText

/// Help, laid out from the table of commands. It starts with examples.
struct HelpPage {
  let width: Int

  static let introduction = "Transit keeps tasks as Markdown files in .transit/, committed with your code."
  static let references =
    "REF is T-42, 42, the start of a UUID, or a task file's path. `transit help COMMAND` says more."
  static let firstSteps = [
    "transit init --project Web", #"transit add "Fix login redirect" -t bug"#,
    #"git add -A && git commit -m "Mend the redirect, closes T-1""#, "transit",
  ]

  /// Every command in a line, under the heading of its group.
  var overview: [Line] {
    var blocks = [examples(Self.firstSteps), paragraph(Self.introduction)]
    for group in Command.Group.allCases {
      let entries = Command.all.filter { $0.group == group }.map { (name: $0.name, text: $0.summary) }
      // One width for all groups keeps their summaries in line.
      blocks.append(section(group.rawValue, definitions(entries, nameWidth: 17)))
    }
    blocks.append(section("Options for every command", options(Option.global)))
    blocks.append(paragraph(Self.references))
    return Line.stacking(blocks)
  }

  /// All that there is to say about some commands.
  func manual(of commands: [Command]) -> [Line] {
    var blocks = [examples(commands.flatMap(\.exampleLines))]
    for command in commands {
      blocks.append([Line("Usage: ", .bold) + Line(command.usage)])
      blocks.append(paragraph(command.explanation))
      blocks.append(options(command.options))
    }
    return Line.stacking(blocks)
  }

  private func section(_ title: String, _ body: [Line]) -> [Line] { [Line(title, .bold)] + body }

  private func examples(_ lines: [String]) -> [Line] { section("Examples", lines.map { Line("  " + $0) }) }

  private func paragraph(_ text: String) -> [Line] { Line(text.trimmed).wrapped(to: width) }

  private func options(_ options: [Option]) -> [Line] {
    let entries = options.map { option in
      // The long names line up whether or not a letter comes first.
      let roomForLetter = option.letter == nil ? "    " : ""
      return (name: roomForLetter + option.usage, text: option.help)
    }
    return definitions(entries)
  }

  /// Names in a column of at least `nameWidth`, each with its text wrapped beside it.
  private func definitions(_ entries: [(name: String, text: String)], nameWidth: Int = 0) -> [Line] {
    let longestName = entries.map(\.name.count).max() ?? 0
    let indent = max(nameWidth, longestName) + 4
    return entries.flatMap { name, text in
      Line(text).wrapped(to: max(20, width - indent)).enumerated().map { index, line in
        let label = index == 0 ? Line("  " + name, Style(.cyan)) : Line()
        return label.padded(to: indent) + line
      }
    }
  }
}
