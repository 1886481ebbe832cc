import UnicodeText

/// Matches arguments against the table of commands.
struct ArgumentParser {
  let commands: [Command]

  /// What other tools call some of the commands, so that an error can suggest the right one.
  private static let otherToolsWords = [
    "ls": "list", "new": "add", "create": "add", "close": "done", "rm": "abandon", "delete": "abandon", "mv": "move",
    "status": "board", "view": "show", "pull": "sync", "push": "sync", "find": "search", "grep": "search",
    "history": "log", "backup": "export",
  ]

  func parse(_ arguments: [String]) throws(UsageError) -> Invocation {
    let (command, typedName, rest) = try findCommand(in: arguments)
    let invocation = try read(rest, for: command)
    if invocation.has(.help) { return Invocation(command: .help, operands: typedName, options: invocation.options) }
    if invocation.has(.version) { return Invocation(command: .version, operands: [], options: invocation.options) }
    try check(invocation.operands, for: command)
    return invocation
  }

  /// The commands that `words` name: one, or all that start with a word such as `project`.
  func commands(named words: [String]) throws(UsageError) -> [Command] {
    let matches = commands.filter { $0.words.starts(with: words) }
    guard !matches.isEmpty else { throw unknownCommand(words) }
    return matches
  }

  /// Whether an argument is a flag. A dash alone is not: it stands for standard input or output.
  static func isFlag(_ argument: String) -> Bool {
    argument.utf8.count > 1 && argument.utf8.first == UInt8(ascii: "-")
  }

  // MARK: The command

  /// Finds the command, and takes the words that name it out of the arguments. With no name it is the board.
  private func findCommand(in arguments: [String]) throws(UsageError)
    -> (command: Command, typedName: [String], rest: [String])
  {
    var rest = arguments
    var words: [String] = []
    var candidates = [Command.board]
    var index = 0
    while index < rest.count, rest[index] != "--" {
      if Self.isFlag(rest[index]) {
        let known = words.isEmpty ? Command.board.options + Option.global : Option.global
        let option = known.option(spelled: rest[index])
        index += 1
        if let option, option.takesAsValue(rest.dropFirst(index).first) { index += 1 }
        continue
      }
      words.append(rest.remove(at: index))
      candidates = try commands(named: words)
      let isWholeName = candidates.allSatisfy { $0.words.count == words.count }
      if isWholeName { break }
    }
    return (candidates.first(where: \.isDefault) ?? candidates[0], words, rest)
  }

  private func unknownCommand(_ words: [String]) -> UsageError {
    let family = commands.filter { $0.words[0] == words[0] }
    let likely = family.isEmpty ? commands.filter(\.isListed) : family
    let names = likely.map { $0.words.prefix(words.count).joined(separator: " ") }
    let typed = words.joined(separator: " ")
    let meant = Self.otherToolsWords[typed] ?? typed
    let familyNames = family.map { "`\($0.name)`" }
    return UsageError(
      cause: "\(typed.quoted) is not a command." + meant.suggestion(among: names),
      fix: family.isEmpty ? "`transit help` lists them." : "Use \(familyNames.listed("or")).")
  }

  // MARK: Flags and operands

  /// Sorts a command's arguments into flags and operands. All that follows `--` is an operand.
  private func read(_ arguments: [String], for command: Command) throws(UsageError) -> Invocation {
    var operands: [String] = []
    var options: [Option: [String]] = [:]
    var remaining = arguments[...]
    while let argument = remaining.popFirst() {
      if argument == "--" {
        operands += remaining
        break
      }
      guard Self.isFlag(argument) else {
        operands.append(argument)
        continue
      }
      let flag = TypedFlag(argument)
      let option = try flag.option(of: command)
      let value = try flag.value(for: option, taking: &remaining)
      let takesOneValue = option.value != nil && !option.repeats
      if takesOneValue, options[option] != nil {
        throw UsageError(cause: "\(option.spelling) is given twice.", fix: "`transit \(command.name)` takes one.")
      }
      if !operands.isEmpty, let next = remaining.first, !Self.isFlag(next) { try refuseSecondTask(next, after: option) }
      options[option, default: []].append(value)
    }
    return Invocation(command: command, operands: operands, options: options)
  }

  /// In `edit 5 --blocked-by 1 2`, the 2 would be one more task to edit, although it reads as one more blocker.
  private func refuseSecondTask(_ argument: String, after option: Option) throws(UsageError) {
    guard option.repeats, option.value == .task else { return }
    throw UsageError(
      cause: "\(option.spelling) takes one task, and \(argument.quoted) follows it.",
      fix: "Repeat the flag for each task. Name the tasks to change before the flags.")
  }

  private func check(_ operands: [String], for command: Command) throws(UsageError) {
    let required = command.operands.filter(\.count.isRequired)
    let missing = required.dropFirst(operands.count).map(\.value.name)
    guard missing.isEmpty else {
      throw UsageError(cause: "`transit \(command.name)` needs \(missing.listed()).", fix: "Usage: \(command.usage)")
    }
    let takesAnyNumber = command.operands.contains(where: \.count.repeats)
    if !takesAnyNumber, let extra = operands.dropFirst(command.operands.count).first {
      let endsInText = command.operands.last?.value.isFreeText ?? false
      throw UsageError(
        cause: "`transit \(command.name)` did not expect \(extra.quoted).",
        fix: endsInText ? "Put quotes around text that has spaces." : "Usage: \(command.usage)")
    }
  }
}
