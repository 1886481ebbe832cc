/// The finished words of a command line that is still being typed. Unlike the parser, it refuses nothing.
struct PartialCommandLine {
  /// The words of the command's name, so far.
  private(set) var names: [String] = []
  private(set) var operands: [String] = []
  /// The values of `-C`.
  private(set) var folders: [String] = []
  /// The flag whose value comes next.
  private(set) var awaitedOption: Option?
  /// False once `--` has been typed.
  private(set) var takesFlags = true

  init(_ words: some Sequence<String>) {
    for word in words { read(word) }
  }

  /// The command, once its whole name has been typed.
  var command: Command? { Command.all.first { $0.isListed && $0.words == names } }

  /// The flags that may come next: the command's own, then the global ones that those do not replace.
  var options: [Option] {
    let own = commandSoFar?.options ?? []
    let ownNames = own.map(\.name)
    return own + Option.global.filter { !ownNames.contains($0.name) }
  }

  /// What the next word may be, if it is no flag.
  var expectedWords: [Placeholder.Candidates] {
    guard let command else { return [.commands] }
    // Once a list has begun, the next word is one more of it, or whatever follows the list.
    if let list = command.operands.firstIndex(where: \.count.repeats), operands.count > list {
      return command.operands[list...].map(\.value.candidates)
    }
    guard operands.count < command.operands.count else { return [] }
    return [command.operands[operands.count].value.candidates]
  }

  /// The command that would run if no more of a name were typed.
  private var commandSoFar: Command? {
    if names.isEmpty { return .board }
    return command ?? Command.all.first { $0.isDefault && $0.words.starts(with: names) }
  }

  private mutating func read(_ word: String) {
    if let option = awaitedOption.take(), option.takesAsValue(word) {
      if option == .directory { folders.append(word) }
    } else if takesFlags, ArgumentParser.isFlag(word) {
      takesFlags = word != "--"
      if let option = options.option(spelled: word), option.value != nil { awaitedOption = option }
    } else if command == nil {
      names.append(word)
    } else {
      operands.append(word)
    }
  }
}
