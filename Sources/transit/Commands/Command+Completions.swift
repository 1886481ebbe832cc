import TransitKit
import TransitOperations
import UnicodeText

extension Command {
  private enum Shell: String, CaseIterable {
    case bash, zsh, fish

    var script: [UInt8] {
      switch self {
      case .bash: PackageResources.transit_bash
      case .zsh: PackageResources.transit_zsh
      case .fish: PackageResources.transit_fish
      }
    }
  }

  static let completions = Command(
    name: "completions", group: .setup, summary: "Print the completion script for a shell",
    operands: [Operand(.one("SHELL", of: Shell.self))],
    examples: [
      "completions bash > ~/.local/share/bash-completion/completions/transit",
      "completions fish > ~/.config/fish/completions/transit.fish",
    ],
    details:
      "SHELL is bash, zsh or fish. In .bashrc, or in .zshrc after compinit, `source <(transit completions SHELL)` works too. "
      + "Besides commands and flags they offer task numbers, projects, statuses and tags."
  ) { invocation, session in
    let name = invocation.operands[0]
    guard let shell = Shell(rawValue: name.lowercased()) else {
      let names = Shell.allCases.map(\.rawValue)
      throw UsageError(
        cause: "There are no completions for \(name.quoted)." + name.suggestion(among: names),
        fix: "Use \(names.listed("or")).")
    }
    let script = String(decoding: shell.script, as: UTF8.self)
    try session.wantsJSON ? session.console.write(["script": .string(script)]) : session.console.write(document: script)
  }

  static let complete = Command(
    name: "complete", group: nil, summary: "List what may follow on a command line",
    operands: [Operand("WORD", count: .any)],
    examples: ["complete -- show T-"],
    details:
      "The completion scripts call this. The first line is choices, files or folders; each further one is a word, a tab and a note."
  ) { invocation, session in
    let completer = Completer(words: invocation.operands) { folders in
      try openQuietly(in: folders, from: session.context)
    }
    let lines =
      switch completer.answer {
      case .files: ["files"]
      case .folders: ["folders"]
      case .choices(let choices): ["choices"] + choices.map { "\($0.word.printable)\t\($0.note.printable)" }
      }
    try session.console.write(document: lines.map { $0 + "\n" }.joined())
  }

  /// Opens the tracker that some `-C` folders lead to, with no warning that would break into the line being typed.
  private static func openQuietly(in folders: [String], from context: Context) throws -> Tracker {
    var context = context
    context.warn = { _ in }
    // A shell has not yet expanded the words that it asks about.
    let home = context.environment["HOME"] ?? "~"
    for folder in folders {
      let expanded = folder.hasPrefix("~/") ? home + folder.dropFirst() : folder
      context.directory = context.directory.appending(expanded)
    }
    return try Tracker.open(in: context)
  }
}
