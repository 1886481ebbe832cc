import TransitKit
import TransitOperations
import UnicodeText

/// Works out what may follow on a command line, from the table of commands and the tracker.
struct Completer {
  enum Answer {
    case choices([(word: String, note: String)])
    /// The shell lists these itself.
    case files, folders
  }

  /// Opens the tracker that these `-C` folders lead to.
  let tracker: (_ folders: [String]) throws -> Tracker
  private let commands = Command.all.filter { $0.group != nil }

  /// - Parameter words: The arguments so far. The last is the one being typed, and may be empty.
  func answer(to words: [String]) -> Answer {
    var (names, operands, folders) = ([String](), [String](), [String]())
    var (pending, takesFlags, typed) = (Option?.none, true, words.last ?? "")
    var command: Command? { commands.first { $0.words == names } }
    var options: [Option] {
      (command ?? (names.isEmpty ? .board : commands.first { $0.isDefault && $0.words.starts(with: names) }))?.options
        ?? []
    }
    func option(spelled spelling: some StringProtocol) -> Option? {
      (options + Option.global).first { $0.spellings.contains(String(spelling)) }
    }

    for word in words.dropLast() {
      let awaited = pending
      pending = nil
      if let awaited, ArgumentParser.takesNext(awaited, word) {
        if awaited == .directory { folders.append(word) }
      } else if takesFlags, ArgumentParser.isFlag(word) {
        takesFlags = word != "--"
        pending = option(spelled: word).flatMap { $0.value == nil ? nil : $0 }
      } else if command == nil {
        names.append(word)
      } else {
        operands.append(word)
      }
    }

    var prefix = ""
    if pending == nil, takesFlags, typed.hasPrefix("--"), let equals = typed.firstIndex(of: "=") {
      guard let attached = option(spelled: typed[..<equals]) else { return .choices([]) }
      (pending, prefix, typed) = (attached, String(typed[...equals]), String(typed[equals...].dropFirst()))
    }
    let choices: [(word: String, note: String)]
    if pending == nil, takesFlags, typed.hasPrefix("-") {
      choices = (options + Option.global.filter { global in !options.contains { $0.name == global.name } }).map {
        ($0.spelling, $0.help)
      }
    } else {
      let kinds =
        pending.map { [$0.value?.candidates ?? .words([])] } ?? command?.candidates(after: operands.count) ?? [
          .commands
        ]
      if kinds == [.folders] { return .folders }
      if kinds == [.files] || (kinds.contains(.tasks) && typed.contains("/")) { return .files }
      // With no tracker there is nothing to offer, and the command itself will say why.
      choices = kinds.flatMap {
        (try? self.choices($0, after: command == nil ? names : operands, typed: typed, folders: folders)) ?? []
      }
    }
    let start = typed.caseFolded
    return .choices(choices.filter { $0.word.caseFolded.hasPrefix(start) }.map { (prefix + $0.word, $0.note) })
  }

  private func choices(_ kind: Placeholder.Candidates, after names: [String], typed: String, folders: [String]) throws
    -> [(word: String, note: String)]
  {
    switch kind {
    case .files, .folders: return []
    case .words(let words): return words.map { ($0, "") }
    case .intents: return Intent.names.map { ($0, "") }
    case .projects: return try tracker(folders).projects().map { ($0.stem, $0.name) }
    case .tags: return Set(try tracker(folders).tasks().flatMap(\.tags)).sorted().map { ($0, "") }
    case .commands:
      let groups = Dictionary(
        grouping: commands.filter { $0.words.count > names.count && $0.words.starts(with: names) }
      ) { $0.words[names.count] }
      return groups.map { ($0, $1.count == 1 ? $1[0].summary : $1.map { $0.words[1] }.joined(separator: ", ")) }.sorted(
        by: <)
    case .tasks, .abandonedTasks:
      // Closed tasks are many, so they are offered once a digit narrows them down, or if no task is open.
      let tasks = try tracker(folders).tasks().filter { kind == .tasks || $0.status == .abandoned }
      let offered =
        typed.contains(where: \.isNumber) || !tasks.contains(where: \.isOpen) ? tasks : tasks.filter(\.isOpen)
      return offered.map {
        (typed.first?.isNumber == true ? $0.number.map(String.init) ?? $0.label : $0.label, $0.name)
      }
    }
  }
}

extension Command {
  /// What the operand after so many others may be. After a list, that is one more of it, or what follows it.
  fileprivate func candidates(after count: Int) -> [Placeholder.Candidates] {
    let list = operands.firstIndex { $0.count.repeats } ?? .max
    return (count > list ? operands[list...] : operands.dropFirst(count).prefix(1)).map(\.value.candidates)
  }
}
