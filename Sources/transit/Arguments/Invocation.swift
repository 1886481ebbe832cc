import TransitKit
import UnicodeText

/// A command with its arguments, checked against what it takes.
struct Invocation {
  let command: Command
  let operands: [String]
  let options: [Option: [String]]

  func has(_ option: Option) -> Bool { options[option] != nil }
  func value(_ option: Option) -> String? { options[option]?.last }
  func values(_ option: Option) -> [String] { options[option] ?? [] }

  /// Whether any of the command's own flags was given.
  var hasOwnOptions: Bool { command.options.contains(where: has) }

  /// Throws unless one of the command's own flags was given.
  func requireOwnOptions() throws(UsageError) {
    guard !hasOwnOptions else { return }
    throw UsageError(cause: "Nothing to change was given.", fix: "Add \(command.options.map(\.spelling).listed("or")).")
  }

  func colorChoice() throws -> Console.ColorChoice { try choice(.color) ?? .auto }

  /// The value of a flag that takes one of a few words.
  func choice<Choice: RawRepresentable<String> & CaseIterable>(_ option: Option) throws -> Choice? {
    guard let text = value(option) else { return nil }
    if let choice = Choice(rawValue: text.lowercased()) { return choice }
    let names = Choice.allCases.map(\.rawValue)
    throw TransitError(
      .invalidInput, "\(text.quoted) is not a value for \(option.spelling)." + text.suggestion(among: names),
      fix: "Use \(names.listed("or")).")
  }
}

/// Arguments that do not fit any command. The program ends with status 2.
struct UsageError: Error {
  let cause: String
  let fix: String
}
