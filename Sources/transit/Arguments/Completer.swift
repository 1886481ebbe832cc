import TransitKit
import TransitOperations
import UnicodeText

/// Works out what may follow on a command line, from the table of commands and the tracker.
struct Completer {
  struct Choice {
    let word: String
    /// What a shell shows beside the word.
    var note = ""
  }

  enum Answer {
    case choices([Choice])
    /// The shell lists these itself.
    case files, folders
  }

  private let line: PartialCommandLine
  /// The word that is being typed.
  private let lastWord: String
  private let openTracker: (_ folders: [String]) throws -> Tracker

  /// - Parameters:
  ///   - words: The arguments so far. The last is the one being typed, and may be empty.
  ///   - openTracker: Opens the tracker that the line's `-C` folders lead to.
  init(words: [String], openTracker: @escaping (_ folders: [String]) throws -> Tracker) {
    line = PartialCommandLine(words.dropLast())
    lastWord = words.last ?? ""
    self.openTracker = openTracker
  }

  var answer: Answer {
    if let option = line.awaitedOption { return values(of: option, typed: lastWord, prefix: "") }
    guard line.takesFlags, lastWord.hasPrefix("-") else {
      return offer(line.expectedWords, typed: lastWord, prefix: "")
    }
    if lastWord.hasPrefix("--"), let equals = lastWord.firstIndex(of: "=") {
      guard let option = line.options.option(spelled: String(lastWord[..<equals])) else { return .choices([]) }
      return values(of: option, typed: String(lastWord[equals...].dropFirst()), prefix: String(lastWord[...equals]))
    }
    let flags = line.options.map { Choice(word: $0.spelling, note: $0.help) }
    return .choices(Self.narrow(flags, to: lastWord))
  }

  private func values(of option: Option, typed: String, prefix: String) -> Answer {
    guard let placeholder = option.value else { return .choices([]) }
    return offer([placeholder.candidates], typed: typed, prefix: prefix)
  }

  /// The values of these kinds that start with `typed`.
  ///
  /// - Parameter prefix: What stands before the value in the same word, such as `--status=`.
  private func offer(_ kinds: [Placeholder.Candidates], typed: String, prefix: String) -> Answer {
    if kinds == [.folders] { return .folders }
    let isPathOfTask = kinds.contains(.tasks) && typed.contains("/")
    if kinds == [.files] || isPathOfTask { return .files }
    // With no tracker there is nothing to offer, and the command itself will say why.
    let all = kinds.flatMap { (try? choices(of: $0, typed: typed)) ?? [] }
    return .choices(Self.narrow(all, to: typed).map { Choice(word: prefix + $0.word, note: $0.note) })
  }

  private static func narrow(_ choices: [Choice], to typed: String) -> [Choice] {
    let start = typed.caseFolded
    return choices.filter { $0.word.caseFolded.hasPrefix(start) }
  }

  private func choices(of kind: Placeholder.Candidates, typed: String) throws -> [Choice] {
    switch kind {
    case .files, .folders: return []
    case .words(let words): return words.map { Choice(word: $0) }
    case .intents: return Intent.names.map { Choice(word: $0) }
    case .projects, .archivedProjects:
      let projects = try tracker().projects().filter { $0.isArchived == (kind == .archivedProjects) }
      return projects.map { Choice(word: $0.stem, note: $0.name) }
    case .valuesInUse(TaskField.milestone.key):
      return try (tracker().milestones().map(\.milestone.name) + ["none"]).map { Choice(word: $0) }
    case .valuesInUse(let key):
      let values = try tracker().tasks().compactMap { $0.fields[key] }
      let special = Field.withKey(key)?.namesPerson == true ? ["me", "none"] : []
      return Set(values.flatMap(\.texts) + special).sorted().map { Choice(word: $0) }
    // The operands of `help` are a command's name too.
    case .commands: return Self.commandWords(after: line.command == nil ? line.names : line.operands)
    case .tasks: return Self.references(to: try tracker().tasks(), typed: typed)
    case .abandonedTasks:
      return Self.references(to: try tracker().tasks().filter { $0.status == .abandoned }, typed: typed)
    }
  }

  private func tracker() throws -> Tracker { try openTracker(line.folders) }

  /// The words that can continue a command's name. One that starts several commands has their second words as its note.
  private static func commandWords(after names: [String]) -> [Choice] {
    let longer = Command.all.filter { $0.isListed && $0.words.count > names.count && $0.words.starts(with: names) }
    let commandsByWord = Dictionary(grouping: longer) { $0.words[names.count] }
    let choices = commandsByWord.map { word, commands in
      if commands.count == 1 { return Choice(word: word, note: commands[0].summary) }
      return Choice(word: word, note: commands.map { $0.words[1] }.joined(separator: ", "))
    }
    return choices.sorted { $0.word < $1.word }
  }

  private static func references(to tasks: [TransitTask], typed: String) -> [Choice] {
    // Closed tasks are many, so they are offered once a digit narrows them down, or if no task is open.
    let offersClosed = typed.contains(where: \.isNumber) || !tasks.contains(where: \.isOpen)
    let offered = offersClosed ? tasks : tasks.filter(\.isOpen)
    let wantsBareNumber = typed.first?.isNumber ?? false
    return offered.map { task in
      guard wantsBareNumber, let number = task.number else { return Choice(word: task.label, note: task.name) }
      return Choice(word: String(number), note: task.name)
    }
  }
}
