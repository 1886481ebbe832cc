/// A flag, with or without a value.
struct Option: Hashable, Sendable {
  /// Without its dashes. Nil for a flag that has only a letter.
  let name: String?
  let letter: Character?
  /// What help calls the value. Nil for a flag that takes none.
  let value: Placeholder?
  let repeats: Bool
  let help: String

  init(_ name: String?, _ letter: Character? = nil, value: Placeholder? = nil, repeats: Bool = false, help: String) {
    (self.name, self.letter, self.value, self.repeats, self.help) = (name, letter, value, repeats, help)
  }

  var spellings: [String] { [letter.map { "-\($0)" }, name.map { "--\($0)" }].compactMap(\.self) }
  var spelling: String { spellings.last ?? "" }
  var usage: String { spellings.joined(separator: ", ") + (value.map { " " + $0.name } ?? "") + (repeats ? "..." : "") }

  static let directory = Option(
    nil, "C", value: Placeholder("DIR", .folders), repeats: true, help: "Run as if started in DIR")
  static let json = Option("json", help: "Print the result, or the error, as JSON")
  static let color = Option(
    "color", value: .one("WHEN", of: Console.ColorChoice.self), help: "Use colour: auto, always or never")
  static let noPager = Option("no-pager", help: "Do not send long output to git's pager")
  static let help = Option("help", "h", help: "Show help")
  static let version = Option("version", help: "Show the version")

  /// The flags that every command takes. A command's own flag of the same name comes first.
  static let global: [Option] = [.directory, .json, .color, .noPager, .help, .version]
}
