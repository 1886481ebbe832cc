import UnicodeText

/// Matches arguments against the table of commands.
struct ArgumentParser {
  let commands: [Command]

  func parse(_ arguments: [String]) throws(UsageError) -> Invocation {
    let (command, rest) = try findCommand(in: arguments)
    var (operands, options, remaining) = ([String](), [Option: [String]](), rest[...])
    while let argument = remaining.popFirst() {
      if argument == "--" {
        operands += remaining
        break
      }
      guard Self.isFlag(argument) else {
        operands.append(argument)
        continue
      }
      let (option, value) = try flag(argument, taking: &remaining, for: command)
      guard option.repeats || option.value == nil || options[option] == nil else {
        throw UsageError(cause: "\(option.spelling) is given twice.", fix: "`transit \(command.name)` takes one.")
      }
      options[option, default: []].append(value)
    }
    if options[.help] != nil {
      let topic =
        rest.count == arguments.count
        ? [] : arguments.contains(command.words[command.words.count - 1]) ? command.words : [command.words[0]]
      return Invocation(command: .help, operands: topic, options: options)
    }
    if options[.version] != nil { return Invocation(command: .version, operands: [], options: options) }
    try check(operands, for: command)
    return Invocation(command: command, operands: operands, options: options)
  }

  /// The commands that `words` name: one, or all that start with a word such as `project`.
  func commands(named words: [String]) throws(UsageError) -> [Command] {
    let matches = commands.filter { $0.words.starts(with: words) }
    guard matches.isEmpty else { return matches }
    let family = commands.filter { $0.words[0] == words[0] }
    let names = (family.isEmpty ? commands.filter { $0.group != nil } : family).map {
      $0.words.prefix(words.count).joined(separator: " ")
    }
    let typed = words.joined(separator: " ")
    throw UsageError(
      cause: "\(typed.quoted) is not a command." + (Self.otherToolsWords[typed] ?? typed).suggestion(among: names),
      fix: family.isEmpty ? "`transit help` lists them." : "Use \(family.map { "`\($0.name)`" }.listed("or")).")
  }

  private static let otherToolsWords = [
    "ls": "list", "new": "add", "create": "add", "close": "done", "rm": "abandon", "delete": "abandon", "mv": "move",
    "status": "board", "view": "show", "pull": "sync", "push": "sync", "find": "search", "grep": "search",
    "history": "log", "backup": "export",
  ]

  static func isFlag(_ argument: String) -> Bool {
    argument.utf8.count > 1 && argument.utf8.first == UInt8(ascii: "-")
  }

  /// The command, and the arguments without its name. With no name it is the board.
  private func findCommand(in arguments: [String]) throws(UsageError) -> (Command, [String]) {
    var (rest, words, index) = (arguments, [String](), 0)
    var candidates = [Command.board]
    while index < rest.count, rest[index] != "--",
      words.isEmpty || candidates.contains(where: { $0.words.count > words.count })
    {
      if Self.isFlag(rest[index]) {
        let option = ((words.isEmpty ? Command.board.options : []) + Option.global).first {
          $0.spellings.contains(rest[index])
        }
        index += option.map { Self.takesNext($0, rest.dropFirst(index + 1).first) } == true ? 2 : 1
        continue
      }
      words.append(rest.remove(at: index))
      candidates = try commands(named: words)
    }
    return (candidates.first(where: \.isDefault) ?? candidates[0], rest)
  }

  /// `--color` alone means always, as in git, so it takes the next word only if that could be its value.
  static func takesNext(_ option: Option, _ next: String?) -> Bool {
    option == .color ? next.flatMap(Console.ColorChoice.init) != nil : option.value != nil
  }

  /// Reads `--flag`, `--flag value`, `--flag=value`, `-f value` or `-fvalue`.
  private func flag(_ argument: String, taking remaining: inout ArraySlice<String>, for command: Command)
    throws(UsageError)
    -> (Option, String)
  {
    let scalars = argument.unicodeScalars
    let name = argument.hasPrefix("--") ? scalars.prefix { $0 != "=" } : scalars.prefix(2)
    let attached = name.count == scalars.count ? nil : scalars.dropFirst(name.count).trimmingPrefix(["="])
    let (spelling, known) = (String(name), command.options + Option.global)
    guard let option = known.first(where: { $0.spellings.contains(spelling) }) else {
      throw UsageError(
        cause: "`transit \(command.name)` has no flag \((argument.hasPrefix("--") ? spelling : argument).quoted)."
          + (spelling.count > 2 ? spelling : "-" + argument).suggestion(among: known.map(\.spelling)),
        fix: "See `transit help \(command.name)`. Put `--` before text that starts with a dash.")
    }
    guard let placeholder = option.value else {
      guard attached == nil else {
        throw UsageError(cause: "\(spelling) takes no value.", fix: "Write just \(spelling).")
      }
      return (option, "")
    }
    if let attached { return (option, String(String.UnicodeScalarView(attached))) }
    guard Self.takesNext(option, remaining.first) else { return (option, Console.ColorChoice.always.rawValue) }
    guard let value = remaining.popFirst() else {
      throw UsageError(cause: "\(spelling) needs a value.", fix: "Write \(spelling) \(placeholder.name).")
    }
    return (option, value)
  }

  private func check(_ operands: [String], for command: Command) throws(UsageError) {
    let required = command.operands.filter(\.count.isRequired)
    if operands.count < required.count {
      throw UsageError(
        cause: "`transit \(command.name)` needs \(required.dropFirst(operands.count).map(\.value.name).listed()).",
        fix: "Usage: \(command.usage)")
    }
    if operands.count > command.operands.count, !command.operands.contains(where: \.count.repeats) {
      let takesText = ["NAME", "TEXT"].contains(command.operands.last?.value.name)
      throw UsageError(
        cause: "`transit \(command.name)` did not expect \(operands[command.operands.count].quoted).",
        fix: takesText ? "Put quotes around text that has spaces." : "Usage: \(command.usage)")
    }
  }
}
