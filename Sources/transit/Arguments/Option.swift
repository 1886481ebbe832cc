/// A flag, with or without a value.
struct Option: Hashable, Sendable {
  /// The long name, without its dashes. It is nil for a flag that has only a letter.
  let name: String?
  let letter: Character?
  /// What help calls the value. Nil for a flag that takes none.
  let value: Placeholder?
  /// The value that it has if none follows it. Nil for a flag that needs one.
  let impliedValue: String?
  let repeats: Bool
  let help: String

  init(
    _ name: String?, _ letter: Character? = nil, value: Placeholder? = nil, implying impliedValue: String? = nil,
    repeats: Bool = false, help: String
  ) {
    self.name = name
    self.letter = letter
    self.value = value
    self.impliedValue = impliedValue
    self.repeats = repeats
    self.help = help
  }

  /// The ways to write the flag, the short one first.
  var spellings: [String] {
    var spellings: [String] = []
    if let letter { spellings.append("-\(letter)") }
    if let name { spellings.append("--\(name)") }
    return spellings
  }

  /// The spelling that messages use, which is the long one if there is one.
  var spelling: String { spellings.last ?? "" }

  /// `-p, --project PROJECT...`.
  var usage: String {
    var usage = spellings.joined(separator: ", ")
    if let value { usage += impliedValue == nil || self == .color ? " \(value.name)" : " [\(value.name)]" }
    if repeats { usage += "..." }
    return usage
  }

  /// Whether the argument after this flag is its value.
  ///
  /// `--color` alone means always, as in git, so it takes the next argument only if that is one of its values.
  func takesAsValue(_ next: String?) -> Bool {
    guard impliedValue != nil else { return value != nil }
    guard let next else { return false }
    return self == .color ? Console.ColorChoice(rawValue: next) != nil : !ArgumentParser.isFlag(next)
  }

  static let directory = Option(
    nil, "C", value: Placeholder("DIR", .folders), repeats: true, help: "Run as if started in DIR")
  static let json = Option("json", help: "Print the result, or the error, as JSON")
  static let color = Option(
    "color", value: .one("WHEN", of: Console.ColorChoice.self), implying: Console.ColorChoice.always.rawValue,
    help: "Use colour: auto, always or never")
  static let actor = Option("as", value: "NAME", help: "Act under this name, as an agent would")
  static let noPager = Option("no-pager", help: "Do not send long output to git's pager")
  static let help = Option("help", "h", help: "Show help")
  static let version = Option("version", help: "Show the version")

  /// For the commands that change a status.
  static let overrideClaim = Option("force", help: "Change the status although your claim was taken over")

  /// The flags that every command takes. A command's own flag of the same name comes first.
  static let global: [Option] = [.directory, .json, .actor, .color, .noPager, .help, .version]
}

extension [Option] {
  /// The first option that can be written this way.
  func option(spelled spelling: String) -> Option? { first { $0.spellings.contains(spelling) } }
}
